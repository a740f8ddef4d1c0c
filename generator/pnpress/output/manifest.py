"""Describes the contents of manifest.json: the files that builds wrote, and each card as it was printed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pnpress.i18n.edition import Edition
from pnpress.layout.fingerprint import differ, digest, sources, without_places
from pnpress.output.site_entries import ExtraFile, Listing
from pnpress.pipeline.parts import part_fingerprint
from pnpress.project.model import Game, Text
from pnpress.project.options import KITS, options_as_json

if TYPE_CHECKING:
    from pnpress.pipeline.edition import EditionLayout

MANIFEST, PREVIOUS = "manifest.json", "manifest.previous.json"
_ROLES_BY_PART = {
    "cards": {*KITS, "cards", "backs", "duplex", "gutterfold", "blank"},
    "pieces": {*KITS, "pieces"},
    "rules": {*KITS, "rules", "booklet"},
}
"""For each part of an edition's record, the roles that print it."""


@dataclass(frozen=True, slots=True)
class File:
    """A PDF that a build wrote. `path` is relative to the output folder."""

    path: str
    game: str
    language: str
    role: str
    paper: str
    pages: int
    sha256: str
    bytes: int = 0
    sheets: int = 0
    two_sided: bool = False
    grids: list[str] = field(default_factory=list)
    draft: bool = False
    options: dict[str, Any] = field(default_factory=dict)
    source: str = ""
    """Equal for files made from the same version of a game."""
    wording: str = ""
    """Equal for files made from the same version of a translation."""
    inputs: str = ""
    """Its key in `Manifest.inputs`."""
    by_default: bool = False
    """Whether the project itself asked for this file, and not only a flag."""
    landscape: bool | None = field(default=None, compare=False)
    """Whether its cards would be on landscape sheets with a back offset. The manifest does not store this."""

    @property
    def low_ink(self) -> bool:
        return bool(self.options.get("low_ink"))


@dataclass(frozen=True, slots=True)
class EditionRecord:
    """One edition, in colour or low ink, as it was last built. A part that was never built is None."""

    game: str
    language: str
    options: dict[str, Any]
    cards: dict[str, dict[str, dict[str, Any]]] | None = None
    """By component and item: `count`, `fields`, and the fingerprints `front` and `back`."""
    pieces: dict[str, dict[str, dict[str, Any]]] | None = None
    rules: str | None = None
    parts: dict[str, dict[str, str]] = field(default_factory=dict)
    """By role and paper: the fingerprint of the role's own faces, such as the box's panels; empty if it has none."""

    @property
    def key(self) -> tuple[str, str, bool]:
        return self.game, self.language, bool(self.options.get("low_ink"))

    def merged_with(self, old: "EditionRecord | None") -> "EditionRecord":
        """Returns this record, with its missing parts taken from an earlier one."""
        parts = {name: getattr(old if old and getattr(self, name) is None else self, name) for name in _ROLES_BY_PART}
        # After a change they are compared with the previous manifest, so that rebuilding them is no second change.
        kept = old.parts if old and self._has_options_of(old) and not self.differs(old) else {}
        return EditionRecord(
            self.game, self.language, self.options, **parts, parts=dict(sorted((kept | self.parts).items()))
        )

    def _has_options_of(self, old: "EditionRecord") -> bool:
        return self.options | {"paper": None} == old.options | {"paper": None}

    def differs(self, old: "EditionRecord") -> bool:
        """Whether any face, any count or the text of the rules has changed."""
        if self._has_options_of(old) and changed_parts(old.parts, self.parts):
            return True
        if None not in (self.rules, old.rules) and self.rules != old.rules:
            return True
        for new_part, old_part in ((self.cards, old.cards), (self.pieces, old.pieces)):
            if new_part is not None and old_part is not None:
                new_items, old_items = (
                    {(c, i): item for c, items in each.items() for i, item in items.items()}
                    for each in (new_part, old_part)
                )
                if new_items.keys() != old_items.keys() or any(
                    _item_changed(old_items[key], item) for key, item in new_items.items()
                ):
                    return True
        return False


def changed_parts(old: Mapping[str, Mapping[str, str]], new: Mapping[str, Mapping[str, str]]) -> tuple[str, ...]:
    """Returns the roles whose own faces are new or different, on a paper that both records have."""
    return tuple(
        role
        for role, by_paper in new.items()
        if any(
            after and differ(old[role][paper] or None, after)
            for paper, after in by_paper.items()
            if paper in old.get(role, ())
        )
    )


