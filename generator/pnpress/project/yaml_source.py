"""Parses YAML into a tree in which every scalar is the text that was typed, with its line."""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from pnpress.markup.lint import POSSIBLE_MISTAKE, find_markup_mistake
from pnpress.problems import Place, Problem, Refusal, problem
from pnpress.project.files import Files
from pnpress.project.model import KEYS_SUFFIX, KeyedMapping, Text, Value, texts_in
from pnpress.project.yaml_errors import (
    _EXPRESSION_HINT,
    MAX_DEPTH,
    _indent,
    explain_yaml_error,
)

MAX_TEXT_FILE_BYTES = 16 * 2**20
MAX_VALUES = 1_000_000
"""The limit on values in a file, counted with every alias expanded."""

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class YamlMapping(dict[str, Value]):
    """A mapping with its own place and the place of each key."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.places: dict[str, Place] = {}


class YamlList(list[Value]):
    """A list with its place."""

    def __init__(self, place: Place) -> None:
        self.place = place


def place_of(node: Value) -> Place:
    """Returns where a node starts."""
    if isinstance(node, (Text, YamlMapping, YamlList)):
        return node.place
    return place_of(next(iter(node.values() if isinstance(node, dict) else node)))


def with_context(node: Value, context: str) -> Value:
    """Copies a node, setting the `msgctxt` of each text.

    The entries of a list share one context, so that adding an entry outdates no translation.
    """
    if isinstance(node, Text):
        return Text(node.value, node.place, context)
    if isinstance(node, list):
        return [with_context(each, context) for each in node]
    return mapping_with_context(node, context)


def mapping_with_context(node: Mapping[str, Value], context: str) -> KeyedMapping:
    """Copies a mapping as `with_context` does. Its keys share one context."""
    mapping = KeyedMapping({key: with_context(each, f"{context}/{key}") for key, each in node.items()})
    places = node.places if isinstance(node, YamlMapping) else {}
    for key, each in node.items():
        if text := next(texts_in(each), None):
            mapping.key_texts[key] = Text(key, places.get(key, text.place), context + KEYS_SUFFIX)
    return mapping


def read_text(files: Files, path: Path) -> str:
    """Reads a UTF-8 file, or UTF-16 with a byte order mark, and normalises its line endings and accents."""
    data = files.read(path, MAX_TEXT_FILE_BYTES)
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(files.label(path), data.count(b"\n", 0, error.start) + 1)
        raise Refusal("this file is not in UTF-8; save it again with that encoding", "encoding", place) from None
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_yaml(files: Files, path: Path, problems: list[Problem]) -> Value:
    """Parses a YAML file. Mistakes are added to `problems`; one that makes the file unreadable raises `Refusal`."""
    text, name = read_text(files, path), files.label(path)
    lines = re.split("[\n\x85\u2028\u2029]", text)
    composer = _Composer(name, lines, problems)
    try:
        root = composer.compose(text)
    except yaml.MarkedYAMLError as error:
        raise composer.open_quote or explain_yaml_error(error, name, lines) from None
    except Refusal as refusal:
        raise composer.open_quote or refusal from None
    except yaml.YAMLError:
        control = re.search("[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        place = Place(name, text.count("\n", 0, control.start() if control else 0) + 1)
        raise Refusal("this line contains a control character; delete it, and save as UTF-8", "yaml", place) from None
    if composer.open_quote:  # Two quotes are missing, and what is left is valid YAML.
        problems.append(problem("likely-slip", str(composer.open_quote), composer.open_quote.place, "warning"))
    return root


class _Composer:
    """Builds the tree from the parser's events. PyYAML's own composer has no limits and hides duplicate keys."""

    def __init__(self, name: str, lines: list[str], problems: list[Problem]) -> None:
        self.name, self.lines, self.problems = name, lines, problems
        self.anchors: dict[str, tuple[Value, int, int]] = {}
        self.values = self.deepest = 0
        self.open_quote: Refusal | None = None
        """The first quoted text that seems to lack its closing quote."""

    def compose(self, text: str) -> Value:
        self.may_have_mistakes = bool(POSSIBLE_MISTAKE.search(text))
        self.unused_anchors: dict[str, Place] = {}
        self.events = yaml.parse(text, Loader=_LOADER)
        documents = [self._node(next(self.events), 0) for each in self.events if type(each) is yaml.DocumentStartEvent]
        for anchor, place in self.unused_anchors.items():
            message = (
                f"`&{anchor}` is read as a YAML anchor, and is not printed; if it is text, put the value in quotes"
            )
            self.problems.append(problem("likely-slip", message, place, "warning"))
        non_empty = [each for each in documents if not isinstance(each, Text) or each.value]
        if len(non_empty) > 1:
            raise Refusal("`---` begins a second document; use only one", "yaml", place_of(non_empty[1]))
        return non_empty[0] if non_empty else YamlMapping(Place(self.name, 1))

    def _node(self, event: Any, depth: int) -> Value:
        place = Place(self.name, event.start_mark.line + 1)
        before, outer_deepest = self.values, self.deepest
        node: Value
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Refusal(
                    f"`*{event.anchor}` names no earlier anchor; if it is text, put it in quotes", "yaml", place
                )
            self.unused_anchors.pop(event.anchor, None)
            node, size, height = self.anchors[event.anchor]
            self._count(size, depth + height, place)
            return node
        if event.tag:
            raise Refusal(
                "`!` begins a YAML tag, and none is used here; if it is text, put it in quotes", "yaml", place
            )
        self.deepest = 0
        self._count(1, depth, place)
        if isinstance(event, yaml.ScalarEvent):
            self._check_comment(event, place)
            self._check_quote(event, place)
            node = Text(event.value.rstrip("\n"), place)
            if self.may_have_mistakes and (mistake := find_markup_mistake(node.value)):
                self.problems.append(problem("likely-slip", mistake, place, "warning"))
            if node.value == "null" and not event.style:  # Scripts write this for an empty value.
                message = "`null` is read as that word; delete it for no value, or put it in quotes to keep it"
                self.problems.append(problem("likely-slip", message, place, "warning"))
            if event.anchor and not event.style:
                self.unused_anchors[event.anchor] = place
        elif isinstance(event, yaml.SequenceStartEvent):
            node = YamlList(place)
            while not isinstance(entry := next(self.events), yaml.SequenceEndEvent):
                node.append(self._node(entry, depth + 1))
        else:
            node = self._mapping(place, depth, event.flow_style)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - before, self.deepest - depth)
        self.deepest = max(self.deepest, outer_deepest)
        return node

    def _mapping(self, place: Place, depth: int, braced: bool) -> YamlMapping:
        mapping, merged = YamlMapping(place), list[Value]()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, value = self._node(event, depth + 1), self._node(next(self.events), depth + 1)
            if not isinstance(key, Text):
                raise Refusal(_EXPRESSION_HINT, "yaml", place_of(key))
            if braced and isinstance(value, Text) and not value.value and not self._has_colon(event):
                cause = "a comma ends a value inside `{…}`" if mapping else "`{` begins keys with values"
                message = f"{cause}, so `{key.value[:40]}` is lost; put the whole text in quotes"
                self.problems.append(problem("yaml", message, key.place))
            elif key.value == "<<":
                merged += value if isinstance(value, list) else [value]
            elif key.value in mapping:
                message = f"`{key.value}` is given twice, here and on line {mapping.places[key.value].line}; keep one"
                self.problems.append(problem("duplicate-key", message, key.place))
            else:
                mapping[key.value], mapping.places[key.value] = value, key.place
        for source in merged:
            if not isinstance(source, YamlMapping):
                raise Refusal("`<<` takes an alias of keys and values, such as `*base`", "yaml", place)
            for name in (each for each in source if each not in mapping):
                mapping[name], mapping.places[name] = source[name], source.places[name]
        return mapping

    def _has_colon(self, key: Any) -> bool:
        line: str = self.lines[key.end_mark.line]
        return line[key.end_mark.column :].lstrip().startswith(":")

    def _count(self, values: int, depth: int, place: Place) -> None:
        """Records the size and depth of a node, and checks their limits."""
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise Refusal(f"this is nested deeper than the limit of {MAX_DEPTH} levels", "limit", place)
        if self.values > MAX_VALUES:
            raise Refusal(f"with its aliases this file is over the limit of {MAX_VALUES:,} values", "limit", place)

    def _check_quote(self, event: Any, place: Place) -> None:
        """Records a quoted text that runs over later keys or entries, or that ends where another one begins."""
        start, end = event.start_mark, event.end_mark
        if start.line == end.line or event.style not in ("'", '"') or self.open_quote:
            return
        indent = _indent(self.lines[start.line])
        structure = re.compile(rf" {{0,{indent}}}(- |[\w-]+:( |$))")
        runs_over = any(map(structure.match, self.lines[start.line + 1 : end.line + 1]))
        if runs_over or re.search(r"[:,\[] *$", self.lines[end.line][: end.column - 1]):
            message = (
                f"the quote that opens here, on line {place.line}, is not closed until line {end.line + 1}; "
                f"add the missing {event.style} at the end of this text"
            )
            self.open_quote = Refusal(message, "yaml", place)

    def _check_comment(self, event: Any, place: Place) -> None:
        """Reports an unquoted value that a `#` has probably cut short."""
        end = event.end_mark
        if event.style or end.line >= len(self.lines) or "#" not in self.lines[end.line]:
            return
        comment = re.compile(r"[ \t]+(#[^\s#].*)").match(self.lines[end.line], end.column)
        # After a bare number, `#note` can only be a comment.
        if comment and not (event.value.isdecimal() and not comment[1][1].isdecimal()):
            full_text = f"{event.value[-40:]} {comment[1][:40]}".strip()
            message = f"`#` began a comment, so `{comment[1][:40]}` is lost; put the value in quotes: '{full_text}'"
            self.problems.append(problem("comment", message, Place(place.file, end.line + 1)))
