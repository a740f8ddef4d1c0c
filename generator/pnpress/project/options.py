"""Reads print options in the same way from `print:` in cards.yaml, from flags and from a manifest."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pnpress.markup.languages import locale_of
from pnpress.problems import Place, Problem, Refusal
from pnpress.project.model import PrintOptions, Text, Value
from pnpress.project.schema import ListOf, Record, Scalar, number_between, one_of, read_choice, read_flag
from pnpress.project.sizes import CARD_SIZES, PAPERS, read_length, read_paper, read_size
from pnpress.project.yaml_source import YamlList

KITS = ("kit", "simplex")
FOLDED_ROLES = ("simplex", "gutterfold")
ROLES = (
    *KITS,
    "cards",
    "backs",
    "duplex",
    "gutterfold",
    "pieces",
    "optional",
    "rules",
    "booklet",
    "box",
    "lid-box",
    "calibration",
    "blank",
)

SIZE = Scalar(read_size, {"type": ["string", "number"], "examples": list(CARD_SIZES)})
BLEED = Scalar(number_between(0, 20, read_length))


class _Offset:
    """Validates an offset written as `1.5,-2` or `[1.5, -2]`."""

    def read(self, node: Value, name: str, problems: list[Problem]) -> Any:
        if isinstance(node, list) and node and all(isinstance(each, Text) for each in node):
            texts = [each for each in node if isinstance(each, Text)]
            node = Text(",".join(each.value for each in texts), texts[0].place)
        return Scalar(_read_offset).read(node, name, problems)

    def json(self) -> dict[str, Any]:
        return {"type": ["string", "array"]}


def read_language(text: str) -> str:
    """Validates and normalises a language code: `pt_br` becomes `pt-BR`."""
    if not re.fullmatch(r"pseudo|[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,2}", text):
        raise Refusal(f"`{text}` is not a language code; write one such as `en`, `de` or `pt-BR`")
    base, *rest = re.split("[-_]", text)
    language = "-".join([base.lower(), *(each.title() if len(each) == 4 else each.upper() for each in rest)])
    if language not in ("en", "it", "ru"):  # Looking a language up is slow, and these are known.
        locale_of(language)
    return language


def _read_offset(text: str) -> tuple[float, float]:
    parts = re.split(r"\s*,\s*", text.replace("−", "-"))
    if len(parts) != 2:
        raise Refusal(f"`{text}` is not an offset; write right and down in mm, as `1.5,-2`")
    read = number_between(-20, 20, read_length)
    return read(parts[0]), read(parts[1])


def _read_low_ink(text: str) -> str:
    choice = read_choice(text, ("true", "false", "yes", "no", "kit"))
    return {"true": "yes", "false": "no"}.get(choice, choice)


PRINT = Record(
    {
        "paper": (ListOf(Scalar(read_paper, {"type": "string", "examples": list(PAPERS)})), "papers to build for"),
        "size": (SIZE, "a size for every deck, in place of its own"),
        "bleed": (BLEED, "mm of artwork past each cut; with 0, neighbouring cards share a cut"),
        "flip": (one_of("long", "short"), "the edge on which the printer turns the sheet"),
        "back_offset": (_Offset(), "mm to move the backs right and down"),
        "back_order": (one_of("same", "reverse"), "the order of the back sheets, for manual duplex"),
        "back_language": (Scalar(read_language), "a second language, to print on the back of each card"),
        "marks": (one_of("corners", "lines", "none"), "the style of cut marks"),
        "low_ink": (Scalar(_read_low_ink), "true for low-ink files; `kit` adds a low-ink kit to the normal ones"),
        "revision_marks": (Scalar(read_flag), "a small code on each card that changes when the card does"),
        "card_thickness": (
            Scalar(number_between(0.1, 3, read_length)),
            "the thickness of one card in mm, for the depth of the box",
        ),
        "only": (ListOf(one_of(*ROLES)), "the roles to build"),
    }
)


def with_options(options: PrintOptions, fields: Mapping[str, Any]) -> PrintOptions:
    """Returns the options updated with the `fields` that `PRINT` read."""
    changes = {key: value for key, value in fields.items() if key != "paper"}
    papers = tuple(dict.fromkeys(fields.get("paper", ()))) or options.papers
    return replace(options, papers=papers, **changes)


def override_options(options: PrintOptions, given: Mapping[str, Any]) -> PrintOptions:
    """Returns the options updated with keys of `print:` given as Python values.

    None and empty lists change nothing. A bad value raises `Refusal`.
    """
    no_place = Place("", 0)
    problems: list[Problem] = []
    fields = {}
    for key, value in given.items():
        validator = PRINT.keys[read_choice(key, list(PRINT.keys))][0]
        if isinstance(value, (list, tuple)):
            node = YamlList(no_place)
            node.extend(Text(str(each), no_place) for each in value)
            if node:
                fields[key] = validator.read(node, key, problems)
        elif value is not None:
            fields[key] = validator.read(Text(str(value), no_place), key, problems)
    if problems:
        raise Refusal(problems[0].message)
    return with_options(options, fields)


def options_as_json(options: PrintOptions) -> dict[str, Any]:
    """Returns the options that affect one file, in the form that `override_options` accepts."""
    return {
        "size": f"{options.size.width:g}x{options.size.height:g}" if options.size else None,
        "bleed": options.bleed,
        "flip": options.flip,
        "back_offset": list(options.back_offset),
        "back_order": options.back_order,
        "marks": options.marks,
        "low_ink": options.low_ink == "yes",
        "revision_marks": options.revision_marks,
        "card_thickness": options.card_thickness,
        **({"back_language": options.back_language} if options.back_language else {}),
    }
