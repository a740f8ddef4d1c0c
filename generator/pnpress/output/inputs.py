"""Describes what a project's files are made from, and tells whether an earlier file still matches it."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pnpress.i18n.edition import edition_of
from pnpress.layout.fingerprint import digest, items_digest
from pnpress.output.manifest import File, Inputs, source_of, wording_of
from pnpress.output.origins import project_path
from pnpress.pipeline.jobs import resized
from pnpress.problems import Place, Refusal
from pnpress.project.model import Game, Item, Project, Text
from pnpress.project.options import options_as_json
from pnpress.project.reads import Reads, content_digest
from pnpress.project.sizes import read_size
from pnpress.text.families import FONT_KEY, FontFamilies

_COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)


class ProjectState:
    """A project as it is on disk, with each digest worked out once, when it is first needed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._families = FontFamilies(project.files)
        self._game, self._wording = cache(self._game_digest), cache(self._wording_digest)
        self._read, self._source = cache(project.files.digest_of), cache(self._source_digest)

    def inputs(self, game: str, reads: Reads) -> Inputs:
        """Returns the inputs of files for which layout read `reads`."""
        return Inputs(self._game(game), self._bare_digest, self._print_options, dict(sorted(reads.items())))

    def is_outdated(self, file: File, inputs: Inputs | None, same_flags: bool = True) -> bool:
        """Whether anything that the file was made from has changed. Nothing is laid out.

        Without `same_flags`, a bare table may have been read with other flags, so its bytes are compared.
        """
        by_bytes = inputs is not None and self.project.files.bare and not same_flags
        if file.game not in self.project.games:
            if not by_bytes:
                return True
        elif file.wording != self._wording(file.game, file.language):
            return True
        if inputs is None:  # Older manifests record no more than this.
            return file.source != self._source(file.game, str(file.options.get("size") or ""))
        return (
            (inputs.table != self._bare_digest if by_bytes else inputs.game != self._game(file.game))
            # An option that a flag replaced does not reach the file.
            or any(file.options.get(key) == old != self._print_options.get(key) for key, old in inputs.options.items())
            or any(self._read(key) != old for key, old in inputs.reads.items() if not key.startswith(FONT_KEY))
            or self._families.have_changed(inputs.reads)
        )

    @cached_property
    def _print_options(self) -> dict[str, Any]:
        options = {"back_language": None} | options_as_json(self.project.options)
        return {key: value for key, value in options.items() if key != "low_ink"}

    @cached_property
    def _bare_digest(self) -> str:
        """A digest of a bare table's bytes, or of the names in a folder of pictures."""
        path = project_path(self.project)
        if not self.project.files.bare:
            return ""
        if path.is_file():
            return content_digest(path.read_bytes())
        return digest(sorted(each.name for each in path.iterdir() if each.is_file()))

    def _game_digest(self, game: str) -> str:
        items = map(items_digest, self.project.games[game].components.values())
        return digest([json.dumps(_content(_printed_parts(self.project.games[game])), ensure_ascii=False), *items])

    def _wording_digest(self, game: str, language: str) -> str:
        return wording_of(edition_of(self.project.files, self.project.games[game], language)[0])

    def _source_digest(self, game: str, size: str) -> str | None:
        try:
            return source_of(resized(self.project.games[game], read_size(size) if size else None))
        except Refusal:
            return None


def inputs_id(inputs: Inputs) -> str:
    """Returns the key of these inputs in the manifest."""
    return digest([json.dumps([inputs.game, inputs.table, inputs.options, inputs.reads])])


def _printed_parts(game: Game) -> Game:
    """Returns the game without the parts that only check it, or that choose which files to build."""
    booklet = game.booklet
    if booklet:
        booklet = replace(
            booklet, flow=booklet.flow._replace(value="".join(_COMMENT.sub("", booklet.flow.value).split()))
        )
    components = {key: replace(each, expect={}) for key, each in game.components.items()}
    return replace(game, language="", languages=(), checks=(), press={}, booklet=booklet, components=components)


def _content(value: Any) -> Any:
    """Returns any part of the model as JSON data, without the places that a comment or a blank line moves."""
    if type(value) is Text:
        return value.value
    if type(value) is Item:  # `items_digest` has its count and fields.
        template, back = value.template, value.back
        return value.id, template and template.value, back and back.value, value.formula, value.number
    if isinstance(value, (Place, Path)):
        return None
    if isinstance(value, Mapping):
        return [(str(key), _content(each)) for key, each in value.items()]
    if isinstance(value, (list, tuple)):
        return [_content(each) for each in value]
    if isinstance(value, (set, frozenset)):
        return sorted(map(str, value))
    if is_dataclass(value):
        return [_content(getattr(value, each.name)) for each in fields(value)]
    return str(value)
