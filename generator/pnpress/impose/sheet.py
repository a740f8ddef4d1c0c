"""The input and output types of imposition. Lengths are mm, x to the right and y down from the page's top left."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnpress.graphics.dieline import Dieline
from pnpress.graphics.geometry import Box, Matrix, Point, Polygon, bounds, corners
from pnpress.problems import Problem
from pnpress.project.model import Outline
from pnpress.project.sizes import UNPRINTABLE, Size

MARGIN = UNPRINTABLE

LineKind = Literal["corner", "cut", "die", "fold", "score", "align", "ruler", "map", "here", "step", "leader", "gauge"]
"""`corner` is a crop mark, `cut` a line to cut along, and `die` a dieline or a box's outline. `score` is outside a box,
at the end of a fold. `align`, `map` and `here` are on the tiles of a board. `step`, `leader` and `gauge` are on
the calibration sheet."""


class LineStyle(NamedTuple):
    """How a kind of line is drawn. `grey` is from 0 (black) to 1; `halo` is the width of a white line beneath."""

    width: float
    grey: float = 0.0
    dash: tuple[float, ...] = ()
    halo: float = 0.0
    filled: bool = False


# A line along an edge cannot have a halo, which would show on the piece; mid-grey shows on both dark and light.
# A tuck box has no crop marks, so its lines need a halo to show on mid-tones too.
LINE_STYLES: dict[LineKind, LineStyle] = {
    "corner": LineStyle(0.1, halo=0.45),
    "cut": LineStyle(0.1, grey=0.45),
    "die": LineStyle(0.12, halo=0.36),
    "fold": LineStyle(0.12, dash=(1.5, 1.5), halo=0.12),
    "score": LineStyle(0.25, dash=(0.9, 0.4), halo=0.8),
    "align": LineStyle(0.15, halo=0.5),
    "ruler": LineStyle(0.12),
    "map": LineStyle(0.12),
    "here": LineStyle(0.12, filled=True),
    "step": LineStyle(0.3),
    "leader": LineStyle(0.1, grey=0.6),
    "gauge": LineStyle(0.5),
}


class Line(NamedTuple):
    """A mark on a sheet: a polyline with butt ends, drawn over the faces. A closed one ends on its first point."""

    kind: LineKind
    points: tuple[Point, ...]


class Piece(NamedTuple):
    """`count` copies of a card, token or board. `key` and `back` are the caller's names for its two faces."""

    key: Hashable
    size: Size
    count: int = 1  # type: ignore[assignment]  # hides tuple.count
    bleed: float = 0.0
    outline: Outline = "rect"
    back: Hashable | None = None
    dieline: Dieline | None = None
    """The front's own cut; see `impose.dielines`."""
    shares_cuts: bool = False
    """Whether it touches its neighbours, and has bleed only on the sides where it has none."""


class Slot(NamedTuple):
    """Where one face is on a page. `trim` and `clip` are in page coordinates; `rotation` is in degrees clockwise."""

    key: Hashable
    trim: Box
    rotation: int
    clip: Box | Polygon
    """The area in which the face and its bleed are visible."""
    back: Hashable | None = None
    tile_area: Box | None = None
    """For a tiled board, whose `trim` extends off the page: the part of the board that is on this sheet."""

    @property
    def size(self) -> Size:
        """The size of the face before rotation."""
        size = Size(self.trim.width, self.trim.height)
        return size.turned() if self.rotation % 180 else size

    @property
    def matrix(self) -> Matrix:
        """The transform from the face's coordinates, with the origin at its top-left cut, to the page's."""
        trim = self.trim
        if self.rotation == 0:
            return (1, 0, 0, 1, trim.x, trim.y)
        if self.rotation == 90:
            return (0, 1, -1, 0, trim.right, trim.y)
        if self.rotation == 180:
            return (-1, 0, 0, -1, trim.right, trim.bottom)
        return (0, -1, 1, 0, trim.x, trim.bottom)

    @property
    def polygon(self) -> Polygon:
        """The clip as a polygon, even if it is a box."""
        return corners(self.clip) if isinstance(self.clip, Box) else self.clip

    @property
    def bleed(self) -> float:
        """How far past its trim the face must be drawn to fill the clip."""
        clip, trim = bounds(self.polygon), self.trim
        return round(max(0, trim.x - clip.x, trim.y - clip.y, clip.right - trim.right, clip.bottom - trim.bottom), 4)

    @property
    def cut_box(self) -> Box:
        """The area that is left after cutting."""
        return self.tile_area or self.trim


@dataclass(frozen=True, slots=True)
class Sheet:
    """One side of a sheet of paper. Draw the slots in order, then the marks. Equal `marks` are one shared tuple."""

    size: Size
    slots: tuple[Slot, ...]
    marks: tuple[Line, ...] = ()
    label: Slot | None = None
    """A strip for one line of 6 pt text, to be filled like any face. Only a booklet's sheets have none."""
    ruler: float = 0.0
    """The length of the ruler that is among the marks."""

    @property
    def landscape(self) -> bool:
        return self.size.width > self.size.height

    @property
    def has_backs(self) -> bool:
        return any(slot.back is not None for slot in self.slots)


class GridChoice(NamedTuple):
    """The grid chosen for one size of card, for the build's summary."""

    size: Size
    bleed: float
    columns: int
    rows: int
    landscape: bool
    sheets: int

    def oriented(self, landscape: bool) -> "GridChoice":
        """The same grid, on sheets that are rotated if necessary to be landscape or portrait."""
        if landscape == self.landscape:
            return self
        return self._replace(columns=self.rows, rows=self.columns, landscape=landscape)

    def __str__(self) -> str:
        return f"{self.columns} × {self.rows}, {'landscape' if self.landscape else 'portrait'}"


class Imposition(NamedTuple):
    """The result of imposing: the sheets, the grids that were chosen, and any warnings."""

    sheets: tuple[Sheet, ...]
    choices: tuple[GridChoice, ...] = ()
    warnings: tuple[Problem, ...] = ()
    """These have no `place`; the caller knows the game and the file."""


def printable_area(page: Size) -> Box:
    """The part of a page that any home printer can print."""
    return Box(0, 0, *page).grown(-MARGIN)
