"""Records which project each game in an output folder came from, so that projects can share a folder.

The manifest holds no path of this computer: it is published, and is the same wherever the project lies. A project is
therefore known by its file name, and two files of one name are told apart by their games.
"""

from collections.abc import Mapping
from pathlib import Path

from pnpress.layout.fingerprint import digest, items_digest
from pnpress.output.manifest import Manifest, Origin, source_of
from pnpress.project.model import Game, Project


def project_path(project: Project) -> Path:
    """Returns the project's cards.yaml, table or folder of pictures."""
    path = project.files.root / Path(project.file).name
    return path if path.is_file() else project.files.root


def origin_of(project: Project, game: Game, out: Path) -> Origin:
    return Origin(_project_name(project, out), list(project.games), _identity(game))


def former_games(project: Project, manifest: Manifest, out: Path) -> set[str]:
    """Returns the manifest's games that this project had, and has since renamed or deleted.

    If in doubt, a game is another project's, and so is kept.
    """
    missing = {each.game: each.source for each in manifest.files if each.game not in project.games}
    if not missing:
        return set()
    name, games = _project_name(project, out), project.games.values()
    beside_output = (out.parent / name).resolve() == project_path(project).resolve()

    def was_ours(origins: Mapping[str, Origin], game: str) -> bool:
        if (origin := origins.get(game)) is None:  # Older manifests record no origin.
            return len(project.games) > 1 and missing[game] in map(source_of, games)
        return origin.project == name and (
            beside_output or any(each.id in origin.games or _identity(each) == origin.identity for each in games)
        )

    return {game for game in missing if was_ours(manifest.origins, game)}


def _project_name(project: Project, out: Path) -> str:
    """Returns the file's name, with its folder's if the output folder lies beside another file of that name."""
    path = project_path(project)
    same_name = out.parent / path.name
    return f"{path.parent.name}/{path.name}" if same_name.exists() and not same_name.samefile(path) else path.name


def _identity(game: Game) -> str:
    """Returns a digest that survives a change of the game's id: of its title, or of its items if it has none."""
    if game.title.value != game.id:
        return digest([game.title.value])
    return digest(map(items_digest, game.components.values()))
