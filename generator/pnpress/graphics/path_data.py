"""Parses SVG path data into a `VectorPath`, and writes it.

fontTools has a parser too, but it skips what it cannot read, and takes 30 ms to import.
"""

import math
import re
from itertools import chain
from operator import add

from pnpress.graphics.geometry import Segment, Subpath, VectorPath
from pnpress.patterns import lazy_pattern
from pnpress.problems import Refusal

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
MAX_COORDINATE = 1e9
"""The limit on coordinates, because a PDF cannot express infinity."""
MAX_SEGMENTS = 1_000_000

_ARGUMENT_COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_CURVE_KINDS = {"c": "c", "s": "c", "q": "q", "t": "q"}
_COMMAND = re.compile(r"([MmZzLlHhVvCcSsQqTtAa])")
_RUN = re.compile(r"([MmZzLlHhVvCcSsQqTtAa])[^MmZzLlHhVvCcSsQqTtAa]*")
_NUMBERS = re.compile(NUMBER)
_ARC = r"[\s,]*+".join([f"((?>{NUMBER}))"] * 3 + ["([01])"] * 2 + [f"((?>{NUMBER}))"] * 2)
# What is not an arc matches as one with no numbers, which is an error. Otherwise each later character would be tried.
_ARCS = lazy_pattern(rf"{_ARC}|[^\s,].*", re.DOTALL)


def read_path(data: str) -> VectorPath:
    """Parses the `d` attribute of an SVG path. Invalid data raises `Refusal`; it is never read in part."""
    if len(data) > MAX_SEGMENTS and count_segments(data) > MAX_SEGMENTS:
        raise Refusal(f"this path is over the limit of {MAX_SEGMENTS:,} segments; simplify it", "limit")
    try:
        return _parse(data)
    except (ValueError, ArithmeticError):
        shown = data if len(data) < 50 else data[:47] + "…"
        raise Refusal(
            f"`{shown}` is not SVG path data; write it like `M 0 0 L 10 0 Q 10 5 5 5 Z`", value=data
        ) from None


def write_path(path: VectorPath) -> str:
    """The path as SVG path data, to a ten-thousandth of its unit."""
    words = []
    for segments, is_closed in path:
        for index, segment in enumerate(segments):
            words.append("M" if not index else "L" if len(segment) == 2 else "C")
            words += (f"{round(each, 4) + 0.0:.10g}" for each in segment)
        words += ["Z"] * is_closed
    return " ".join(words)


def count_segments(data: str) -> int:
    """Counts the segments of path data without parsing it, and stops soon after `MAX_SEGMENTS`."""
    if (count := sum(map(data.count, "MmZzLlHhVvCcSsQqTtAa"))) > MAX_SEGMENTS:
        return count
    for run in _RUN.finditer(data):  # More numbers after a command repeat it.
        if each := _ARGUMENT_COUNTS[run[1].lower()]:
            count += max(0, _NUMBERS.subn("", run[0], (MAX_SEGMENTS + 1) * each)[1] // each - 1)
        if count > MAX_SEGMENTS:
            break
    return count


def _parse(data: str) -> VectorPath:
    before, *parts = _COMMAND.split(data)
    if before.strip() or parts[:1] not in ([], ["M"], ["m"]):
        raise ValueError(data)
    subpaths: list[Subpath] = []
    points: list[Segment] = [(0.0, 0.0)]
    x = y = handle_x = handle_y = 0.0
    last_curve = ""  # The kind of the last segment, if a curve: `s` and `t` mirror its control point.
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        command, relative = letter.lower(), letter.islower()
        for values in _arguments(command, text):
            if command in "hv":
                values = [values[0], 0 if relative else y] if command == "h" else [0 if relative else x, values[0]]
            elif command == "a":
                arc_parameters, values = values[:5], values[5:]
            if relative:
                values = list(map(add, values, (x, y, x, y, x, y)))
            if command in "st":
                smooth = last_curve == _CURVE_KINDS[command]
                values = [2 * x - handle_x, 2 * y - handle_y, *values] if smooth else [x, y, *values]
            if last_curve := _CURVE_KINDS.get(command, ""):
                handle_x, handle_y = values[-4:-2]
            if last_curve == "q":
                controls = [
                    (end + 2 * handle) / 3 for end, handle in zip((x, y, *values[2:]), values[:2] * 2, strict=True)
                ]
                points.append((*controls, *values[2:]))
            elif command in "mz":
                if len(points) > 1 or command == "z":
                    subpaths.append((tuple(points), command == "z"))
                points, command = [tuple(values) or points[0]], "l"
            elif command == "a":
                points += _arc(complex(x, y), arc_parameters, complex(*values))
            else:
                points.append(tuple(values))
            x, y = points[-1][-2:]
    subpaths += [(tuple(points), False)] * (len(points) > 1)
    if not math.hypot(*chain.from_iterable(chain.from_iterable(segments for segments, _ in subpaths))) < MAX_COORDINATE:
        raise ValueError(data)
    return tuple(subpaths)


def _to_segment(points: list[complex]) -> Segment:
    return tuple([part for point in points for part in (point.real, point.imag)])


def _arguments(command: str, text: str) -> list[list[float]]:
    """Parses the numbers after a command, into one list for each repeat of the command."""
    pattern, count = _ARCS if command == "a" else _NUMBERS, _ARGUMENT_COUNTS[command]
    found = pattern.findall(text)
    values = list(map(float, [each for arc in found for each in arc] if command == "a" else found))
    rest = pattern.sub("", text).strip(" ,\t\r\n")
    if rest or (len(values) % count or not values if count else values):
        raise ValueError(text)
    return (
        [values] if len(values) == count else [values[index : index + count] for index in range(0, len(values), count)]
    )


def _arc(start: complex, values: list[float], end: complex) -> list[Segment]:
    """Converts an elliptical arc to cubic curves of at most a quarter turn each.

    It follows the SVG specification's implementation notes, and works on the unit circle.
    """
    radius_x, radius_y, degrees, large, clockwise = abs(values[0]), abs(values[1]), *values[2:5]
    if start == end or not radius_x or not radius_y:
        return [] if start == end else [(end.real, end.imag)]
    rotation = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    half = (start - end) / 2 / rotation
    half = complex(half.real / radius_x, half.imag / radius_y)
    growth = max(1.0, abs(half))  # Radii that are too small to span the ends grow until they do.
    half, radius_x, radius_y = half / growth, radius_x * growth, radius_y * growth
    centre = half * 1j * math.sqrt(max(0.0, 1 / abs(half) ** 2 - 1)) * (1 if large == clockwise else -1)
    first, ratio = half - centre, (-half - centre) / (half - centre)
    sweep = math.atan2(ratio.imag, ratio.real) % math.tau - (0 if clockwise else math.tau)
    steps = max(1, math.ceil(abs(sweep) / (math.pi / 2) - 1e-6))
    step, handle = complex(math.cos(sweep / steps), math.sin(sweep / steps)), 4j / 3 * math.tan(sweep / steps / 4)

    def from_unit_circle(point: complex) -> complex:
        point += centre
        return complex(point.real * radius_x, point.imag * radius_y) * rotation + (start + end) / 2

    curves = []
    for index in range(steps):
        one, other = first * step**index, first * step ** (index + 1)
        last = end if index == steps - 1 else from_unit_circle(other)
        curves.append(_to_segment([from_unit_circle(one * (1 + handle)), from_unit_circle(other * (1 - handle)), last]))
    return curves
