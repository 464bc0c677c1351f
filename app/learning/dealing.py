"""Which hand a set asks next: a fresh one as often as a shoe deals it, or one that was missed."""

from collections.abc import Sequence
from random import Random

from ..coach.chart import chance_at, first_decision
from ..coach.decisions import Decision
from ..coach.spots import Spot, cards_for
from ..engine.cards import Card
from ..engine.casino import CasinoView
from .lessons import Topic
from .practice import Learner, Miss

_SHARE_OF_MISSED_HANDS = 0.35


def next_hand(learner: Learner) -> CasinoView | None:
    """Return the hand to ask, or None if the topic is mistakes and there are none."""
    if hand := learner.hand_to_correct:
        return hand
    rules, topic = learner.rules, learner.current_set.topic
    chance = Random(f"{learner.seed}:{learner.answered}")
    just_asked = learner.last and learner.last.spot
    misses = [miss for miss in learner.misses if miss.spot != just_asked]
    if topic is Topic.MISTAKES:
        to_clear = misses or learner.misses
        return chance.choice(to_clear).dealt_again(rules, chance) if to_clear else None
    if chance.random() < _SHARE_OF_MISSED_HANDS and (missed := _to_mix_in(misses, learner)):
        return chance.choice(missed).dealt_again(rules, chance)
    fresh = [Spot.named(spot) for spot in topic.spots if spot != just_asked]
    [spot] = chance.choices(fresh, [chance_at(spot, rules.decks) for spot in fresh])
    return first_decision(rules, *cards_for(spot, chance))


def hand_with(cards: Sequence[Card], learner: Learner) -> CasinoView | None:
    """Find the hand that an answer is about, from the player's cards and then the dealer's."""
    asked = next_hand(learner)
    if asked and Decision.of(asked).shown == tuple(cards):
        return asked
    return first_decision(learner.rules, *cards) if len(cards) == 3 else None


def _to_mix_in(misses: Sequence[Miss], learner: Learner) -> list[Miss]:
    """Keep the mistakes under the learner's rules, in this topic or a lesson that is done."""
    topics = (learner.current_set.topic, *learner.best_scores)
    spots = {spot for topic in topics for spot in topic.spots}
    return [
        miss
        for miss in misses
        if miss.spot in spots and (miss.decision is None or miss.decision.rules == learner.rules)
    ]
