"""What the use of a column does to a project and to its printed cards."""

import json

import pypdfium2
import pytest
from babel import Locale
from PIL import Image

from pnpress import build, check, load
from pnpress.project.tables import language
from pnpress.project.tables.colours import card_colours
from pnpress.project.tables.headers import words_by_language
from press import find, pnpress, texts, write


def project(folder, table, component="", files=None, game=""):
    cards = f"format: 1\ngames:\n  g:\n    {game}\n    components:\n      deck: {{source: t.csv, {component}}}\n"
    write(folder, {"t.csv": table, "cards.yaml": cards, **(files or {})})
    return load(folder)


def items(loaded, component="deck"):
    assert [str(each) for each in loaded.problems if each.severity == "error"] == []
    return next(iter(loaded.games.values())).components[component].items


def message(result, code):
    return next((each.message for each in result.problems if each.code == code), "")


def printed(folder, table):
    write(folder, {"t.csv": table})
    built = build(folder / "t.csv", only=["cards"], jobs=1)
    assert {each.severity for each in built.problems} == {"note"}
    return built.folder / built.files[0].path


def pictures(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (600, 600), "teal").save(folder / name)


def test_no_guess_renames_a_field_that_the_project_reads(tmp_path):
    layers = "layers:\n  - {text: '{{ item.nom }} {{ item.amount }} {{ item.colour }}', box: [5, 5, 50, 20]}\n"
    table = "Clan,Nom,Amount,Colour\nWolves,Renard,3,#cc3333\n"
    (item,) = items(project(tmp_path, table, "template: card", {"templates/card.yaml": layers}))
    assert (item.id, item.count, list(item.fields)) == ("wolves", 1, ["clan", "nom", "amount", "colour"])


@pytest.mark.parametrize("cell", ["fox.png", "art\\Fox.PNG", "C:\\Users\\me\\fox.png", "fox"])
def test_a_picture_is_found_in_another_folder_with_a_note(tmp_path, cell):
    pictures(tmp_path, "art/fox.png", "output/fox.png")
    loaded = project(tmp_path, f"name,image\nFox,{cell}\n")
    assert items(loaded)[0].fields["picture"].value == "art/fox.png"
    assert "`art/fox.png`" in message(loaded, "picture-found")


def test_a_picture_that_is_in_two_folders_or_in_none_is_an_error(tmp_path):
    pictures(tmp_path, "a/fox.png", "b/fox.png")
    result = check(project(tmp_path, "name,Figure\nFox,fox.png\nOwl,owl.png\n"), only=["cards"])
    assert [each.line for each in result.problems if each.severity == "error"] == [2, 3]
    assert "`a/fox.png` or `b/fox.png`" in message(result, "picture-unclear")


def test_a_cell_that_the_template_makes_a_path_of_stays_as_typed(tmp_path):
    pictures(tmp_path, "art/fox.png")
    files = {"templates/card.yaml": "layers:\n  - {picture: 'art/{{ item.picture }}'}\n"}
    loaded = project(tmp_path, "image\nfox.png\n", "template: card", files)
    assert items(loaded)[0].fields["picture"].value == "fox.png"


@pytest.mark.parametrize("more", ["", ",text"])
def test_a_colour_column_colours_the_card_and_only_a_colours_name_prints(tmp_path, more):
    path = printed(tmp_path, f"name,colour{more}\nFox,#cc3333\nBee,#ffff00\nOwl,\n")
    picture = pypdfium2.PdfDocument(path)[0].render().to_pil().convert("RGB")
    common = {colour for times, colour in picture.getcolors(2**20) if times > 3000}
    assert {(204, 51, 51), (255, 255, 0)} <= common
    assert "#" not in texts(path)[0]
    assert "Rouge" in texts(printed(tmp_path, f"name,Couleur{more}\nFox,Rouge\n"))[0]


def test_cardmakers_escapes_get_a_warning_and_a_path_does_not(tmp_path):
    assert "`\\q`" in message(project(tmp_path, "name,text\nFox,Say \\qhi\\q\n"), "other-markup")
    assert not message(project(tmp_path, "name,image\nFox,art\\cat.png\n"), "other-markup")


def test_text_is_readable_on_any_colour():
    def luminance(code):
        parts = [each / 255 for each in bytes.fromhex(code[1:])]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts]
        return 0.05 + sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    steps = range(0, 256, 51)
    for colours in (card_colours((red, green, blue)) for red in steps for green in steps for blue in steps):
        for text, ground in (("on_main", "main"), ("dark", "tint")):
            low, high = sorted((luminance(colours[text]), luminance(colours[ground])))
            assert high / low >= 4.49


def test_a_column_whose_tile_fits_on_only_some_cards_is_a_line_on_all(tmp_path):
    header = "Name,Text," + ",".join(f"S{n}" for n in range(11))
    path = printed(tmp_path, f"{header}\nElf,Go{',1' * 11}\nOrc,Go,{',1' * 10}\n")
    assert [len(find(path, 0, label)) for label in ("S9:", "S10:")] == [0, 2]


def test_too_many_columns_are_said_to_be_so_with_the_flag_to_skip_some(tmp_path):
    header, row = ",".join(f"Statistic {n}" for n in range(80)), ",".join(["Very large"] * 80)
    write(tmp_path, {"t.csv": f"Name,Text,{header}\nElf,Sings.,{row}\n"})
    (error,) = [each for each in check(tmp_path / "t.csv", only=["cards"]).problems if each.severity == "error"]
    assert "too many fields" in error.message
    assert "--skip" in error.message


