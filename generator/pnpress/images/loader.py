"""Loads a project's images, each once, and places them in boxes as display-list nodes."""

import hashlib
import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from pnpress.graphics.colour import BLACK, Colour, write_colour
from pnpress.graphics.display_list import Drawing, Group, Node, Picture, Pixels, Shape
from pnpress.graphics.geometry import Box, box_to_box, centred, fit_box, rectangle, scale_factor
from pnpress.images.low_ink import OutlinePen, has_background, to_line_art
from pnpress.images.preparing import PictureTask, Preparer, Survey
from pnpress.images.raster_file import RasterFile, read_raster_file
from pnpress.images.recolour import ColourSwaps, Recolouring, recolour
from pnpress.images.svg.reader import Svg, read_svg
from pnpress.images.svg.text import available_fonts
from pnpress.images.svg.tree import is_svg
from pnpress.problems import FatalRefusal, Refusal
from pnpress.project.files import Files, split_drawing
from pnpress.project.pictures.header import MAX_PIXELS, PictureHeader, read_header
from pnpress.project.pictures.measure import SAME_SIZE, needs_turning, place_on_card
from pnpress.project.reads import Reads, record, recording
from pnpress.project.sizes import MM_PER_INCH, Size

if TYPE_CHECKING:
    from pnpress.images.svg.sheet import SvgSheet

Fit = Literal["contain", "cover", "stretch"]
MIN_DPI = 150
MAX_RASTERISED_PIXELS = 40_000_000
"""The limit for a rasterised SVG: an A1 board at 225 dpi."""
_FINISHED_DPI = 600
"""A finished card has small text in it, so it keeps up to this resolution."""
_MAX_SPARE_RESOLUTION = 1.25
"""A JPEG that its decoder can give at up to this multiple of the size needed is not resized further."""
_PIXELS_PER_WORK = 200
_MAX_CACHED_BYTES = 32 * 2**20
"""The limit on the compressed raster images that are cached for later cards."""

Key = TypeVar("Key")
Value = TypeVar("Value")


ImageFile: TypeAlias = Svg | RasterFile
OpenedFiles: TypeAlias = dict[Path, tuple[RasterFile, Reads]]


