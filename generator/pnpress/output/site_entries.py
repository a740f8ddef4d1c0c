"""Describes the manifest's entries for the download page, which let a partial build rewrite the whole page."""

from dataclasses import dataclass, field
from typing import NamedTuple

REMOVAL_LIST = "take-out"
"""The `kind` of a reprint's list of cards to take out."""
SPREADSHEET, INSTRUCTIONS = "spreadsheet", "instructions"
"""The `kind` of the files for translators."""


class Listing(NamedTuple):
    """The download page's texts for one game in one language."""

    game: str
    language: str
    texts: dict[str, str]
    """By key: the translated text, with its `**` and `*` markup."""
    page_counts: dict[str, str]
    """By a PDF's path: `12 pages`."""


@dataclass(frozen=True, slots=True)
class ExtraFile:
    """An output file other than a PDF. `path` is relative to the output folder."""

    path: str
    game: str
    language: str
    kind: str
    """`zip`, one of the kinds above, or what a picture shows: `face`, `back` or `cover`."""
    sha256: str
    bytes: int
    source: str
    """The `source` of the PDFs that it was built with."""
    low_ink: bool = False
    members: dict[str, str] = field(default_factory=dict)
    """For a zip: the SHA-256 of each file in it, by path."""
    name: str = ""
    width: int = 0
    height: int = 0
    outline: str = ""
    colour: int = 0
    """The picture's strongest colour, as 0xRRGGBB."""
    inputs: str = ""
    """For a picture: the `inputs` of the PDFs that it was built with."""
