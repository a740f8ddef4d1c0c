"""Defines the validated, immutable model of a project. Every value keeps its typed text and its place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from pnpress.markup.scalars import parse_scalar
from pnpress.problems import Place, Problem
from pnpress.project.files import Files
from pnpress.project.sizes import PAPERS, Paper, Size

Kind = Literal["cards", "tokens", "board"]
Outline = Literal["rect", "circle", "hexagon"]
Flip = Literal["long", "short"]
MarkStyle = Literal["corners", "lines", "none"]


class Text(NamedTuple):
    """One scalar, exactly as typed, with its place. `context` is its `msgctxt` for translation."""

    value: str
    place: Place
    context: str = ""


class ConvertedText(str):
    """Card text made from a cell's HTML or formatting. Ids and earlier translations go by the text as `typed`."""

    typed: str

    @classmethod
    def of(cls, text: str, typed: str) -> "ConvertedText":
        converted = cls(text)
        converted.typed = typed
        return converted


Value: TypeAlias = Text | list["Value"] | dict[str, "Value"]


KEYS_SUFFIX = "/_keys"
"""Ends the `msgctxt` of a mapping's keys."""


class KeyedMapping(dict[str, Value]):
    """A mapping whose keys can be printed, and so translated."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        super().__init__(values)
        self.key_texts: dict[str, Text] = {}


def keys_in(value: Value) -> Iterator[Text]:
    """Yields the keys of every `KeyedMapping` in a value, at any depth."""
    if isinstance(value, KeyedMapping):
        yield from value.key_texts.values()
    if not isinstance(value, Text):
        for each in value if isinstance(value, list) else value.values():
            yield from keys_in(each)


def plain(value: Value) -> Any:
    """Converts a value for Python code: numbers become numbers, and `true` or `no` a string that is also a boolean."""
    if isinstance(value, Text):
        return parse_scalar(value.value)
    if isinstance(value, list):
        return [plain(each) for each in value]
    return {key: plain(each) for key, each in value.items()}


def typed_text(value: Value | None) -> str:
    """Returns a scalar as it was typed, and "" for anything else."""
    return value.value if isinstance(value, Text) else ""


def texts_in(value: Value) -> Iterator[Text]:
    """Yields every scalar in a value, at any depth."""
    if isinstance(value, Text):
        yield value
    else:
        for each in value if isinstance(value, list) else value.values():
            yield from texts_in(each)


@dataclass(frozen=True, slots=True)
class PrintOptions:
    """The settings of `print:` in cards.yaml, after any command-line flags."""

    papers: tuple[Paper, ...] = (Paper("a4", PAPERS["a4"]),)
    size: Size | None = None
    """Overrides the size of every deck of cards."""
    bleed: float = 3.0
    flip: Flip = "long"
    back_offset: tuple[float, float] = (0.0, 0.0)
    back_order: Literal["same", "reverse"] = "same"
    marks: MarkStyle = "corners"
    low_ink: Literal["no", "yes", "kit"] = "no"
    """`kit` adds a low-ink kit to the normal files."""
    revision_marks: bool = False
    card_thickness: float = 0.35
    back_language: str | None = None
    """The language of a second front, which takes the place of each card's back."""
    only: tuple[str, ...] = ()


ITEM_ATTRIBUTES = {"id": "id", "count": "count", "_number": "number"}
"""What expressions can read of every item besides its fields, each with the attribute that holds it."""


@dataclass(frozen=True, slots=True)
class Item:
    """One distinct card, token or board, with its fields and its number of copies."""

    id: str
    count: int
    fields: Mapping[str, Value]
    place: Place
    template: Text | None = None
    back: Text | None = None
    """None means the component's back; the text `none` means no back."""
    formula: str | None = None
    """The count as typed, where it is an expression."""
    number: int = 1
    """Its position in the component, from 1. Items that `where` leaves out are counted."""
    entry: int | None = field(default=None, compare=False)
    """The index of the entry of `items` that made it; None if it is not written in cards.yaml."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The usual way to pickle a frozen dataclass takes three times as long."""
        return Item, attrgetter(*self.__slots__)(self)


@dataclass(frozen=True, slots=True)
class TableOrigin:
    """The table that a component's items were read from, and the column of each field."""

    path: Path
    sheet: str | None
    encoding: str | None
    """As the user gave it."""
    mapped_headers: tuple[str, ...]
    header_line: int | None
    """None if the table has no row of headers."""
    columns: Mapping[str, int]
    last_line: int
    """The line of the last card, whether or not it is kept."""
    is_pulled: bool = False
    """Whether `pull` replaces the file."""


@dataclass(frozen=True, slots=True)
class Component:
    """A deck, a set of tokens or a board: items that share a size and default templates."""

    id: str
    kind: Kind
    size: Size
    template: Text
    back: Text | None
    items: tuple[Item, ...]
    place: Place
    outline: Outline = "rect"
    bleed: float | None = None
    """None means the bleed of the print options."""
    title: Text | None = None
    expect: Mapping[str, Text] = field(default_factory=dict)
    """Maps `total`, or an item's id, to its expected count: a number or an expression."""
    labels: Mapping[str, Text] = field(default_factory=dict)
    """Maps each field that came from a table to its header as typed."""
    unlisted: frozenset[str] = frozenset()
    """Fields that `item._others` leaves out: a table's colour codes and extra picture files."""
    measured: bool = False
    """Whether `size` was worked out from finished pictures, and not given by the user."""
    left_out: int = 0
    """The number of items that its `where` leaves out."""
    cut: Text | None = None
    """Path data or the name of an SVG file. It replaces the `cut` of the templates."""
    optional: bool = False
    """Whether players choose to print it: it is then in the role `optional`, and in no other."""
    table: TableOrigin | None = field(default=None, compare=False)
    share_cuts: bool = False
    """Whether its cards touch in the kits, and have bleed only around the outside of a sheet's grid."""

    @property
    def total(self) -> int:
        """The number of copies of all its items."""
        return sum(item.count for item in self.items)

    def is_cell(self, name: str, value: Text) -> bool:
        """Whether this value of an item's field is from the component's table, and not from cards.yaml."""
        return name in self.labels and self.labels[name].place.file == value.place.file

    def front_of(self, item: Item) -> Text:
        """Returns the name of the template for an item's front."""
        return item.template or self.template

    def back_of(self, item: Item) -> Text | None:
        """Returns the name of the template for an item's back, or None if it has no back."""
        back = item.back or self.back
        return None if back is None or back.value == "none" else back