class ImageLoader:
    """Loads and caches the images of one project. `dpi` is the resolution at which rasters are embedded."""

    def __init__(self, files: Files, dpi: float = 300, preparer: Preparer | None = None) -> None:
        self.files = files
        self.dpi = dpi
        self.preparer = preparer or Preparer()
        self.work = 0
        """The work of making pixels and recolouring drawings so far, in the units of `Budget`."""
        self._opened: dict[str, tuple[ImageFile, Reads]] = {}
        self._reads: dict[Path, Reads] = {}
        self._images: dict[Path, ImageFile | Refusal] = {}
        self._sheet_drawings: dict[str, Svg | Refusal] = {}
        self._sheets: dict[Path, SvgSheet | Refusal] = {}
        self._drawings: dict[tuple[object, ...], Drawing] = {}
        self._pixels: dict[str, Pixels | Refusal] = {}
        self._raster_bytes: dict[str, int] = {}
        self._total_raster_bytes = 0
        self._fonts = cache(partial(available_fonts, files))
        self._read = lru_cache(maxsize=1)(files.read)

    def __reduce__(self) -> tuple[type["ImageLoader"], tuple[Files, float, Preparer]]:
        return ImageLoader, (self.files, self.dpi, self.preparer)

    @property
    def is_survey(self) -> bool:
        """Whether the pictures that it places are only stand-ins."""
        return isinstance(self.preparer, Survey)

    def open(self, name: str) -> ImageFile:
        """Finds and reads an image file, or returns it from the cache."""
        if known := self._opened.get(name):
            record(known[1])
            return known[0]
        with recording() as reads:
            self._opened[name] = (image := self._open(name)), reads
        return image

    def _open(self, name: str) -> ImageFile:
        path = self.files.require(name, "picture")
        with recording(self._reads.setdefault(path, {})):
            if drawing := split_drawing(name)[1]:
                return self._open_drawing(name, path, drawing)
            if path not in self._images:
                self._read(path)  # Outside `_cached`, because these errors name the file already.
            return _cached(self._images, path, name, lambda: self._load(path))

    def raster_files(self) -> OpenedFiles:
        """Returns what another loader needs to use the raster files that this one has opened, without reading them."""
        return {path: (each, self._reads[path]) for path, each in self._images.items() if isinstance(each, RasterFile)}

    def add_raster_files(self, opened: OpenedFiles) -> None:
        for path, (image, reads) in opened.items():
            self._images[path], self._reads[path] = image, reads

    def place(
        self,
        name: str,
        box: Box,
        *,
        fit: Fit = "contain",
        focus: tuple[float, float] = (0.5, 0.5),
        colour: Colour | None = None,
        inks: ColourSwaps = (),
        line_art: tuple[float, Colour | None] | None = None,
        scale: float = 1,
    ) -> tuple[Node, tuple[str, ...]]:
        """Returns a node that draws the image in `box`, and any warnings.

        `scale` is the mm on paper for one unit of `box`. `colour` replaces an SVG's `currentColor`, and `inks` its
        other colours. `line_art` is the width in mm and the colour of the outlines, for low ink.
        """
        image = self.open(name)
        if not min(box.width, box.height, scale) > 1e-6:
            raise Refusal(f"there is no room for `{name}`; give its box a width and a height")
        target = box if fit == "stretch" else fit_box(image.aspect, box, fit == "cover", focus)
        inches = (target.width * scale / MM_PER_INCH, target.height * scale / MM_PER_INCH)
        node: Node
        if isinstance(image, RasterFile):
            node = Picture(self._raster_pixels(name, image, inches, line_art is not None), target)
            warnings = _low_resolution_warnings(image.size, inches)
        else:
            recolouring = Recolouring((colour or BLACK) if image.uses_current_colour else BLACK, tuple(inks))
            warnings = image.warnings
            if isinstance(image.content, tuple):
                matrix = box_to_box(image.bounds, target)
                # Two significant digits look exact, and let similar sizes share one drawing.
                pen = line_art and OutlinePen(float(f"{line_art[0] / scale / scale_factor(matrix):.2g}"), line_art[1])
                node = Group((self._drawing(image, image.content, recolouring, pen),), matrix)
            else:
                from pnpress.images.svg.rasterise import rasterise

                size = _pixel_size(image.aspect, inches, self.dpi, math.sqrt(MAX_RASTERISED_PIXELS * image.aspect))
                draw = partial(
                    rasterise, image.content, image.view, size, recolouring, image.fonts, line_art is not None
                )
                task = PictureTask(repr((image.digest, size, recolouring, not line_art)), size[0] * size[1], draw)
                node = Picture(self._new_pixels(name, task), target)
        if target.width > box.width + 1e-6 or target.height > box.height + 1e-6:
            node = Group((node,), clip=rectangle(box))
        return node, tuple(f"`{name}` {warning}" for warning in warnings)

    def has_background(self, name: str) -> bool:
        """Whether the image fills its rectangle, as a photo or a scene does and a cut-out or an icon does not."""
        image = self.open(name)
        if isinstance(image, Svg) and isinstance(image.content, tuple):
            return has_background(image.content, image.view)
        if isinstance(image, RasterFile) and not image.may_be_transparent:
            return True
        # The answer moves the picture, so a survey needs the true one too.
        loader = ImageLoader(self.files, self.dpi, Preparer(self.preparer.store)) if self.is_survey else self
        thumbnail, _ = loader.place(name, Box(0, 0, 2, 2))
        return isinstance(thumbnail, Picture) and not thumbnail.pixels.alpha

    def place_finished(
        self, name: str, box: Box, *, own_bleed: float | None, bleed: float, turn: int, sketch: bool, scale: float = 1
    ) -> tuple[Node, tuple[str, ...]]:
        """Returns a node that draws a finished card picture, whose cut is `box`, and any warnings.

        `own_bleed` is the mm that the picture includes, or None to work that out. It is extended to `bleed` mm past
        the cut. If its orientation is not the box's, it is turned a quarter: clockwise if `turn` is 1, or else -1.
        """
        from pnpress.images.bleed import inks_with_bleed, pixels_with_bleed

        image, card = self.open(name), Size(round(box.width * scale, 4), round(box.height * scale, 4))
        if not isinstance(image, RasterFile):
            raise Refusal(f"`{name}` is a drawing; save a finished card as PNG, JPEG or WebP", "bad-picture")
        if min(card) < 1:
            raise Refusal(f"there is no room for `{name}`; give its box a width and a height")
        header = PictureHeader(*image.size, read_header(self.files.unsaved.get(image.path, image.path)).dpi)
        card = card.turned() if (turned := needs_turning(header, card)) else card
        placement = place_on_card(header, card, own_bleed)
        inches = (header.width / placement.dpi, header.height / placement.dpi)
        dpi = min(placement.dpi, max(self.dpi, _FINISHED_DPI))
        width, height = (max(1, round(side * dpi)) for side in inches)
        # One pixel more than is needed, so that rounding leaves no white line at the edge of the bleed.
        across, down = (
            max(0, math.ceil(((side + 2 * bleed) / MM_PER_INCH * dpi - pixels) / 2) + 1)
            for side, pixels in zip(card, (width, height), strict=True)
        )
        if (width + 2 * across) * (height + 2 * down) > MAX_PIXELS:
            raise Refusal(f"`{name}` is over the limit of {MAX_PIXELS // 10**6} million pixels with its bleed", "limit")
        arguments = ((width, height), (across, down), dpi / MM_PER_INCH, sketch)
        task = image.task(self.files, pixels_with_bleed, *arguments)
        task = task if sketch else image.with_inks(task, self.files, inks_with_bleed, *arguments[:3])
        pixels = self._cached_pixels(name, task)
        unit = MM_PER_INCH / scale
        whole = Size(inches[0] * unit * (width + 2 * across) / width, inches[1] * unit * (height + 2 * down) / height)
        node: Node = Picture(pixels, centred(whole, box))
        if turned:
            x, y = box.x + box.width / 2, box.y + box.height / 2
            node = Group((node,), (0, turn, -turn, 0, x + turn * y, y - turn * x))
        warnings = _low_resolution_warnings(image.size, inches)
        if placement.gap > 2 * SAME_SIZE:
            warnings += (
                f"is {header}, not the shape of a card of {card}, so {placement.gap:.0f} mm of the card is filled from "
                "the picture's edge; crop the picture, or change the card's size",
            )
        return node, tuple(f"`{name}` {warning}" for warning in warnings)

    def _open_drawing(self, name: str, path: Path, drawing: str) -> Svg:
        from pnpress.images.svg.sheet import SvgSheet

        if path not in self._sheets:
            self._read(path)
        sheet = _cached(self._sheets, path, name, lambda: SvgSheet(self._read(path), path, self.files, self._fonts))
        return _cached(self._sheet_drawings, name, name, lambda: sheet.drawing(drawing))

    def _load(self, path: Path) -> ImageFile:
        data = self._read(path)
        if is_svg(data):
            return read_svg(data, path, self.files, self._fonts)
        return read_raster_file(data, path)

    def _drawing(
        self, image: Svg, nodes: tuple[Node, ...], recolouring: Recolouring, pen: OutlinePen | None
    ) -> Drawing:
        key = (image.digest, recolouring, pen)
        if key not in self._drawings:
            colours = [recolouring.current, *(each for pair in recolouring.swaps for each in pair), pen and pen.colour]
            key_text = f"{image.digest} {pen and pen.width} {' '.join(map(write_colour, colours))}"
            key_text += "".join(f" {at} {each.numbers}" for at, each in enumerate(colours) if each and each.inks)
            nodes = recolour(nodes, recolouring) if image.uses_current_colour or recolouring.swaps else nodes
            nodes = to_line_art(nodes, pen, image.view) if pen else nodes
            self.work += _size_of(nodes) if pen or recolouring != Recolouring(BLACK, ()) else 0
            bounds = image.bounds.grown(pen.width / 2 if pen else 0)  # Do not clip an outline along the edge.
            self._drawings[key] = Drawing(hashlib.sha256(key_text.encode()).hexdigest()[:24], bounds, nodes)
        return self._drawings[key]

    def _raster_pixels(self, name: str, image: RasterFile, inches: tuple[float, float], sketch: bool) -> Pixels:
        from pnpress.images.raster import cmyk_samples, read_pixels

        size = _pixel_size(image.aspect, inches, self.dpi, image.size[0])
        needed = max(inches[0], inches[1] * image.aspect) * self.dpi
        size = next((each for each in image.quick_sizes if needed <= each[0] <= needed * _MAX_SPARE_RESOLUTION), size)
        task = image.task(self.files, read_pixels, size, sketch)
        return self._cached_pixels(name, task if sketch else image.with_inks(task, self.files, cmyk_samples, size))

    def _new_pixels(self, name: str, task: PictureTask) -> Pixels:
        """Returns the cached pixels, or makes them and adds that to `work`."""
        is_new = task.key not in self._pixels
        pixels = _cached(self._pixels, task.key, name, partial(self.preparer.pixels, task))
        self.work += is_new * pixels.width * pixels.height // _PIXELS_PER_WORK
        return pixels

    def _cached_pixels(self, name: str, task: PictureTask) -> Pixels:
        key, pixels = task.key, self._new_pixels(name, task)
        if key not in self._raster_bytes:
            self._raster_bytes[key] = byte_count = len(pixels.data) + len(pixels.alpha or b"")
            self._total_raster_bytes += byte_count
        while self._total_raster_bytes > _MAX_CACHED_BYTES:  # An image on each card would fill the memory.
            oldest = next(iter(self._raster_bytes))
            self._total_raster_bytes -= self._raster_bytes.pop(oldest)
            del self._pixels[oldest]
        return pixels


