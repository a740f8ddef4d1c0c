"""What a small build loads, and how it uses a second core. Its time is measured in bench/."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from pnpress.cli.main import run; run()"
UNUSED = [
    "pypdfium2",
    "resvg_py",
    "rich",
    "segno",
    "pnpress.cli.export",
    "pnpress.editing",
    "pnpress.i18n.audit",
    "pnpress.i18n.matching",
    "pnpress.images.raster",
    "pnpress.images.svg.writer",
    "pnpress.impose.pieces",
    "pnpress.layout.booklet",
    "pnpress.layout.layers.text_arc",
    "pnpress.layout.legibility.by_pixels",
    "pnpress.pipeline.boxes",
    "pnpress.pipeline.kits",
    "pnpress.preview",
    "pnpress.project.pictures.folder",
    "pnpress.project.tables.xlsx",
]


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """By the number of cores: the modules loaded, the messages and the files of a build of 30 cards."""
    results = {}
    for cores in (1, 2):
        folder = tmp_path_factory.mktemp("deck")
        rows = "".join(f"Card {number},Draw {number} cards.\n" for number in range(29))
        (folder / "deck.csv").write_text(f"name,text\n{rows}Last,**Never closed\n")
        command = [sys.executable, "-c", SCRIPT, "build", "deck.csv", "--only", "cards", "--jobs", str(cores)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        files = {each.name: each.read_bytes() for each in (folder / "output").rglob("*.*")}
        results[cores] = set(done.stdout.splitlines()[-1].split()), done.stderr, files
    return results


def test_a_build_of_plain_cards_imports_no_other_feature(builds):
    modules = builds[1][0]
    assert "pnpress.render.pdf" in modules
    assert modules & set(UNUSED) == set()


def test_a_small_deck_laid_out_by_a_worker_has_the_same_files_and_problems(builds):
    assert ("multiprocessing" in builds[2][0]) == (sys.platform == "linux")
    assert "deck.csv:31" in builds[1][1]
    assert builds[2][1:] == builds[1][1:]


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker starts quickly enough")
def test_a_worker_loads_the_project_if_a_core_is_free(builds):
    assert ["pnpress.project.loader" in builds[cores][0] for cores in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [([], 1, "cards.yaml:8: nothing reads the field `nmae`"), (["--sheet", "A"], 2, "`--sheet` is for a bare table")],
)
def test_a_project_loaded_by_a_worker_has_the_same_errors(tmp_path, flags, status, message):
    items = "        items:\n          - id: a\n            nmae: {short: A}\n"
    (tmp_path / "cards.yaml").write_text(f"format: 1\ngames:\n  g:\n    components:\n      deck:\n{items}")
    command = [sys.executable, "-m", "pnpress", "check", "--json", *flags, "--jobs"]
    one, two = (subprocess.run([*command, cores], cwd=tmp_path, capture_output=True, text=True) for cores in "12")
    assert (two.returncode, two.stdout, two.stderr) == (one.returncode, one.stdout, one.stderr)
    assert two.returncode == status and message in two.stderr and not json.loads(two.stdout)["ok"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_a_command_whose_output_cannot_be_written_does_not_succeed():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "pnpress", "--version"], stdout=full, stderr=subprocess.DEVNULL)
    assert done.returncode != 0
