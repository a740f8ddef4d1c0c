"""A project from a stranger reads only its own folder, writes only the output folder, and is refused quickly."""

import json

import pytest
from PIL import Image

from decks import block_font, deck, problems
from pnpress import ProjectError, build
from press import pnpress, snapshot, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
PICTURE = "layers: [{picture: '{{ item.art }}', box: [5, 5, 9, 9]}]"


@pytest.fixture
def project(tmp_path):
    Image.new("RGB", (200, 200)).save(tmp_path / "secret.png")
    write(
        tmp_path,
        {
            "secret.csv": "text\nsecret",
            "secret.yaml": "layers: []",
            "secret.md": "Secret",
            "s.ttf": block_font("S", "a"),
        },
    )
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def codes(folder, **options):
    return {each.code for each in problems(folder, **options) if each.severity == "error"}


@pytest.mark.parametrize(
    "name", ["../secret.png", "../../secret.png", "ABSOLUTE", "link.png", "file://ABSOLUTE", "C:\\secret.png"]
)
def test_a_picture_outside_the_folder_is_refused(project, name):
    (project / "link.png").symlink_to(project.parent / "secret.png")
    name = name.replace("ABSOLUTE", str(project.parent / "secret.png"))
    assert codes(deck(project, f"- {{id: a, art: {json.dumps(name)}}}", PICTURE)) == {"outside"}


def test_a_folder_whose_name_begins_like_the_projects_is_outside(project):
    (other := project.with_name("game-2")).mkdir()
    (project.parent / "secret.png").rename(other / "secret.png")
    (project / "link.png").symlink_to(other / "secret.png")
    assert codes(deck(project, "- {id: a, art: link.png}", PICTURE)) == {"outside"}


def test_a_link_inside_a_drawing_is_refused(project):
    files = {"a.svg": SVG.format('<image href="../secret.png" width="9" height="9"/>')}
    assert codes(deck(project, "- {id: a, art: a.svg}", PICTURE, files=files)) == {"outside"}


@pytest.mark.parametrize(
    "keys",
    [{"component": "source: ../secret.csv"}, {"component": "back: ../../secret"}, {"game": "rules: ../secret.md"}],
)
def test_a_table_template_or_booklet_outside_the_folder_is_refused(project, keys):
    assert codes(deck(project, "- {id: a, text: a}", **keys)) == {"outside"}


def test_a_font_or_a_translation_behind_a_link_is_not_read(project):
    folder = deck(project, "- id: a", "layers: [{text: a, font: S, box: [5, 5, 9, 9]}]", "languages: [en, it]")
    for link, target in (("fonts/s.ttf", "s.ttf"), ("locales/g/it.po", "secret.md")):
        (folder / link).parent.mkdir(parents=True)
        (folder / link).symlink_to(project.parent / target)
    assert {"unknown-font", "outside"} <= codes(folder)


def test_a_python_tag_runs_nothing(project):
    marker = project / "ran"
    assert codes(deck(project, f"- id: a\n  text: !!python/object/apply:os.mkdir ['{marker}']"))
    assert not marker.exists()


def test_python_files_in_the_folder_are_never_imported(project):
    payload = "open('ran', 'w')"
    files = dict.fromkeys(["evil.py", "reportlab_settings.py", "local_rl_settings.py", "yaml.py"], payload)
    result = pnpress("build", cwd=deck(project, "- {id: a, text: a}", game="engine: evil", files=files), status=1)
    assert "no installed package has the engine `evil`" in result.stderr
    assert not (project / "ran").exists()


@pytest.mark.parametrize("cards", ["games: {../up: {components: {}}}", "games: {g: {language: ../up, components: {}}}"])
def test_an_id_cannot_lead_out_of_the_output_folder(project, cards):
    before = snapshot(write(project, {"cards.yaml": cards}).parent)
    with pytest.raises(ProjectError):
        build(project)
    assert snapshot(project.parent) == before


@pytest.mark.parametrize("link", ["output", "output/g"])
def test_a_link_cannot_lead_the_output_elsewhere(project, link):
    (elsewhere := project.parent / "elsewhere").mkdir()
    (project / link).parent.mkdir(exist_ok=True)
    (project / link).symlink_to(elsewhere)
    with pytest.raises(ProjectError, match="link"):
        build(deck(project, "- {id: a, text: a}"), only=["cards"])
    assert list(elsewhere.iterdir()) == []


def test_a_forged_manifest_removes_nothing_outside(project):
    result = build(deck(project, "- {id: a, text: a}"), only=["cards"])
    manifest = json.loads((result.folder / "manifest.json").read_bytes())
    (victim := project / "victim.pdf").write_bytes((result.folder / result.files[0].path).read_bytes())
    manifest["files"].append(manifest["files"][0] | {"path": "../victim.pdf", "game": "gone"})
    (result.folder / "manifest.json").write_text(json.dumps(manifest))
    build(project)
    assert victim.exists()


BOMB = "values:\n  a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"  a{n}: &a{n} [{f'*a{n - 1}, ' * 8}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    "keys",
    [
        {"game": BOMB},
        {"game": "values: {deep: " + "[" * 5000 + "]" * 5000 + "}"},
        {"items": "- {id: a, text: a, count: 9000000}"},
        {"items": "- {text: a, _product: {a: 1..999, b: 1..999}}"},
        {"items": "- {id: a, text: " + "a" * 9_000_000 + "}"},
        {"template": "layers: [{repeat: 9999, layers: [{repeat: 9999, layers: []}]}]"},
        {"template": "layers: [{text: \"{{ 'a' * 99999 * 99999 }}\"}]"},
    ],
    ids=["aliases", "nesting", "copies", "product", "file", "layers", "expression"],
)
def test_what_is_over_a_limit_is_refused(project, keys):
    found = problems(deck(project, **{"items": "- {id: a, text: a}", **keys}))
    assert any(each.severity == "error" and "limit" in each.message for each in found), found


def test_a_picture_of_too_many_pixels_is_refused_before_it_is_decoded(project):
    Image.new("1", (20_000, 20_000)).save(project / "vast.png")
    assert codes(deck(project, "- {id: a, art: vast.png}", PICTURE)) == {"limit"}


def test_a_projects_text_cannot_send_control_codes_to_the_terminal(project):
    result = pnpress("check", cwd=deck(project, '- {id: a, text: a, template: "\\e[2Jx"}'), status=1)
    assert "\x1b" not in result.stderr
