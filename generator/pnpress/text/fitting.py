"""Lays out shaped text at a given width or shrinks it to fit a box, and turns the lines into display-list nodes."""

import math
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from pnpress.graphics.display_list import GlyphRun, Node
from pnpress.graphics.geometry import Box
from pnpress.problems import Refusal
from pnpress.project.sizes import MM_PER_POINT
from pnpress.text.chunks import Chunk
from pnpress.text.line_breaking import EPSILON, Paragraph, TextLine
from pnpress.text.line_room import NO_ROOM, LineRoom
from pnpress.text.mixed_lines import PlaceIcon, mixed_line_nodes
from pnpress.text.reordered_lines import reordered_line_nodes
from pnpress.text.shaping import Shaper
from pnpress.text.style import Style

_WORD = itemgetter(Chunk._fields.index("word"))
SIZE_STEP = 0.25
_MOST_CENTRED_LINES = 4
"""With `align: auto`, a longer text is aligned at the start."""
TOLERANCE = 0.02
"""How far text may exceed its box, in mm, so that a box exactly as tall as its lines holds them."""
_MAX_UNUSED = dict.fromkeys(("start", "end", "left", "right", "auto"), 0.13) | {"justify": 0.04, "center": 0.0}
"""By alignment: the fraction of a line that may stay empty before a word is hyphenated to fill it."""
ALIGN_FACTORS = {"center": 0.5, "right": 1.0, "middle": 0.5, "bottom": 1.0}
_X_FACTORS = (ALIGN_FACTORS | {"end": 1.0}, ALIGN_FACTORS | dict.fromkeys(("start", "auto", "justify"), 1.0))
"""For left-to-right text, and for right-to-left text."""
_ASCENT, _DESCENT = 1.05, 0.2


class TextOverflow(Refusal):
    """Text that does not fit its box, even at the smallest size of its style."""

    def __init__(self, size: float, details: str) -> None:
        self.size, self.details = size, details
        super().__init__(self.describe("the text"), "overflow")

    def describe(self, subject: str) -> str:
        """The message, with `subject` as the name of the text."""
        return f"{subject} does not fit even at {self.size:.3g} pt: {self.details}"


class ShapedText(NamedTuple):
    """Text that is shaped and ready to break into lines at any size."""

    shaper: Shaper
    style: Style
    paragraphs: list[Paragraph]
    span_styles: str = ""
    """The styles of its spans, written out for the fingerprint."""
    right_to_left: bool = False
    """Whether its lines start on the right."""
    has_levels: bool = False
    """Whether its lines must be reordered before they are drawn."""
    room: LineRoom = NO_ROOM

    @property
    def x_factor(self) -> float:
        """How much of a line's unused room is on its left."""
        return _X_FACTORS[self.right_to_left].get(self.style.align, 0.0)


class TextLayout(NamedTuple):
    """Text broken into lines at one font size. Lengths are in mm."""

    shaped: ShapedText
    size: float
    """In points."""
    lines: list[tuple[float, TextLine]]
    """Each line, with the y of its top."""
    width: float
    height: float
    line_height: float
    baseline: float
    """The distance from a line's top to its baseline, chosen so that capitals are centred in the line."""

    def fits(self, width: float, height: float) -> bool:
        """Whether it fits a box of this size."""
        return self.height <= height + TOLERANCE and self.width <= width + 2 * TOLERANCE

    def ink(self, lines: Box) -> Box:
        """The area that the letters cover, given the box of the lines."""
        em = self.size * MM_PER_POINT
        first, last = (self.lines[0][1].scale, self.lines[-1][1].scale) if self.lines else (1.0, 1.0)
        _, above, below = self.shaped.room
        top = (
            lines.y + (self.baseline - em * max(self.shaped.shaper.font.font_face.cap_height * _ASCENT, above)) * first
        )
        bottom = lines.bottom - (self.line_height - self.baseline - em * max(_DESCENT, below)) * last
        return Box(lines.x, top, lines.width, bottom - top)


def break_lines(shaped: ShapedText, size: float, width: float, split_words: bool | None = None) -> TextLayout:
    """Breaks the text into lines at this font size and width.

    By default, centred text splits only words that are wider than a line. `split_words` overrides the default.
    """
    style = shaped.style
    em = size * MM_PER_POINT
    width_in_ems, line_height = (width + TOLERANCE) / em if style.wrap else math.inf, em * style.leading
    lines: list[tuple[float, TextLine]] = []
    top = widest = 0.0
    gap = em * shaped.room.gap
    for paragraph in shaped.paragraphs:
        if not paragraph.chunks:
            top += line_height * style.paragraph_gap
            continue
        too_wide = paragraph.widest > width_in_ems
        if style.wrap and (
            (too_wide or (style.hyphenate and style.align != "center")) if split_words is None else split_words
        ):
            paragraph_lines = paragraph.break_with_hyphens(
                width_in_ems, shaped.shaper, style.hyphenate, width_in_ems * _MAX_UNUSED[style.align]
            )
        else:
            paragraph_lines = paragraph.break_at_spaces(width_in_ems, style.align == "center")
        if paragraph.scaled or paragraph.indent:
            paragraph_lines = paragraph.with_indent_and_scale(paragraph_lines)
        for line in paragraph_lines:
            lines.append((top, line))
            top += line_height * line.scale + gap
            if line.width > widest:
                widest = line.width
    if lines:
        top -= gap
    if style.align == "auto" and len(lines) <= _MOST_CENTRED_LINES and not any(line.indent for _, line in lines):
        centred = break_lines(shaped._replace(style=style._replace(align="center")), size, width, False)
        if centred.fits(width, top):
            return centred
    return TextLayout(
        shaped,
        size,
        lines,
        widest * em,
        top,
        line_height,
        (line_height + em * shaped.shaper.font.font_face.cap_height) / 2,
    )


