"""Encodes faces as PDF operators, and collects the fonts, drawings and images that they refer to by name.

Names are derived from content, so faces that were encoded in different processes can go into one file.
"""

import os
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import groupby
from operator import attrgetter, itemgetter, or_
from pathlib import Path
from typing import assert_never

from pnpress.graphics.colour import WHITE
from pnpress.graphics.display_list import Drawing, Face, GlyphRun, Group, Node, Picture, Pixels, Shape
from pnpress.graphics.extent import extent
from pnpress.graphics.geometry import IDENTITY, Box, rectangle
from pnpress.graphics.glyphs import FontFace
from pnpress.graphics.silhouette import letter_shapes
from pnpress.project.sizes import MM_PER_POINT
from pnpress.render.glyphs import GlyphEncoder
from pnpress.render.operators import encode_colour, encode_numbers, encode_path
from pnpress.render.painting import BLEND_PREFIX, PaintEncoder
from pnpress.render.right_to_left import copies_as_typed, plain_words
from pnpress.render.streams import ContentStream, EncodedFace, FormXObject, ImageXObject, ResourcePool, StreamBuilder

_MAX_CACHED_GROUPS = 4096
_INVISIBLE_TEXT = b"3 Tr "
_TEXT_STYLE = itemgetter(0, 1, 2)
"""A run's font, size and colour."""
_IS_RIGHT_TO_LEFT = attrgetter("font.right_to_left")
_TEXT_MATRIX = b"%.6f 0 0 -%.6f" % (MM_PER_POINT, MM_PER_POINT)
"""Text is set in points, so that a PDF reader reports its true size."""


