"""`blackjack play`: the classic game in a terminal."""

import os
import sys
from collections.abc import Mapping, Sequence
from io import TextIOWrapper
from typing import TypeVar, cast

import click

from ..engine import ClassicRules, ClassicTable, InvalidValueError, Move, new_key
from ..engine.classic import ON_TWENTY_ONE, ClassicView
from ..engine.events import DealerDrew, DealerStopped, HoleShown
from ..engine.names import DEFAULT_SEATS
from ..narration.story import Narrator
from ..settings import read_setting
from ..typed_text import tidied
from . import screen

T = TypeVar("T")

_STANDARD = ClassicRules()
_MOVES = {"h": Move.HIT, "hit": Move.HIT, "s": Move.STAY, "stay": Move.STAY}
_YES_OR_NO = {"": True, "y": True, "yes": True, "n": False, "no": False}


@click.command()
@click.argument("names", nargs=-1)
@click.option("--decks", default=_STANDARD.decks, show_default=True, help="Decks in the shoe.")
@click.option(
    "--penetration",
    default=_STANDARD.penetration,
    show_default=True,
    help="The percentage of the shoe to play before shuffling.",
)
@click.option("--match", type=int, metavar="N", help="Play until somebody has N wins.")
@click.option(
    "--twenty-one",
    default=_STANDARD.twenty_one,
    show_default=True,
    metavar="|".join(ON_TWENTY_ONE),
    help="Whether a 21 wins at once, or only stays, so that everyone gets a turn.",
)
def play(
    names: Sequence[str], decks: int, penetration: int, match: int | None, twenty_one: str
) -> None:
    """Play the classic game here, with up to five NAMES (two players if none)."""
    if sys.stdout is None:
        raise click.ClickException("There is nowhere to show the game: the output is closed.")
    # Windows pipes default to a code page that has no suits.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    stacked = read_setting("STACKED_CARDS", os.environ.get("BLACKJACK_STACKED_CARDS"))
    rules = ClassicRules(
        decks=decks, penetration=penetration, match=match, twenty_one=tidied(twenty_one)
    )
    try:
        table = ClassicTable.start(names or [""] * DEFAULT_SEATS, rules, new_key(), stacked)
    except InvalidValueError as error:
        raise click.ClickException(str(error)) from None
    try:
        _play_on(table)
    except KeyboardInterrupt:
        click.echo()
        sys.exit(130)


def _play_on(table: ClassicTable) -> None:
    try:
        while True:
            table = _play_round(table)
            if table.match_won_by:
                if not _ask("Rematch? (Y)es or (N)o", _YES_OR_NO):
                    return
                table = table.rematch(new_key())
            elif table.view().can_deal and _ask("Play again? (Y)es or (N)o", _YES_OR_NO):
                table = table.deal(new_key())
            else:
                return
    except EOFError:
        click.echo()


def _play_round(table: ClassicTable) -> ClassicTable:
    told = 0
    while True:
        view = table.view()
        narrator = Narrator(view.names, view.round)
        _tell(view, narrator, told)
        if view.round.over:
            click.echo(screen.score_line(view))
            if view.rules.match:
                click.echo(screen.match_line(view))
            return table
        told = len(view.round.events)
        table = table.play(_ask(f"{narrator.prompt()} (H)it or (S)tay", _MOVES))


def _tell(view: ClassicView, narrator: Narrator, told: int) -> None:
    """Show the events after the first `told`, waiting for Enter before each card of the dealer."""
    news = view.round.events[told:]
    dealer_plays = any(isinstance(event, DealerStopped) for event in news)
    sentences: list[str] = []
    dealer_cards = 1
    for event in news:
        if isinstance(event, HoleShown | DealerDrew):
            if dealer_plays:
                screen.draw(view, dealer_cards, sentences)
                _read("The dealer plays. Press Enter")
                sentences = []
            dealer_cards += 1
        if sentence := narrator.tell(event):
            sentences.append(sentence)
    screen.draw(view, dealer_cards, sentences)


def _ask(question: str, answers: Mapping[str, T]) -> T:
    while (answer := _read(question)) not in answers:
        *others, last = filter(None, answers)
        click.echo(f"Please type {', '.join(others)} or {last}.")
    return answers[answer]


def _read(prompt: str) -> str:
    # Not click.prompt, which cannot tell the end of input from Ctrl-C.
    click.echo(f"{prompt}: ", nl=False)
    line = sys.stdin and sys.stdin.buffer.readline()
    if not line:
        raise EOFError
    return tidied(line.decode(errors="replace"))
