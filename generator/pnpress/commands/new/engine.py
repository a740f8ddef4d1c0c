"""Chooses the files that `new --engine` writes: a small card game with its engine, or an engine for a user's deck."""

from keyword import iskeyword
from pathlib import Path

from pnpress.commands.new.contents import Contents, fill_in, id_and_title
from pnpress.problems import Refusal
from pnpress.project.files import CARDS_FILE_NAME
from pnpress.project.model import Project
from pnpress.rules.card_data import read_card_data

ENGINE_FILE_NAME = "engine.py"
_STRENGTHS = ("power", "strength", "attack", "rank", "value", "points")


def card_game(folder: Path) -> Contents:
    """Returns the files of a small card game, named after `folder`, and of the engine that plays it."""
    return {
        "templates/card.yaml": fill_in("card.yaml", template="starter/prototype"),
        "rules.md": fill_in("engine-rules.md"),
        CARDS_FILE_NAME: fill_in("engine-game.yaml", **id_and_title(folder)),
        ENGINE_FILE_NAME: fill_in("engine.py"),
    }


def engine_for_deck(project: Project) -> Contents:
    """Returns an engine that plays tricks with any deck, comparing a number that its cards have."""
    (game,) = project.games.values()
    data = read_card_data(game)
    if data.main_deck is None or not (cards := data.components[data.main_deck]):
        raise Refusal("`--engine` needs a deck of cards to play with, and there is none here")
    fields = list(dict.fromkeys(name for item in game.components[data.main_deck].items for name in item.fields))
    numbers = [name for name in fields if all(isinstance(card[name], int | float) for card in cards)]
    # A cost is what a card is worth only if nothing else says so.
    field = min(numbers, key=lambda name: (name not in _STRENGTHS, name == "cost"), default=None)
    strength, highest = ("-card.count", "rarest card") if field is None else (_reading(field), "highest card")
    listed = ", ".join(map(_reading, fields[:8])) + ", …" * (len(fields) > 8)
    return {ENGINE_FILE_NAME: fill_in("engine-table.py", strength=strength, highest=highest, fields=listed)}


def _reading(field: str) -> str:
    """Returns the Python that reads a card's field. A field's name comes from a header, and must stay text."""
    return f"card.{field}" if field.isidentifier() and not iskeyword(field) else f"card[{field!r}]"
