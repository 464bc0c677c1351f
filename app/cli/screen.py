"""Draws a classic table in a terminal."""

import os
import sys
from collections.abc import Sequence

import click

from ..engine import Hand
from ..engine.cards import Card
from ..engine.classic import ClassicView
from ..narration.cards import card_text, is_red, total_text
from ..narration.language import listed
from ..narration.numbers import counted


def draw(view: ClassicView, dealer_cards: int, sentences: Sequence[str]) -> None:
    """Redraw the table with the dealer's first `dealer_cards` cards face up."""
    dealer = Hand(view.round.dealer.cards[:dealer_cards])
    stacked = " (stacked shoe)" if view.shoe.stacked else ""
    lines = [f"Round {view.round.number}{stacked}"]
    lines += _seat("Dealer", dealer, face_down=dealer_cards == 1)
    for place, hand in view.round.hands():
        lines += _seat(view.names[place.seat], hand)
    if _is_styled():
        click.clear()
    click.echo("\n".join(["", *lines, "", *sentences]), color=_is_styled())


def score_line(view: ClassicView) -> str:
    entries = (
        f"{each.name} ({counted(each.score.wins, 'win')}, {counted(each.score.ties, 'tie')})"
        for each in view.competitors
    )
    return "Score: " + ", ".join(entries) + "."


def match_line(view: ClassicView) -> str:
    for winner in view.competitors:
        if winner.id in view.match_won_by:
            tally = ", ".join(f"{each.name} ({each.matches_won})" for each in view.competitors)
            name = "The dealer" if winner.is_dealer else winner.name
            return f"{name} wins the match! {_best_players(view)}Matches won: {tally}."
    if view.at_match_point:
        return f"Match point: {', '.join(player.name for player in view.at_match_point)}."
    return f"First to {view.rules.match} wins."


def _best_players(view: ClassicView) -> str:
    if not (best := view.best_players):
        return ""
    names, wins = listed([player.name for player in best]), counted(best[0].score.wins, "win")
    if len(best) == 1:
        return f"The best player is {names}, with {wins}. "
    return f"The best players are {names}, with {wins} each. "


def _seat(name: str, hand: Hand, face_down: bool = False) -> list[str]:
    cards = [_card(card) for card in hand.cards]
    if face_down:
        cards.append(click.style("[??]", fg="bright_white", bg="blue"))
    bust = ", bust" if hand.is_bust else ""
    return [f"{name}: {total_text(hand)}{bust}", "  " + " ".join(cards)]


def _card(card: Card) -> str:
    colour = "red" if is_red(card) else "black"
    return click.style(f"[{card_text(card)}]", fg=colour, bg="bright_white")


def _is_styled() -> bool:
    return (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
