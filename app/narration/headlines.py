"""The one line over the buttons: whose move it is, or who won and why."""

from collections.abc import Sequence

from ..engine.casino import CasinoView
from ..engine.casino.chips import BETS
from ..engine.events import Paid
from ..engine.hands import Outcome
from ..game.game import AnyTable
from .language import _, listed, ngettext
from .names import shown_name
from .numbers import chips_text
from .story import Narrator


def match_result(table: AnyTable) -> str:
    """Say who won a match that is over, or how its only player did."""
    winners = table.match_winners
    names = listed([shown_name(winner.name) for winner in winners])
    if table.house_took_everything:
        return _("The house took everything.")
    if table.is_unopposed:
        return _lone_result(names, winners[0].result)
    if len(winners) > 1:
        return _("%(names)s share the match!", names=names)
    if winners[0].is_dealer:
        return _("The dealer wins the match!")
    return _("%(name)s wins the match!", name=names)


def _lone_result(name: str, net: int) -> str:
    if net > 0:
        return _("%(name)s ends %(chips)s up.", name=name, chips=chips_text(net))
    if net < 0:
        return _("%(name)s ends %(chips)s down.", name=name, chips=chips_text(-net))
    return _("%(name)s ends level.", name=name)


def casino_headline(view: CasinoView, names: Sequence[str]) -> str:
    round, hand = view.round, view.round.active_hand
    if not round.dealer.cards:
        if view.deal_refusal:
            return _("No bets can be placed.")
        return _("Place your bets: %(least)s to %(most)s.", least=BETS[0], most=BETS[-1])
    if round.turn is None or hand is None:
        return _who_won(view, names)
    name = names[round.turn.seat]
    if not view.asks_insurance:
        return Narrator(names, round).prompt()
    if view.offers_even_money:
        chips = chips_text(hand.bet)
        return _("%(name)s, take even money, a sure %(chips)s?", name=name, chips=chips)
    return _(
        "%(name)s, insure against blackjack for %(chips)s?",
        name=name,
        chips=chips_text(hand.insurance_price),
    )


def _who_won(view: CasinoView, names: Sequence[str]) -> str:
    people = {seat: net for seat, net in view.nets.items() if not view.players[seat].is_computer}
    nets, seats = people or view.nets, len(view.round.seats)
    winners = [seat for seat, net in nets.items() if net > 0]
    if len(winners) == seats > 2:
        return _("Everyone wins this round.")
    if len(winners) > 1:
        return _("%(names)s win.", names=listed([names[seat] for seat in winners]))
    # There is room for a reason only where one hand decided it.
    paid = [e for e in view.round.events if isinstance(e, Paid) and e.seat in (winners or nets)]
    narrator = Narrator(names, view.round)
    payment = narrator.payment(paid[0])
    why = payment.reason if len(paid) == 1 and payment.net == nets[paid[0].seat] else ""
    if winners and why:
        return _("%(name)s wins: %(why)s.", name=names[winners[0]], why=why)
    if winners:
        return _("%(name)s wins.", name=names[winners[0]])
    losers = [names[seat] for seat, net in nets.items() if net < 0]
    if not losers and len(nets) < len(view.nets):
        return _("%(names)s: no chips won or lost.", names=listed([names[seat] for seat in nets]))
    if not losers:
        return _("Nobody wins or loses.")
    # The dealer has not beaten someone who sat out, or who lost only their insurance.
    if len(losers) < seats or any(each.net >= 0 for each in paid):
        if why:
            return _("%(name)s loses: %(why)s.", name=losers[0], why=why)
        return ngettext("%(names)s loses.", "%(names)s lose.", len(losers), names=listed(losers))
    if not why:
        return _("The dealer wins.")
    if paid[0].outcome is Outcome.LOSE:
        why = _what_beat(paid[0])
    return _("The dealer wins: %(why)s.", why=why)


def _what_beat(lost: Paid) -> str:
    """Say what beat the hand, for a sentence that has already named the dealer."""
    if lost.dealer_blackjack:
        return _("blackjack beats %(total)s", total=lost.total)
    return _("%(dealer)s beats %(total)s", dealer=lost.dealer_total, total=lost.total)