def fit_text(shaped: ShapedText, width: float, height: float) -> TextLayout:
    """Lays out the text at the largest size that fits, in steps of a quarter point.

    Centred text splits words only if nothing else fits. Raises `TextOverflow` if the smallest size does not fit.
    """
    style = shaped.style
    steps = math.ceil((style.size - style.min_size) / SIZE_STEP - EPSILON)
    for split_words in (True, False) if style.hyphenate and style.wrap and style.align != "center" else (False, True):
        size = _largest_size(
            partial(_fits_with_split_words if split_words else _fits_with_whole_words, shaped, width, height),
            style,
            steps,
        )
        if size:
            return break_lines(shaped, size, width, split_words)
    raise overflow_error(break_lines(shaped, style.min_size, width, True), width, height)


def _fits_with_whole_words(shaped: ShapedText, width: float, height: float, size: float) -> bool:
    style, em = shaped.style, size * MM_PER_POINT
    width_in_ems, lines = (width + TOLERANCE) / em, 0.0
    for paragraph in shaped.paragraphs:
        count = len(paragraph.breaks(width_in_ems))
        if paragraph.widest > width_in_ems or (count > 1 and not style.wrap):
            return False
        if paragraph.scaled or shaped.room.gap:
            return break_lines(shaped, size, width, False).fits(width, height)
        lines += count or style.paragraph_gap
    return lines * em * style.leading <= height + TOLERANCE


def _fits_with_split_words(shaped: ShapedText, width: float, height: float, size: float) -> bool:
    return break_lines(shaped, size, width, True).fits(width, height)


def _largest_size(fits: Callable[[float], bool], style: Style, last_step: int) -> float | None:
    """Finds the largest size that fits by binary search. The minimum size is `last_step` steps below the maximum."""
    if fits(style.size):
        return style.size
    if not last_step or not fits(style.min_size):
        return None
    too_large = 0
    while last_step - too_large > 1:
        middle = (last_step + too_large) // 2
        too_large, last_step = (too_large, middle) if fits(style.size - middle * SIZE_STEP) else (middle, last_step)
    return max(style.min_size, style.size - last_step * SIZE_STEP)


def overflow_error(layout: TextLayout, width: float, height: float) -> TextOverflow:
    """An error that says by how much the text is too wide or too tall."""
    if layout.width > width + 2 * TOLERANCE:
        widest = max((line for _, line in layout.lines), key=lambda line: line.width)
        words = " ".join(map(_text_of, widest.chunks))
        shown = words if len(words) <= 40 else words[:39] + "…"
        details = f"`{shown}` is {max(0.1, layout.width - width):.1f} mm too wide for its {width:.1f} mm"
        return TextOverflow(layout.size, f"{details}; shorten it")
    extra_lines = [line for top, line in layout.lines if top + layout.line_height * line.scale > height + TOLERANCE]
    extra_characters = sum(len(_text_of(chunk)) + 1 for line in extra_lines for chunk in line.chunks)
    excess = max(0.1, layout.height - height)
    details = f"it is {excess:.1f} mm too tall, by {len(extra_lines)} of its {len(layout.lines)} lines"
    return TextOverflow(layout.size, f"{details}; cut about {extra_characters} characters")


def _text_of(chunk: Chunk) -> str:
    return "".join(f":{span.text}:" if span.icon else span.text for span in chunk.spans)


def text_bounds(layout: TextLayout, box: Box) -> Box:
    """The box that the lines occupy after alignment inside `box`."""
    style = layout.shaped.style
    width = box.width if style.align == "justify" and len(layout.lines) > 1 else layout.width
    x_factor = layout.shaped.x_factor
    y_factor = ALIGN_FACTORS.get(style.valign, 0.0)
    x, y = box.x + (box.width - width) * x_factor, box.y + (box.height - layout.height) * y_factor
    return Box(x, y, width, layout.height)


def text_nodes(layout: TextLayout, lines: list[tuple[float, TextLine]], box: Box, icon: PlaceIcon) -> list[Node]:
    """Draws these lines, aligned horizontally in `box`, with the top of the layout at the top of the box."""
    shaper, style, _, _, right_to_left, has_levels, _ = layout.shaped
    em, baseline = layout.size * MM_PER_POINT, box.y + layout.baseline
    x_factor = layout.shaped.x_factor
    line_nodes = reordered_line_nodes if has_levels else mixed_line_nodes
    nodes: list[Node] = []
    for top, line in lines:
        unused, spread = box.width - line.width * em, 0.0
        if style.align == "justify" and not line.last and (gaps := sum(bool(chunk.gap) for chunk in line.chunks[:-1])):
            spread, unused = unused / gaps, 0.0
        x, y = box.x + unused * x_factor, baseline + top + layout.baseline * (line.scale - 1)
        if line.indent:  # The items of a list line up at the start, however the text is aligned.
            x = box.x + (box.width - layout.width) * x_factor
            if right_to_left:
                text_start = x + layout.width - line.indent * em
                x = box.x if spread else x + layout.width - line.width * em
            else:
                text_start = x = x + line.indent * em
            if marker := line.marker:
                left = text_start + (marker.gap if right_to_left else -(marker.width + marker.gap)) * em
                nodes += line_nodes([marker], shaper, style, em, left, y, 0.0, icon)
        words = list(map(_WORD, line.chunks))
        if all(words):
            nodes.append(GlyphRun(shaper.font, em, style.colour, x, y, words, spread))
        else:
            nodes += line_nodes(line.chunks, shaper, style, em, x, y, spread, icon)
    return nodes