class FaceEncoder:
    """Encodes display-list nodes as PDF operators, and adds the resources that they need to `pool`."""

    def __init__(self, spool_folder: Path | None = None, memory: int = 0) -> None:
        """With a `spool_folder`, image data beyond `memory` bytes is kept in files there."""
        self.pool, self._spool_folder = ResourcePool(), spool_folder
        self._paint = PaintEncoder(self.pool)
        self._memory_left = memory
        self._taken: set[str] = set()
        self._taken_glyph_text: dict[tuple[str, int], str] = {}
        self._glyph_encoders: dict[FontFace, GlyphEncoder] = {}
        self._group_cache: dict[Group, ContentStream] = {}
        self._interned_names: dict[frozenset[str], frozenset[str]] = {}

    def take_new_resources(self) -> ResourcePool:
        """The pool, without what an earlier call returned, except its fonts."""
        pool, taken = self.pool, self._taken
        forms = {name: each for name, each in pool.forms.items() if name not in taken}
        images = {name: each for name, each in pool.images.items() if name not in taken}
        dictionaries = {name: each for name, each in pool.dictionaries.items() if name not in taken}
        taken.update(forms, images, dictionaries)
        glyph_text = {} if pool.glyph_text == self._taken_glyph_text else dict(pool.glyph_text)
        self._taken_glyph_text |= glyph_text
        return ResourcePool(pool.fonts, forms, images, dictionaries, glyph_text)

    def encode(self, face: Face) -> EncodedFace:
        stream = self.encode_nodes(face.nodes)
        if self._paint.has_blended and any(name.startswith(BLEND_PREFIX) for name in stream.resource_names):
            # PDF readers disagree on how a colour blends with bare paper, so the paper is painted.
            paper = Shape(rectangle(Box(0, 0, *face.size).grown(face.bleed)), WHITE)
            stream = stream._replace(operators=self.encode_nodes([paper]).operators + stream.operators)
        return EncodedFace(face.size, face.bleed, face.outline, stream, face.dieline)

    def encode_nodes(self, nodes: Iterable[Node]) -> ContentStream:
        builder = StreamBuilder()
        self._draw(nodes, builder)
        resource_names = frozenset(builder.resource_names)
        return ContentStream(
            b"".join(builder.parts),
            self._interned_names.setdefault(resource_names, resource_names),
            tuple(builder.glyphs.items()),
        )

    def _draw(self, nodes: Iterable[Node], builder: StreamBuilder) -> None:
        """Encodes the nodes in order. Consecutive glyph runs share one text object."""
        runs: list[GlyphRun] = []
        for node in nodes:
            if type(node) is GlyphRun:
                if node.font.font_face.is_colour and node.colour.alpha:
                    self._draw([*runs, *in_font_colours(node)], builder)
                    runs = []
                else:
                    runs.append(node)
                continue
            if runs:
                self._text(runs, builder)
                runs = []
            if type(node) is Group:
                if node.reused:
                    builder.add(self._group_cache.get(node) or self._encode_reused(node))
                else:
                    self._group(node, builder)
            elif type(node) is Shape:
                self._paint.shape(node, builder)
            elif type(node) is Drawing:
                self._drawing(node, builder)
            elif type(node) is Picture:
                self._picture(node, builder)
            else:
                assert_never(node)
        if runs:
            self._text(runs, builder)

    def _encode_reused(self, group: Group) -> ContentStream:
        if len(self._group_cache) > _MAX_CACHED_GROUPS:
            self._group_cache.clear()
        stream = self._group_cache[group] = self.encode_nodes([replace(group, reused=False)])
        return stream

    def _group(self, group: Group, builder: StreamBuilder) -> None:
        if group.matrix is IDENTITY and group.clip is None and not group.is_composited:
            self._draw(group.nodes, builder)
            return
        builder.parts.append(b"q\n" if group.matrix is IDENTITY else b"q %b cm\n" % encode_numbers(group.matrix))
        if group.clip is not None:
            builder.parts.append((encode_path(group.clip) or b"0 0 0 0 re") + b" W n\n")
        self._composite(group, builder) if group.is_composited else self._draw(group.nodes, builder)
        builder.parts.append(b"Q\n")

    def _composite(self, group: Group, builder: StreamBuilder) -> None:
        """Draws a group's nodes as one picture, with its opacity, blend mode and mask."""
        if not group.opacity or (area := extent(group.nodes)) is None:
            return
        paint = self._paint
        if group.mask:
            builder.parts.append(paint.mask(self.encode_nodes(group.mask.nodes), group.mask.mode, area, builder))
        builder.parts += (paint.opacity(group.opacity, group.opacity, builder), paint.blend(group.blend, builder))
        paint.draw_form(self.encode_nodes(group.nodes), area, builder)

    def _drawing(self, drawing: Drawing, builder: StreamBuilder) -> None:
        name = "D" + drawing.key[:12]
        if name not in self.pool.forms:
            stream = self.encode_nodes(drawing.nodes)
            self.pool.forms[name] = FormXObject(
                drawing.bounds, stream._replace(operators=zlib.compress(stream.operators))
            )
        builder.resource_names.add(name)
        builder.parts.append(b"/%b Do\n" % name.encode())

    def _picture(self, picture: Picture, builder: StreamBuilder) -> None:
        name, box = "P" + picture.pixels.key[:12], picture.box
        if name not in self.pool.images:
            self.pool.images[name] = self._image_object(name, picture.pixels)
        builder.resource_names.add(name)
        matrix = encode_numbers((box.width, 0, 0, -box.height, box.x, box.bottom))
        builder.parts.append(b"q %b cm /%b Do Q\n" % (matrix, name.encode()))

    def _image_object(self, name: str, pixels: Pixels) -> ImageXObject:
        def store(part: str, data: bytes) -> bytes | Path:
            self._memory_left -= len(data)
            if self._spool_folder is None or self._memory_left >= 0:
                return data
            file = self._spool_folder / f"{name}-{part}-{os.getpid()}"  # Two processes may write one image at once.
            file.write_bytes(data)
            return file

        alpha = store("alpha", pixels.alpha) if pixels.alpha else None
        space = "CMYK" if pixels.encoding == "cmyk" else "Gray" if pixels.grey else "RGB"
        return ImageXObject(
            pixels.width, pixels.height, pixels.encoding == "jpeg", f"/Device{space}", store("data", pixels.data), alpha
        )

    def _text(self, runs: list[GlyphRun], builder: StreamBuilder) -> None:
        if not any(map(_IS_RIGHT_TO_LEFT, runs)):
            self._text_object(runs, builder)
            return
        are_plain = [not run.font.right_to_left or copies_as_typed(run) for run in runs]
        # All shapes come first, because some PDF readers end a line of text at each drawing.
        for run, is_plain in zip(runs, are_plain, strict=True):
            if not is_plain and run.colour.alpha:
                self._draw(letter_shapes(run, run.colour), builder)
        for run, is_plain in zip(runs, are_plain, strict=True):
            self._text_object([run], builder) if is_plain else self._invisible_plain_text(run, builder)

    def _text_object(self, runs: list[GlyphRun], builder: StreamBuilder) -> None:
        parts = builder.parts
        parts.append(b"BT ")
        for (font, size, colour), same_style in groupby(runs, _TEXT_STYLE):
            glyph_encoder, points = self._glyph_encoder(font.font_face), size / MM_PER_POINT
            set_opacity = b""
            if colour.alpha < 1:
                set_opacity = self._paint.opacity(colour.alpha, 1, builder) if colour.alpha else _INVISIBLE_TEXT
            elif colour.inks:
                set_opacity = self._paint.overprint(colour, builder)
            space, used = glyph_encoder[font.space] if font.space else b"", [font.space] if font.space else []
            parts.append(b"%b/%b %.2f Tf " % (encode_colour(colour), glyph_encoder.name.encode(), points))
            for _, _, _, x, y, words, spread in same_style:
                between = space + b")%.1f(" % (-1000 * spread / size) if spread else space
                text = b"%b %.2f %.2f Tm[(%b)]TJ\n" % (
                    _TEXT_MATRIX,
                    x,
                    y,
                    glyph_encoder.encode_line(words, between, points),
                )
                parts.append(b"ET q %bBT %bET Q BT " % (set_opacity, text) if set_opacity else text)
                used += words
            known = builder.glyphs.get(glyph_encoder.name, 0)
            builder.glyphs[glyph_encoder.name] = reduce(or_, map(glyph_encoder.glyph_masks.__getitem__, used), known)
            glyph_encoder.limit_cache()
        parts.append(b"ET\n")

    def _invisible_plain_text(self, run: GlyphRun, builder: StreamBuilder) -> None:
        glyph_encoder, words = self._glyph_encoder(run.font.font_face), list(plain_words(run))
        text = b"".join(b"%.1f Tz[(%b)]TJ " % (100 * factor, glyph_encoder[word]) for word, factor in words)
        font = b"/%b %.2f Tf" % (glyph_encoder.name.encode(), run.size / MM_PER_POINT)
        place = b"%b %.2f %.2f Tm" % (_TEXT_MATRIX, run.x, run.y)
        builder.parts.append(b"q %bBT %b %b %bET Q\n" % (_INVISIBLE_TEXT, font, place, text))
        masks = (glyph_encoder.glyph_masks[word] for word, _ in words)
        builder.glyphs[glyph_encoder.name] = reduce(or_, masks, builder.glyphs.get(glyph_encoder.name, 0))
        glyph_encoder.limit_cache()

    def _glyph_encoder(self, font_face: FontFace) -> GlyphEncoder:
        if font_face not in self._glyph_encoders:
            self._glyph_encoders[font_face] = glyph_encoder = GlyphEncoder(font_face, self.pool.glyph_text)
            self.pool.fonts[glyph_encoder.name] = font_face.file
        return self._glyph_encoders[font_face]


def in_font_colours(run: GlyphRun) -> list[Node]:
    """A run in a colour font as drawings, with an invisible run that can be searched."""
    from pnpress.images.colour_glyphs import colour_glyph_nodes

    return [*colour_glyph_nodes(run), run._replace(colour=run.colour._replace(alpha=0.0))]
