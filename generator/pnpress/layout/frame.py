"""Defines the size and shape of a face, and the coordinate frame that a layer is drawn in."""

from typing import NamedTuple

from pnpress.graphics.dieline import Dieline
from pnpress.graphics.geometry import IDENTITY, Box, Matrix, multiply, scale_factor, transform_box
from pnpress.problems import Refusal
from pnpress.project.model import Outline
from pnpress.project.sizes import Size


class Cut(NamedTuple):
    """How a face is cut out. `safe` is the distance in mm that text should keep from the cut."""

    size: Size
    bleed: float = 0.0
    outline: Outline = "rect"
    safe: float = 0.0
    dieline: Dieline | None = None
    side: str = "front"

    def from_behind(self) -> "Cut":
        """The cut of the back, whose dieline is the mirror image of the front's."""
        return self._replace(side="back", dieline=self.dieline and self.dieline.mirrored(self.size.width))


class Frame(NamedTuple):
    """The size and coordinate system that a layer is drawn in."""

    width: float
    height: float
    matrix: Matrix = IDENTITY
    """Maps the frame's coordinates to the face's."""
    clip: Box | None = None
    """The visible area, in the face's coordinates."""
    is_watermark: bool = False
    """Whether text in it need not be readable."""

    @property
    def scale(self) -> float:
        return 1.0 if self.matrix is IDENTITY else scale_factor(self.matrix)

    def inner(self, width: float, height: float, matrix: Matrix) -> "Frame":
        """A nested frame, whose coordinates `matrix` maps to this frame's."""
        return Frame(width, height, multiply(self.matrix, matrix), self.clip, self.is_watermark)

    def on_face(self, box: Box) -> Box:
        """Converts a box from this frame's coordinates to its bounding box on the face."""
        return box if self.matrix is IDENTITY else transform_box(box, self.matrix)

    def from_face(self, box: Box) -> Box:
        """Converts a box on the face to its bounding box in this frame's coordinates."""
        if self.matrix is IDENTITY:
            return box
        a, b, c, d, e, f = self.matrix
        determinant = a * d - b * c
        if abs(determinant) < 1e-12:
            raise Refusal("this is scaled down to nothing; give its box a width and a height")
        inverse = (
            d / determinant,
            -b / determinant,
            -c / determinant,
            a / determinant,
            (c * f - d * e) / determinant,
            (b * e - a * f) / determinant,
        )
        return transform_box(box, inverse)
