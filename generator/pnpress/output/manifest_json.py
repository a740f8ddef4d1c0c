"""Reads and writes manifest.json, whose format docs/output.md describes.

The keys are public. They are listed here, in the order in which they are written, so that renaming or reordering a
Python field does not change the file.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pnpress.output.manifest import EditionRecord, File, Inputs, Manifest, Origin
from pnpress.output.site_entries import ExtraFile, Listing
from pnpress.problems import Place, Refusal

FORMAT = 1

Entry = TypeVar("Entry")
_Keys = Mapping[str, tuple[str, Any]]
"""For each JSON key: the attribute that holds its value, and the value's type."""

_FILE_KEYS: _Keys = {
    "path": ("path", str),
    "game": ("game", str),
    "language": ("language", str),
    "role": ("role", str),
    "paper": ("paper", str),
    "pages": ("pages", int),
    "sha256": ("sha256", str),
    "bytes": ("bytes", int),
    "sheets": ("sheets", int),
    "two_sided": ("two_sided", bool),
    "grids": ("grids", list),
    "draft": ("draft", bool),
    "options": ("options", dict),
    "source": ("source", str),
    "wording": ("wording", str),
    "inputs": ("inputs", str),
    "by_default": ("by_default", bool),
}
_EDITION_KEYS: _Keys = {
    "game": ("game", str),
    "language": ("language", str),
    "options": ("options", dict),
    "cards": ("cards", dict | None),
    "pieces": ("pieces", dict | None),
    "rules": ("rules", str | None),
    "parts": ("parts", dict),
}
_LISTING_KEYS: _Keys = {
    "game": ("game", str),
    "language": ("language", str),
    "words": ("texts", dict),
    "lengths": ("page_counts", dict),
}
_EXTRA_KEYS: _Keys = {
    "path": ("path", str),
    "game": ("game", str),
    "language": ("language", str),
    "kind": ("kind", str),
    "sha256": ("sha256", str),
    "bytes": ("bytes", int),
    "source": ("source", str),
    "low_ink": ("low_ink", bool),
    "holds": ("members", dict),
    "name": ("name", str),
    "width": ("width", int),
    "height": ("height", int),
    "outline": ("outline", str),
    "colour": ("colour", int),
    "inputs": ("inputs", str),
}
_INPUTS_KEYS: _Keys = {
    "game": ("game", str),
    "table": ("table", str),
    "print": ("options", dict),
    "reads": ("reads", dict),
}
_ORIGIN_KEYS: _Keys = {"project": ("project", str), "games": ("games", list), "identity": ("identity", str)}
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def read_manifest(path: Path, label: str) -> Manifest:
    """Reads a manifest, ignoring unknown keys. Raises `Refusal`, naming the file as `label`, if it is damaged."""
    try:
        data = json.loads(path.read_bytes())
        if data["format"] != FORMAT:
            message = f"this pnpress reads manifests of format {FORMAT}, not `{data['format']}`; upgrade pnpress"
            raise Refusal(message, "format", Place(label, 1))
        manifest = Manifest(
            files=_read_entries(File, _FILE_KEYS, data["files"]),
            editions=_read_entries(EditionRecord, _EDITION_KEYS, data["editions"]),
            games=dict(data["games"]),
            listings=_read_entries(Listing, _LISTING_KEYS, data.get("listings", [])),
            extras=_read_entries(ExtraFile, _EXTRA_KEYS, data.get("extras", [])),
            origins=_read_mapping(Origin, _ORIGIN_KEYS, data.get("origins", {})),
            inputs=_read_mapping(Inputs, _INPUTS_KEYS, data.get("inputs", {})),
            outdated=list(map(str, data.get("outdated", []))),
        )
        _check_nested_values(manifest)
    except Refusal:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        message = "this is not a manifest that pnpress wrote, or it is damaged; move it away"
        raise Refusal(message, "bad-manifest", Place(label, getattr(error, "lineno", 1))) from None
    return manifest


