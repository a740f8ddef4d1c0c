"""Builds a `Game` from its keys in cards.yaml, loading the tables, booklet and templates that they name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pnpress.markup.functions import FUNCTIONS
from pnpress.markup.limits import Budget
from pnpress.markup.scope import Scope
from pnpress.problems import Place, Problem, Refusal, has_errors, problem, suggest
from pnpress.project.booklets import is_template, read_rules
from pnpress.project.builtin_texts import builtin_texts
from pnpress.project.card_numbers import number_warnings
from pnpress.project.cards_format import ABOUT
from pnpress.project.item_keys import items_where, with_lists_and_skip
from pnpress.project.items import drop_duplicate_ids, evaluate_for_item, read_items
from pnpress.project.keywords import read_keywords
from pnpress.project.model import (
    LID_BOX,
    LID_BOX_STEPS,
    Check,
    Component,
    Game,
    Item,
    Kind,
    LanguageLook,
    Outline,
    Packaging,
    Template,
    Text,
)
from pnpress.project.pictures.finished import with_finished_pictures
from pnpress.project.schema import Fields
from pnpress.project.sheet_address import pull_advice
from pnpress.project.sizes import CARD_SIZES, Size
from pnpress.project.table_use import table_use
from pnpress.project.tables.columns import is_text_only
from pnpress.project.tables.items import TableItems, read_table
from pnpress.project.tables.options import TableOptions
from pnpress.project.tables.other_markup import other_markup_warnings
from pnpress.project.template_loader import TemplateLoader
from pnpress.project.totals import MAX_LOADING_WORK, Totals, check_copies
from pnpress.project.unused import fields_in
from pnpress.project.views import MappingView
from pnpress.project.yaml_source import mapping_with_context

_DEFAULTS: dict[Kind, tuple[Size, str, str]] = {
    "cards": (CARD_SIZES["standard"], "starter/prototype", "starter/back"),
    "tokens": (Size(20, 20), "starter/token", "none"),
    "board": (Size(180, 180), "starter/grid-board", "none"),
}
_TABLE_KEYS = ("sheet", "columns", "encoding", "headers", "skip", "lists")
_OUTLINES: dict[str, Outline] = {"square": "rect", "round": "circle", "hex": "hexagon"}


class _ReadComponent(NamedTuple):
    """A component, the table that it came from, and the problems found in it."""

    component: Component
    table: TableItems
    problems: list[Problem]


def read_game(
    game_id: str,
    fields: Mapping[str, Any],
    place: Place,
    loader: TemplateLoader,
    totals: Totals,
    decks: Mapping[str, Component] | None = None,
) -> Game:
    """Reads a game. `decks` are ready-made."""
    files, problems = loader.files, loader.problems
    language = fields.get("language", "en")
    values = mapping_with_context(fields.get("values", {}), "values")
    names: dict[str, Any] = dict(FUNCTIONS)
    scope = Scope(names, language, Budget(MAX_LOADING_WORK))
    names["values"] = MappingView(values, scope, None)
    start = len(problems)
    read = {key: _read_component(key, each, loader, scope, {}, totals) for key, each in fields["components"].items()}
    box = fields.get("box", Text("starter/box", place))
    keywords, styles = read_keywords(fields, problems)
    game = Game(
        id=game_id,
        title=fields.get("title", Text(game_id, place))._replace(context="game/title"),
        language=language,
        languages=tuple(dict.fromkeys(fields.get("languages") or [language])),
        components={key: each.component for key, each in read.items()},
        place=place,
        values=values,
        checks=tuple(Check(*map(each.get, ("rule", "message", "each", "where"))) for each in fields.get("checks", ())),
        engine=fields.get("engine"),
        about={key: fields[key]._replace(context=f"game/{key}") for key in ABOUT if key in fields},
        icons=fields.get("icons", {}),
        fallback_fonts=fields.get("fallback_fonts", ()),
        looks={
            code: LanguageLook(each.get("fonts", {}), each.get("fallback_fonts", ()), each.get("type_scale", 1.0))
            for code, each in fields.get("looks", {}).items()
        },
        booklet=read_rules(files, fields["rules"], problems, bool(keywords)) if "rules" in fields else None,
        box=None if box.value == "none" else box,
        guide=fields.get("guide", Text("starter/guide", place)),
        press=builtin_texts(),
        styles=styles,
        keywords=keywords,
        stamp=fields.get("stamp"),
        packaging=_packaging(fields.get("packaging")),
        lid_box=None if box.value == "none" else fields.get("box", Text(LID_BOX, place)),
    )
    game = _with_templates(game, loader)
    # Which templates a table uses is known only once it is read. If they rely on a column, it is read again.
    for key, first in read.items():
        if first.table.assumed or first.table.coloured or first.table.found_pictures:
            use = table_use(game, first.component, fields["components"][key].get("where"))
            if (
                not first.table.assumed.isdisjoint(use["names_read"])
                or (first.table.coloured and not use["colours_cards"])
                or (first.table.found_pictures and not use["finds_pictures"])
            ):
                read[key] = _read_component(key, fields["components"][key], loader, scope, use, Totals())
    problems[start:start] = [found for each in read.values() for found in each.problems]
    components = {key: each.component for key, each in read.items()} | dict(decks or {})
    try:
        check_copies(components.values(), place)
    except Refusal as refusal:
        problems.append(refusal.problem())
        components = {}
    game = _with_templates(replace(game, components=components), loader)
    from_tables = (key for key in components if "source" in fields["components"].get(key, ()))
    problems += other_markup_warnings(files, game, from_tables)
    problems += number_warnings(game)
    return game


def _packaging(fields: Fields | None) -> Packaging | None:
    if fields is None:
        return None
    return Packaging(
        fields.get("style", "tuck"), fields.get("sleeves"), fields.node.places.get("sleeves", fields.node.place)
    )


def _with_templates(game: Game, loader: TemplateLoader) -> Game:
    templates: dict[str, Template] = {}
    for name in {each.value: each for each in reversed(list(_template_names(game)))}.values():
        loader.load_into(name, templates)
    return replace(game, templates=dict(sorted(templates.items())))


def _template_names(game: Game) -> Iterator[Text]:
    """Yields the name of each template that the game refers to directly."""
    for component in game.components.values():
        for item in component.items:
            yield from filter(None, (component.front_of(item), component.back_of(item)))
    yield from filter(None, (game.box, game.guide))
    if game.lid_box and game.box_role == "lid-box":
        yield from (game.lid_box, Text(LID_BOX_STEPS, game.place))
    if game.booklet:
        yield from (game.booklet.page, game.booklet.cover)
        targets = (block.detail["target"] for block in game.booklet.blocks if block.kind == "figure")
        yield from (target for target in targets if is_template(target.value))


def _read_component(
    key: str, fields: Fields, loader: TemplateLoader, scope: Scope, use: Mapping[str, Any], totals: Totals
) -> _ReadComponent:
    """`use` has the table's options that are not keys of the component."""
    place, where = fields.node.place, fields.get("where")
    problems: list[Problem] = []
    files, front, cut = loader.files, loader.peek(fields.get("template")), fields.get("cut")
    defaults = front.defaults if front else {}
    kind: Kind = fields.get("kind", defaults.get("kind", "cards"))
    size, template, back = _DEFAULTS[kind]
    template = "starter/shaped-token" if cut and kind == "tokens" else template
    back = fields["template"].value if defaults.get("back") == "same" else defaults.get("back", back)
    size, outline = fields.get("size", defaults.get("size", size)), _OUTLINES[fields.get("shape", "square")]
    is_curved = outline == "circle" or cut or (front and front.cut)
    if outline == "hexagon" and size.width == size.height:
        size = Size(size.width, round(size.width * math.sqrt(3) / 2, 4))
    if outline != "rect" and kind != "tokens":
        problems.append(
            problem("bad-value", "only tokens have a `shape`; set `kind: tokens`", fields.node.places["shape"])
        )
    select = partial(items_where, where=where, scope=scope, problems=problems)
    options = TableOptions(files, **{name: fields[name] for name in _TABLE_KEYS if name in fields}, **use)
    table = TableItems()
    source = fields.get("source")
    if advice := pull_advice(fields, files):
        problems.append(advice)
    elif source:
        rows: list[Item] = []

        def select_rows(items: Sequence[Item]) -> Sequence[Item]:
            rows[:] = items
            return select(items)

        try:
            evaluate = partial(evaluate_for_item, scope=scope)
            table = read_table(files.require(source.value, "table"), key, options, evaluate, select_rows)
            problems += table.problems
        except Refusal as refusal:
            problems.append(refusal.problem(source.place))
        totals.add_table(rows, len(table.items), source.place)
    written = read_items(fields.get("items", ()), key, scope, problems)
    known = {name for item in written for name in item.fields}
    for name in ("skip", "lists") if not source else ():
        for unknown in (each for each in fields.get(name, ()) if each not in known):
            message = f"no item has the field `{unknown}`; {suggest(unknown, known)}"
            problems.append(problem("bad-value", message, fields.node.places[name]))
    numbered = enumerate(written, len(table.items) + table.left_out + 1)
    kept = select([replace(with_lists_and_skip(item, options.lists, options.skip), number=n) for n, item in numbered])
    items = [*table.items, *kept]
    if kind == "cards" and "items" not in fields and is_text_only(table.labels):
        template = "starter/text"
    if kind == "board" and "items" not in fields.node and "source" not in fields.node:
        items = [Item(key, 1, {}, place)]
    unique = drop_duplicate_ids(items, problems)
    complete = fields.valid and not has_errors(problems)
    if complete and not items and where:
        problems.append(problem("empty", f"`where` keeps no item of `{key}`; check its values", where.place))
    elif complete and not items:
        problems.append(problem("missing-key", f"`{key}` has nothing in it; give it `items` or a `source`", place))
    title = fields.get("title")
    component = Component(
        id=key,
        kind=kind,
        size=size,
        template=fields.get("template", Text(template, place)),
        back=fields.get("back", Text(back, place)),
        items=unique,
        place=place,
        outline=outline,
        bleed=fields.get("bleed", None if kind != "tokens" else 1.5 if is_curved else 0.0),
        title=title and title._replace(context=f"{key}/_title"),
        expect=fields.get("expect", {}) if complete else {},  # With an invalid item left out, totals are wrong.
        labels=table.labels,
        table=table.origin and replace(table.origin, is_pulled="url" in fields),
        left_out=table.left_out + len(written) - len(kept),
        unlisted=table.unlisted | fields_in(cut),
        cut=cut,
        optional=fields.get("optional", False),
        share_cuts=fields.get("share_cuts", False),
    )
    component = with_finished_pictures(files, component, "size" in fields, fields.get("picture_bleed"))
    return _ReadComponent(component, table, problems)