def _cached(store: dict[Key, Value | Refusal], key: Key, name: str, make: Callable[[], Value]) -> Value:
    """Returns `store[key]`, calling `make` the first time, and adds the file's name to any error.

    Errors are cached too, so a damaged file that 500 cards share is decoded once.
    """
    if key not in store:
        try:
            store[key] = make()
        except Refusal as refusal:
            store[key] = Refusal(str(refusal), refusal.code)
        except FatalRefusal as refusal:
            raise refusal.about(f"`{name}`") from None
    result = store[key]
    if isinstance(result, Refusal):
        raise Refusal(f"`{name}` {result}", result.code)
    return result


def _size_of(nodes: tuple[Node, ...]) -> int:
    """The number of nodes and path segments."""
    inside = sum(_size_of(each.nodes) for each in nodes if isinstance(each, Group))
    return len(nodes) + inside + sum(len(part) for each in nodes if isinstance(each, Shape) for part, _ in each.path)


def _pixel_size(aspect: float, inches: tuple[float, float], dpi: float, max_width: float) -> tuple[int, int]:
    """The size in pixels needed to print at `dpi`.

    Widths are rounded up in steps of 20%, so that an image in boxes of nearly the same size is stored once.
    """
    needed = max(inches[0], inches[1] * aspect) * dpi
    width = max(1, math.ceil(min(max_width, 1.2 ** math.ceil(math.log(needed, 1.2)))))
    return width, max(1, round(width / aspect))


def _low_resolution_warnings(size: tuple[int, int], inches: tuple[float, float]) -> tuple[str, ...]:
    actual = round(min(size[0] / inches[0], size[1] / inches[1]))
    if actual >= MIN_DPI:
        return ()
    minimum, recommended = (
        " × ".join(str(math.ceil(side * each - 1e-6)) for side in inches) for each in (MIN_DPI, 300)
    )
    return (
        f"is {size[0]} × {size[1]} px, only {actual} dpi at its printed size, and will look blurred; "
        f"it needs {minimum} px for {MIN_DPI} dpi, and is sharp at {recommended} px",
    )
