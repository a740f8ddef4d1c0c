"""Encodes shaped words for the PDF operator `TJ`, so that the text can be searched and copied."""

import re

from pnpress.graphics.glyphs import FontFace, Glyph, Word
from pnpress.render.operators import encode_string

_MAX_CACHED_WORDS = 60_000
_ESCAPES = {ord("("): "\\(", ord(")"): "\\)", ord("\\"): "\\\\", ord("\r"): "\\r", ord("\n"): "\\n"}


class GlyphEncoder(dict[Word, bytes]):
    """A cache from each word of one font to its bytes, which go between `[(` and `)]TJ`."""

    def __init__(self, font_face: FontFace, glyph_text: dict[tuple[str, int], str]) -> None:
        """The text that each encoded glyph stands for is added to `glyph_text`."""
        self.font_face, self.glyph_text = font_face, glyph_text
        self.name = "F" + font_face.digest[:6]
        self.glyph_masks: dict[Word, int] = {}
        """For each word, a bit mask of its glyph ids."""
        self._has_syllables = font_face.has("क") or font_face.has("ก")
        self._complex_words: set[Word] = set()
        self._glyphs: dict[Glyph, bytes] = {}

    def __missing__(self, word: Word) -> bytes:
        known, mask, parts = self._glyphs, 0, []
        for glyph in word.glyphs:
            parts.append(known.get(glyph) or self._encode_glyph(glyph))
            mask |= 1 << glyph.id
            if glyph.y or not glyph.text:
                self._complex_words.add(word)
        self[word] = encoded = b"".join(parts)
        self.glyph_masks[word] = mask
        return encoded

    def encode_line(self, words: list[Word], space: bytes, points: float) -> bytes:
        """Encodes the words with `space` between them, for a font size of `points`."""
        encoded = space.join(map(self.__getitem__, words))
        if not self._complex_words or self._complex_words.isdisjoint(words):
            return encoded
        return space.join(
            self._encode_complex_word(word, points) if word in self._complex_words else self[word] for word in words
        )

    def limit_cache(self) -> None:
        """Empties the cache if it has grown too large."""
        if len(self) > _MAX_CACHED_WORDS:
            for store in (self, self.glyph_masks, self._complex_words, self._glyphs):
                store.clear()

    def _encode_complex_word(self, word: Word, points: float) -> bytes:
        """Encodes a word with accents that are separate glyphs, which may be raised, and adds its text."""
        encoded = b"".join(
            b")]TJ %.3f Ts[(%b)]TJ 0 Ts[(" % (glyph.y * points, self._glyphs[glyph]) if glyph.y else self._glyphs[glyph]
            for glyph in word.glyphs
        )
        return b")]TJ /Span<</ActualText%b>>BDC[(%b)]TJ EMC[(" % (encode_string(word.text), encoded)

    def _encode_glyph(self, glyph: Glyph) -> bytes:
        encoded = glyph.id.to_bytes(2, "big").decode("latin-1").translate(_ESCAPES).encode("latin-1")
        before = round(-1000 * glyph.x)
        after = round(1000 * (self.font_face.advance(glyph.id) - glyph.advance)) - before
        self._glyphs[glyph] = (b")%d(" % before if before else b"") + encoded + (b")%d(" % after if after else b"")
        if text := (self._has_syllables and self._text_in_name(glyph.id)) or glyph.text:
            key = (self.name, glyph.id)
            self.glyph_text[key] = min(text, self.glyph_text.get(key, text))
        return self._glyphs[glyph]

    def _text_in_name(self, glyph: int) -> str:
        """The part of a syllable that a glyph draws, from its name, for PDF readers that ignore a word's own text."""
        name = re.match(r"uni((?:0[9A-E][0-9A-F]{2})+)(?:\.|$)", self.font_face.handle.get_glyph_name(glyph) or "")
        return bytes.fromhex(name[1]).decode("utf-16-be") if name else ""