def _read_entries(create: Callable[..., Entry], keys: _Keys, entries: Iterable[dict[str, Any]]) -> list[Entry]:
    result = []
    for entry in entries:
        known = [(*keys[key], value) for key, value in entry.items() if key in keys]
        if not all(isinstance(value, expected) for _, expected, value in known):
            raise TypeError(entry)
        result.append(create(**{attribute: value for attribute, _, value in known}))
    return result


def _read_mapping(create: Callable[..., Entry], keys: _Keys, entries: Mapping[str, Any]) -> dict[str, Entry]:
    return dict(zip(entries, _read_entries(create, keys, entries.values()), strict=True))


def _check_nested_values(manifest: Manifest) -> None:
    """Checks every nested value that a build reads, so that damage is reported before the build starts."""
    mappings = [mapping for each in manifest.listings for mapping in (each.texts, each.page_counts)]
    mappings += (each.members for each in manifest.extras)
    valid = [isinstance(value, str) for mapping in mappings for value in mapping.values()]
    for record in manifest.editions:
        valid += (each == "" or _is_fingerprint(each) for papers in record.parts.values() for each in papers.values())
        for items in (*(record.cards or {}).values(), *(record.pieces or {}).values()):
            valid += (
                type(item["count"]) is int
                and isinstance(item["fields"], dict)
                and _is_fingerprint(item["front"])
                and (item["back"] is None or _is_fingerprint(item["back"]))
                for item in items.values()
            )
    if not all(valid):
        raise TypeError(manifest)


def _is_fingerprint(value: object) -> bool:
    return isinstance(value, str) and value.count("-") >= 2


def manifest_bytes(manifest: Manifest) -> bytes:
    """Returns the manifest as JSON with one file or item on each line, which suits readers and version control."""
    data = {
        "format": FORMAT,
        "generator": "pnpress",
        "files": [file_as_json(each) for each in manifest.files],
        "editions": [_as_json(each, _EDITION_KEYS) for each in manifest.editions],
        "games": manifest.games,
        "listings": [_as_json(each, _LISTING_KEYS) for each in manifest.listings],
        "extras": [_as_json(each, _EXTRA_KEYS) for each in manifest.extras],
        "origins": {game: _as_json(each, _ORIGIN_KEYS) for game, each in manifest.origins.items()},
        "inputs": {key: _as_json(each, _INPUTS_KEYS) for key, each in manifest.inputs.items()},
        "outdated": manifest.outdated,
    }
    lines: list[bytes] = []
    _add_lines(lines, data)
    return b"\n".join([*lines, b""])


def file_as_json(file: File) -> dict[str, Any]:
    """Returns a PDF's entry, for the manifest and for `--json`."""
    return _as_json(file, _FILE_KEYS)


def _as_json(entry: object, keys: _Keys) -> dict[str, Any]:
    return {key: getattr(entry, attribute) for key, (attribute, _) in keys.items()}


def _add_lines(lines: list[bytes], value: Any, indent: str = "", label: str = "", comma: str = "") -> None:
    """Indents JSON, but keeps an item (with `count`), a file (`path`) or print options (`bleed`) on one line."""
    if isinstance(value, dict) and value and not ("count" in value or "path" in value or "bleed" in value):
        brackets, entries = "{}", [(f"{_encode(key)}: ", each) for key, each in value.items()]
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        brackets, entries = "[]", [("", each) for each in value]
    else:
        lines.append(f"{indent}{label}{_encode(value)}{comma}".encode(errors="replace"))
        return
    lines.append(f"{indent}{label}{brackets[0]}".encode(errors="replace"))
    for number, (key, each) in enumerate(entries, 1):
        _add_lines(lines, each, indent + " ", key, "," if number < len(entries) else "")
    lines.append(f"{indent}{brackets[1]}{comma}".encode())