@dataclass(frozen=True, slots=True)
class Check:
    """An expression that must be true of a game, and the message to show if it is false."""

    rule: Text
    message: Text | None
    each: Text | None = None
    """The id of a component. The rule must then be true of each of its items."""
    where: Text | None = None
    """An expression that chooses which of those items to check."""

    @property
    def conditions(self) -> tuple[Text, ...]:
        return (self.rule, self.where) if self.where else (self.rule,)


@dataclass(frozen=True, slots=True)
class Layer:
    """One layer of a template, such as a text, a shape or a group, with its properties not yet evaluated."""

    kind: str
    properties: Mapping[str, Value]
    place: Place
    layers: tuple["Layer", ...] = ()
    implied_id: str = field(default="", compare=False)
    """What a template that extends a bundled one calls this layer, if it has no `id`."""


@dataclass(frozen=True, slots=True)
class Template:
    """The design of a face, merged with the templates that it extends."""

    name: str
    place: Place
    canvas: Size | None
    let: Mapping[str, Value]
    styles: Mapping[str, Mapping[str, Value]]
    layers: tuple[Layer, ...]
    languages: Mapping[str, "Template"] = field(default_factory=dict)
    """The whole template again, for each language that changes something in it."""
    format_1: "Template | None" = None
    """The same template on the starters as the first release had them, if they differ; see `project.format_1`."""
    cut: Text | None = None
    """Path data or the name of an SVG file, for the items that have this template as their front."""
    folds: Text | None = None
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """The `kind`, `size` and `back` of a component that has this template and does not give its own."""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item, table row or figure of a booklet; see `markup.markdown_blocks`."""

    kind: str
    texts: tuple[Text, ...]
    place: Place
    detail: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Booklet:
    """A game's rules: their blocks, and the templates for the pages and the cover."""

    flow: Text
    """The file's Jinja statements, with each block's number standing in for the block."""
    blocks: tuple[Block, ...]
    page: Text
    cover: Text


@dataclass(frozen=True, slots=True)
class LanguageLook:
    """The fonts and font scale that one language uses in every template of a game."""

    fonts: Mapping[str, str] = field(default_factory=dict)
    """Maps a family named in a style, or `*` for all, to the family to use."""
    fallback: tuple[str, ...] = ()
    type_scale: float = 1.0

    def family(self, named: str) -> str:
        """Returns the font family to use in place of the one that a style names."""
        return self.fonts.get(named) or self.fonts.get("*") or named


@dataclass(frozen=True, slots=True)
class Keyword:
    """A term that texts refer to as `[[Flying]]`."""

    name: Text
    reminder: Text | None
    glossary: Text | None
    """What the glossary says instead of the reminder."""
    style: str
    """The span style of its name, on top of `keyword`; empty for none."""


LID_BOX, LID_BOX_STEPS = "starter/lid-box", "starter/lid-box-steps"


@dataclass(frozen=True, slots=True)
class Packaging:
    """The style of a game's box, and the outer size of the sleeves that its cards are kept in."""

    style: Literal["tuck", "lid"]
    sleeves: Size | None
    place: Place


@dataclass(frozen=True, slots=True)
class Game:
    """One game, with its components, values, rules and templates."""

    id: str
    title: Text
    language: str
    languages: tuple[str, ...]
    components: Mapping[str, Component]
    place: Place
    values: Mapping[str, Value] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    engine: Text | None = None
    about: Mapping[str, Text] = field(default_factory=dict)
    """Any of `tagline`, `pitch`, `players`, `duration` and `credits`."""
    icons: Mapping[str, Text] = field(default_factory=dict)
    fallback_fonts: tuple[str, ...] = ()
    looks: Mapping[str, LanguageLook] = field(default_factory=dict)
    booklet: Booklet | None = None
    box: Text | None = None
    guide: Text | None = None
    """The template of the kit's first page."""
    templates: Mapping[str, Template] = field(default_factory=dict)
    press: Mapping[str, Mapping[str, Text]] = field(default_factory=dict)
    """pnpress's built-in texts, by key and language: sheet labels, the kit's first page, the download page."""
    styles: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """Styles that the spans of any text can name."""
    keywords: Mapping[str, Keyword] = field(default_factory=dict)
    stamp: Text | None = None
    """A small text on the front of every card, which is not translated."""
    packaging: Packaging | None = None
    lid_box: Text | None = None
    """The template of the two-piece box. `box` is that of the tuck box."""

    @property
    def box_role(self) -> str:
        """The role of the box that goes in the kit."""
        return "lid-box" if self.packaging and self.packaging.style == "lid" else "box"


@dataclass(frozen=True, slots=True)
class Project:
    """The games and print options of one cards.yaml or bare table."""

    file: str
    """The `cards.yaml` or table, as problems name it."""
    files: Files
    games: Mapping[str, Game]
    options: PrintOptions
    problems: tuple[Problem, ...] = ()
    """The problems found while reading. If there are errors, the games have only their valid parts."""
