"""Parses text that contains `{{ … }}`, evaluates it, and lists the names that it reads."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, nodes

from pnpress.markup.errors import EVALUATION_ERRORS, to_refusal
from pnpress.markup.expressions import Evaluate, allow_optional, compile_node, path_of
from pnpress.markup.functions import FUNCTIONS
from pnpress.markup.inline import ICON
from pnpress.markup.limits import check_length
from pnpress.markup.scope import Scope, to_text
from pnpress.markup.statements import Step, compile_statements, output_step
from pnpress.patterns import lazy_pattern
from pnpress.problems import Refusal

MAX_EXPRESSION_LENGTH = 4000
_LETTER = lazy_pattern(r"[^\W\d_]")
_BRACED = lazy_pattern(r"\{\{.{0,4000}?\}\}", re.DOTALL)
_QUOTED = lazy_pattern(r"""(?<=[(,])\s*(['"‘’‚“”„«»])([^\n\\]{0,200}?)(['"‘’“”«»])\s*(?=[,)])""")
_CHAIN = lazy_pattern(r"\{\{ *(?!(?:true|false|none|not|if|else|in|is|and|or)\b)([a-z_]+(?:\.[a-z_]+)*) *\}\}")


@dataclass(frozen=True, slots=True)
class InterpolatedText:
    """A parsed text with its compiled expressions."""

    steps: tuple[Step, ...]
    whole: Evaluate | None
    """The compiled expression, if the text is one expression and nothing else. Its value need not be text."""
    test: Evaluate | None
    """`whole` compiled as a condition, in which a missing optional name is None."""
    has_words: bool
    """Whether it has words of its own, and so needs translating."""
    paths: frozenset[str]
    """The longest chains of names that it reads, such as `values.goal`."""
    keys: frozenset[str]
    """Names that it may read as fields of something other than a plain chain: `(a | first).cost`, `map('cost')`."""
    indexed: frozenset[str]
    """The chains whose key is itself a chain of names, as `item` is in `item[each]`."""
    literal: str
    """The text outside its expressions, with a space for each."""
    is_choice: bool
    """Whether `whole` chooses between values, so that it may give words at one time and a list at another."""

    def run(self, scope: Scope) -> Iterator[tuple[Any, Scope]]:
        """Yields each output value with its scope. The caller opens the budget's task."""
        try:
            for step in self.steps:
                scope = yield from step(scope)
        except EVALUATION_ERRORS as error:
            raise to_refusal(error) from None

    def fill(self, scope: Scope, printing: bool) -> str:
        """Returns the text with its expressions evaluated, and their values translated if `printing` is set."""
        if not scope.budget.active:
            with scope.budget.task():
                return self.fill(scope, printing)
        if self.whole:
            return printed_text(self.value(scope), printing)
        parts, length = [], 0
        for value, _ in self.run(scope):
            parts.append(printed_text(value, printing))
            length += len(parts[-1])
            if length > MAX_EXPRESSION_LENGTH:
                scope.budget.charge(len(parts[-1]))
        return check_length("".join(parts))

    def value(self, scope: Scope, lenient: bool = False) -> Any:
        """Returns the value of a single expression, or else the filled text.

        With `lenient`, a missing optional name gives None.
        """
        if not scope.budget.active:
            with scope.budget.task():
                return self.value(scope, lenient)
        evaluate = self.test if lenient else self.whole
        if evaluate is None:
            return self.fill(scope, False)
        try:
            return evaluate(scope)
        except EVALUATION_ERRORS as error:
            raise to_refusal(error) from None


def printed_text(value: Any, printing: bool) -> str:
    """Converts a value to text as `to_text` does, and turns Python's evaluation errors into `Refusal`."""
    try:
        return to_text(value, printing)
    except EVALUATION_ERRORS as error:
        raise to_refusal(error) from None


def has_expressions(text: str, statements: bool = False) -> bool:
    return "{{" in text or (statements and "{%" in text)


def has_words(text: str, statements: bool = False) -> bool:
    """Returns whether the text has words to translate, besides icons and the values of expressions."""
    if "{" in text and has_expressions(text, statements):
        return parse(text, statements).has_words
    return _has_letters(text)


def _has_letters(text: str) -> bool:
    """Whether the text has a letter outside the names of icons."""
    return text[:1].isalpha() or bool(_LETTER.search(ICON.sub("", text) if ":" in text else text))


@lru_cache(maxsize=8192)
def parse(text: str, statements: bool = False) -> InterpolatedText:
    """Parses a text. `{% … %}` is ordinary text unless `statements` is set, as it is for a booklet."""
    try:
        return _compile_text(_parse_jinja(text) if statements and "{%" in text else [nodes.Output(list(_pieces(text)))])
    except RecursionError:
        raise Refusal("this expression is nested too deeply; simplify it", "limit") from None


def parse_expression(text: str) -> InterpolatedText:
    """Parses an expression whose braces are optional, as in a rule or a condition."""
    return parse(text.strip() if "{{" in text else f"{{{{ {text} }}}}")


@cache
def _environment() -> Environment:
    return Environment(keep_trailing_newline=True)


def _parse_jinja(source: str) -> list[nodes.Node]:
    try:
        return _environment().parse(source).body
    except TemplateSyntaxError as error:
        if (corrected := _BRACED.sub(_straighten_quotes, source)) != source:
            return _parse_jinja(corrected)
        raise _syntax_error(source, error) from None
    except (ValueError, SyntaxError) as error:
        raise BadSyntax(f"`{source[:80]}` cannot be read: {error}", 1) from None


def _straighten_quotes(braced: re.Match[str]) -> str:
    """Replaces the curly quotes that a spreadsheet or a phone puts around arguments, such as `plural`'s words."""
    return _QUOTED.sub(lambda word: word[0] if word[1] + word[3] in ("''", '""') else repr(word[2]), braced[0])


def _syntax_error(source: str, error: TemplateSyntaxError) -> "BadSyntax":
    """Explains a syntax error. Jinja gives the cause only as text, so its message is matched."""
    reason = error.message or ""
    if "end of template" in reason and (opened := _find_unclosed_tag(source)):
        message = f"`{opened[0][:80]}` is never closed; add `{{% end{opened[1]} %}}`"
        return BadSyntax(message, source.count("\n", 0, opened.start()) + 1)
    line = source.split("\n")[min(error.lineno, source.count("\n") + 1) - 1].strip()
    if inner := re.search(r"needs to be closed is '(\w+)'", reason):
        reason = f"the `{inner[1]}` before it is still open; close that with `{{% end{inner[1]} %}}`"
    elif reason.endswith("got '='"):
        reason = "to compare, write `==`"
    elif re.search("unexpected char '[&!]", reason) or "||" in line:
        reason = "write `and`, `or` and `not` as words"
    elif word := re.fullmatch(r"expected token 'end of (?:print statement|statement block)', got '(\w+)'", reason):
        reason = f"`{word[1]}` was not expected; in a field's name, write `_` in place of a space; put a text in quotes"
    elif "got 'end of" in reason:
        reason = "the expression ends too early; complete it"
    elif bracket := re.search(r"unexpected '.', expected '(.)'", reason):
        reason = f"a bracket is not closed; add `{bracket[1]}`"
    return BadSyntax(f"`{line[:80]}` cannot be read: {reason}", error.lineno)


def _find_unclosed_tag(source: str) -> re.Match[str] | None:
    """Finds the innermost `for` or `if` tag that is not closed."""
    open_tags: list[re.Match[str]] = []
    for tag in re.finditer(r"\{%[-+]?\s*(for|if|end)(?:(?!%\}|\{%).)*%\}", source, re.DOTALL):
        open_tags = open_tags[:-1] if tag[1] == "end" else [*open_tags, tag]
    return open_tags[-1] if open_tags else None


class BadSyntax(Refusal):
    """Raised for an expression or for Markdown that cannot be parsed, with its line in the text."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message, "bad-expression")
        self.line = line


def split(text: str) -> Iterator[tuple[str, bool]]:
    """Yields the pieces of a text, each with whether it is an expression. An expression keeps its braces."""
    offset = 0
    while (start := text.find("{{", offset)) >= 0:
        end = _expression_end(text, start)
        if start > offset:
            yield text[offset:start], False
        yield text[start:end], True
        offset = end
    if offset < len(text):
        yield text[offset:], False


_TOKEN = lazy_pattern(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]""", re.DOTALL)


def _expression_end(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start + 2, start + MAX_EXPRESSION_LENGTH):
        if depth == 0 and text.startswith("}}", token.start()):
            return token.start() + 2
        depth += {"{": 1, "}": -1}.get(token[0], 0)
    end = text.find("}}", start + MAX_EXPRESSION_LENGTH - 1)
    if end > 0 and "{{" not in text[start + 2 : end]:
        length = f"has {end + 2 - start:,} characters, over the limit of {MAX_EXPRESSION_LENGTH:,}"
        raise Refusal(f"this expression {length}; move parts of it to `values`, or to a template's `let`", "limit")
    raise BadSyntax(f"`{text[start : start + 40]}` is never closed; end it with `}}}}`, or check its quotes", 1)


def expression_trees(text: str) -> list[nodes.Node]:
    """Returns the syntax tree of each `{{ … }}` in a text."""
    return [node for node in _pieces(text) if not isinstance(node, nodes.TemplateData)]


def _pieces(text: str) -> Iterator[nodes.Node]:
    for piece, is_expression in split(text):
        yield _expression(piece) if is_expression else nodes.TemplateData(piece)


@lru_cache(maxsize=8192)
def _expression(source: str) -> nodes.Node:
    if chain := _CHAIN.fullmatch(source):  # A plain dotted name is the most common case, and needs no parser.
        name, *keys = chain[1].split(".")
        node: nodes.Expr = nodes.Name(name, "load")
        for key in keys:
            node = nodes.Getattr(node, key, "load")
        return node
    # A translator's editor may put a no-break space beside a brace. Inside a string, it is kept.
    source = re.sub(r"""('[^']*'|"[^"]*")|\u00a0""", lambda match: match[1] or " ", source)
    return next(_parse_jinja(source)[0].iter_child_nodes())


def _keep_icon_names(parts: list[nodes.Expr]) -> None:
    """Keeps a value untranslated where it names an icon, as in `:{{ item.suit }}:`."""
    literals = [each.data if isinstance(each, nodes.TemplateData) else "" for each in parts]
    for index in range(1, len(parts) - 1):
        before, after = literals[index - 1][-44:], literals[index + 1][:44]
        if any(each.start() < len(before) < each.end() for each in ICON.finditer(f"{before}x{after}")):
            parts[index] = nodes.Filter(parts[index], "source", [], [], None, None)


def _compile_text(body: list[nodes.Node]) -> InterpolatedText:
    texts = [text for each in body for text in _outputs(each)]
    for text in texts:
        _keep_icon_names(text.nodes)
    output = [node for text in texts for node in text.nodes]
    simple = len(body) == 1 and isinstance(body[0], nodes.Output)
    non_blank = [node for node in output if not (isinstance(node, nodes.TemplateData) and node.data.isspace())]
    only_expression = (
        non_blank[0] if simple and len(non_blank) == 1 and not isinstance(non_blank[0], nodes.TemplateData) else None
    )
    paths: set[str] = set()
    keys: set[str] = set()
    indexed: set[str] = set()
    for each in body:
        _collect_names(each, paths, keys, indexed)
    whole = compile_node(only_expression) if only_expression else None
    return InterpolatedText(
        (output_step([whole]),) if whole else compile_statements(body),
        whole,
        whole and allow_optional(whole),
        any(map(_has_words, output)),
        frozenset(paths - FUNCTIONS.keys()),
        frozenset(keys),
        frozenset(indexed),
        "".join(node.data if isinstance(node, nodes.TemplateData) else " " for node in output),
        isinstance(only_expression, nodes.CondExpr | nodes.Or)
        or (isinstance(only_expression, nodes.Filter) and only_expression.name == "default"),
    )


def _outputs(node: nodes.Node) -> Iterable[nodes.Output]:
    return [node] if isinstance(node, nodes.Output) else node.find_all(nodes.Output)


def _has_words(node: nodes.Node | None) -> bool:
    """Returns whether the expression can print words that are written in it."""
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str() as text):
            return _has_letters(text)
        case nodes.CondExpr():
            return _has_words(node.expr1) or _has_words(node.expr2)
        case nodes.Concat() | nodes.Add() | nodes.Or() | nodes.And():
            return any(map(_has_words, node.iter_child_nodes()))
        case nodes.Filter(name="plural" | "counted" | "form" | "default" | "join" | "replace"):
            return any(map(_has_words, (node.node, *node.args)))
        case nodes.Filter(name="upper" | "lower" | "capitalize" | "title" | "trim"):
            return _has_words(node.node)
        case nodes.Getitem(node=nodes.List(items=items)):
            return any(map(_has_words, items))
        case nodes.Getitem(node=nodes.Dict(items=pairs)):
            return any(_has_words(pair.value) for pair in pairs)
    return False


def _collect_names(node: nodes.Node, paths: set[str], keys: set[str], indexed: set[str]) -> None:
    """Adds the dotted paths and the possible field names that a node reads, and the paths that another indexes."""
    if path := path_of(node):
        paths.add(path)
        return
    if isinstance(node, nodes.Getattr):
        keys.add(node.attr)
    elif isinstance(node, nodes.Const) and isinstance(node.value, str):
        keys.update(node.value.split("."))
    elif isinstance(node, nodes.Getitem) and path_of(node.arg):
        indexed.add(path_of(node.node))
    for child in node.iter_child_nodes():
        _collect_names(child, paths, keys, indexed)