@pytest.mark.parametrize(
    ("table", "flag"),
    [
        ("name,text\nЛеший,Возьмите карту.\n", "`--lang ru`"),
        ("Nom;Quantité;Effet\nRenard;3;Piochez.\n", "`--lang fr`"),
        ("name,text\nFuchs,Ziehe eine Karte.\n", "`--lang de`"),
        ("name,text\nEl Dorado,Draw a card and roll a die.\n", None),
    ],
)
def test_text_in_another_language_gets_a_note_that_suggests_the_flag(tmp_path, table, flag):
    write(tmp_path, {"t.csv": table})
    note = message(load(tmp_path / "t.csv"), "table-language")
    assert flag in note if flag else not note
    assert not message(load(tmp_path / "t.csv", languages=["en"]), "table-language")


def test_every_language_that_can_be_guessed_has_its_english_name():
    similar = [code for each in language._SAME_SCRIPT.values() for code, _ in each]
    codes = {*language._SCRIPTS.values(), *similar, *words_by_language("name"), *words_by_language("common")} - {"en"}
    assert {code: Locale(code).english_name for code in codes} == language.LANGUAGE_NAMES


def test_where_lists_skip_and_a_counts_expression_apply_to_a_table(tmp_path):
    table = (
        'Name,Count,Set,Tags,Notes\nBat,{{ values.n * 2 }},base,"Flying, Haste",x\nOwl,1,more,Flying,\nOx,1,base,,\n'
    )
    keys = "where: \"item.set == 'base' and 'Flying' in item.tags\", lists: [tags], skip: [Notes]"
    loaded = project(tmp_path, table, keys, game="values: {n: 3}")
    (bat,) = items(loaded)
    assert (bat.count, list(bat.fields)) == (6, ["name", "set", "tags"])
    assert [each.value for each in bat.fields["tags"]] == ["Flying", "Haste"]
    assert message(loaded, "table-read").startswith("read 1 card, 6 copies; `where` leaves out 2 more")


@pytest.mark.parametrize(
    ("where", "said"), [("item.sett == 'a'", "did you mean `set`?"), ("item.set == 'b'", "no item")]
)
def test_a_where_that_is_mistyped_or_keeps_nothing_is_an_error(tmp_path, where, said):
    (error,) = [each for each in project(tmp_path, "Name,Set\nBat,a\n", f"where: {where}").problems if each.line]
    assert (error.severity, error.line) == ("error", 6)
    assert said in error.message


def test_odds_counts_the_entries_of_a_list_and_warns_of_one_that_is_not_declared(tmp_path):
    write(tmp_path, {"t.csv": 'name,keywords\nBat,"Flying, Haste"\nOwl,Flying\nOx,\nElk,\n'})
    command = ("odds", tmp_path / "t.csv", "--draw", 1, "--want", "keywords=Flying", "--json")
    plain, listed = (json.loads(pnpress(*command, *flags).stdout) for flags in ((), ("--lists", "keywords")))
    assert (plain["fraction"], listed["fraction"]) == ("1/4", "1/2")
    assert "`--lists keywords`" in plain["problems"][-1]["message"]
    (note,) = listed["problems"]
    assert note["table"]["copies"] == 4
    assert [(each["header"], each["use"]) for each in note["table"]["columns"]] == [
        ("name", "name"),
        ("keywords", "list"),
    ]


def test_all_sheets_is_offered_makes_a_deck_of_each_and_is_carried_into_a_project(tmp_path, xlsx):
    sheets = {
        "Heroes": [["Name", "Cost", "Notes"], ["Ada", 3, "x"]],
        "Spells": [["Name", "Count"], ["Spark", 2]],
        "Overview": [["Type", "Count"], ["Mean", 41]],
    }
    (book := tmp_path / "t.xlsx").write_bytes(xlsx(**sheets))
    assert "`--all-sheets`" in message(load(book), "sheet-skipped")
    pnpress("new", tmp_path / "p", "--from", book, "--all-sheets", "--skip", "Notes")
    for loaded in (load(book, all_sheets=True, skip=["Notes"]), load(tmp_path / "p")):
        assert list(next(iter(loaded.games.values())).components) == ["heroes", "spells"]
        assert (list(items(loaded, "heroes")[0].fields), items(loaded, "spells")[0].count) == (["name", "cost"], 2)


@pytest.mark.parametrize(("header", "is_offered"), [("Script", True), ("Text", False)])
def test_a_cell_that_does_not_fit_offers_to_skip_its_column_unless_it_is_the_cards_text(tmp_path, header, is_offered):
    write(tmp_path, {"t.csv": f"Name,HP,{header}\nElf,1,{'m' * 90}\n"})
    assert (f"`--skip {header}`" in message(check(tmp_path / "t.csv", only=["cards"]), "overflow")) == is_offered


def test_a_column_of_urls_is_one_cause_of_errors(tmp_path):
    write(tmp_path, {"t.csv": "Name,Art\n" + "".join(f"N{n},https://example.org/{n}.png\n" for n in range(5))})
    errors = [each for each in check(tmp_path / "t.csv", only=["cards"]).problems if each.severity == "error"]
    assert (len(errors), len({each.cause.key for each in errors})) == (5, 1)