def _item_changed(old: dict[str, Any], new: dict[str, Any]) -> bool:
    return old["count"] != new["count"] or any(differ(old[side], new[side]) for side in ("front", "back"))


class Inputs(NamedTuple):
    """What a file was made from, apart from its translation and its flags."""

    game: str
    """A digest of the game as it was loaded, with its tables, templates and rules."""
    table: str
    """For a bare table, a digest of its bytes; for a folder of pictures, of their names."""
    options: dict[str, Any]
    """The project's own print options."""
    reads: dict[str, str]
    """The pictures and fonts that layout looked for; see `project.reads`."""


class Origin(NamedTuple):
    """The project that a game was built from."""

    project: str
    """The name of its cards.yaml, table or folder of pictures."""
    games: list[str]
    """The ids of all its games."""
    identity: str
    """A digest by which the game is recognised under another id."""


@dataclass(frozen=True, slots=True)
class Manifest:
    """Everything that manifest.json records about an output folder."""

    files: list[File] = field(default_factory=list)
    editions: list[EditionRecord] = field(default_factory=list)
    games: dict[str, Any] = field(default_factory=dict)
    """For each game, the data that an engine needs to play it as it was built."""
    listings: list[Listing] = field(default_factory=list)
    extras: list[ExtraFile] = field(default_factory=list)
    origins: dict[str, Origin] = field(default_factory=dict)
    """By game."""
    inputs: dict[str, Inputs] = field(default_factory=dict)
    outdated: list[str] = field(default_factory=list)
    """The paths of the PDFs that the last build found outdated."""


def record_of(layout: "EditionLayout", roles: Collection[str]) -> EditionRecord:
    """Returns the record of the parts of an edition that these roles print."""
    job, parts = layout.job, dict[str, Any]()
    for component in job.game.components.values():
        part = "cards" if component.kind == "cards" else "pieces"
        items = parts.setdefault(part, {}).setdefault(component.id, {})
        for item in (each for each in component.items if each.count):
            item_layout = layout.items.items[component.id, item.id]
            front, back, resolved = item_layout.front_fingerprint, item_layout.back_fingerprint, item_layout.fields
            items[item.id] = {"count": item.count, "front": front, "back": back, "fields": resolved}
    printed = [part for part, part_roles in _ROLES_BY_PART.items() if not part_roles.isdisjoint(roles)]
    if "rules" in printed:
        parts["rules"] = layout.rules.fingerprint if layout.rules else ""
    options = options_as_json(job.options) | {
        "low_ink": layout.low_ink,
        "paper": [each.name for each in job.options.papers],
    }
    recorded = {part: parts.get(part, {}) for part in printed}
    return EditionRecord(job.game.id, job.language, options, **recorded, parts=parts_of(layout))


def parts_of(layout: "EditionLayout") -> dict[str, dict[str, str]]:
    """Returns `EditionRecord.parts` for the roles that have been laid out."""
    if not layout.parts:
        return {}
    game, parts = layout.job.game, dict[str, dict[str, str]]()
    texts = [game.box, game.guide, *((game.booklet.page, game.booklet.cover) if game.booklet else ())]
    details = [
        f"{block.kind} {[each.value if isinstance(each, Text) else each for each in block.detail.values()]}"
        for block in (game.booklet.blocks if game.booklet else ())
    ]
    named = [each.value if each else "" for each in texts]
    named += [f"{game.packaging.style} {game.packaging.sleeves}"] if game.packaging else []
    made_of = digest([source_of(game), wording_of(layout.context.edition), *named, *details])
    for (role, paper), faces in sorted(layout.parts.items()):
        parts.setdefault(role, {})[paper] = part_fingerprint(faces, made_of)
    return parts


def source_of(game: Game) -> str:
    """Returns a digest of the game's values, items, templates, rules and stamp, which identifies its version."""
    texts = [text.value for block in (game.booklet.blocks if game.booklet else ()) for text in block.texts]
    texts += [game.stamp.value] if game.stamp else []
    return digest([sources(game, game.templates.values(), with_items=True), *texts])


def wording_of(edition: Edition) -> str:
    """Returns a digest of the translations that an edition can print."""
    return digest(each.text.value for _, each in sorted(edition.ready.items()))


def game_entry(game: Game) -> dict[str, Any]:
    """Returns a game's entry in `Manifest.games`."""
    entry: dict[str, Any] = {"engine": game.engine and game.engine.value, "values": without_places(game.values)}
    if game.engine:
        entry["components"] = {
            key: {
                "items": {item.id: {"count": item.count, "fields": without_places(item.fields)} for item in each.items}
            }
            for key, each in game.components.items()
        }
    return entry
