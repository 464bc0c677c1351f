"""What the course's pages show: the lessons with their rules, and the first lesson's table."""

from random import Random
from typing import Any, NamedTuple

from ...coach.chart import Chart
from ...coach.spots import UP_CARDS, Spot, cards_for
from ...engine import Move
from ...engine.cards import Card
from ...learning.count_progress import Step
from ...learning.first_lesson import HANDS, MOMENTS, Moment, moves_taught
from ...learning.lessons import LESSONS, Rule, Topic, rules_to_remember
from ...learning.practice import SET_LENGTH, Learner
from ...narration.cards import rank_text
from ...narration.language import _, ngettext
from ...narration.lessons import introduction, rule_in_words, teaching, topic_title
from ...narration.story import Narrator
from ..felt import buttons_for, dealer_hand, player_seats
from ..timeline import Timeline


class ShownRule:
    def __init__(self, rule: Rule) -> None:
        self.words = rule_in_words(rule)
        self.moves = [cell.move for cell in rule.cells]
        self.attributes = {
            "data-rule": "",
            "data-rows": " ".join(rule.rows),
            "data-moves": " ".join(self.moves),
        }
        self._row = rule.rows[0]

    @property
    def example(self) -> list[Card]:
        """Return a hand that the rule is about. It is the same one every time."""
        return cards_for(Spot(self._row, UP_CARDS[0]), Random(self._row))[:2]

    @property
    def strip(self) -> list[tuple[str, Move]]:
        """Return each up-card with its move."""
        return list(zip(map(rank_text, UP_CARDS), self.moves, strict=True))


class Lesson:
    set_length = SET_LENGTH

    def __init__(self, topic: Topic, chart: Chart) -> None:
        self.topic, self.title, self.introduction = topic, topic_title(topic), introduction(topic)
        self.rules = [ShownRule(rule) for rule in rules_to_remember(chart, topic)]
        self.has_surrender = any(Move.SURRENDER in rule.moves for rule in self.rules)


class Stop(NamedTuple):
    """One entry in the course, and how far a learner has got with it."""

    title: str
    endpoint: str
    values: dict[str, Any]
    is_done: bool
    progress: str = ""


def course_for(learner: Learner) -> list[Stop]:
    drills = len(Step) - len(learner.counting.steps_to_do)
    return [
        Stop(_("Your first hands"), "learn.first_lesson", {}, learner.has_played_first_lesson),
        *(_stop_at(lesson, learner) for lesson in LESSONS),
        Stop(
            _("Counting cards"),
            "learn.counting",
            {},
            drills == len(Step),
            _("%(done)s of %(all)s drills", done=drills, all=len(Step)) if drills else "",
        ),
    ]


def next_stop(learner: Learner) -> Stop | None:
    """Return the next basic lesson. Someone who has answered hands is past the first one."""
    first, *lessons, _counting = course_for(learner)
    to_do = lessons if learner.answered else [first, *lessons]
    return next((stop for stop in to_do if not stop.is_done), None)


def _stop_at(lesson: Topic, learner: Learner) -> Stop:
    known, progress = len(learner.known.intersection(lesson.spots)), ""
    if lesson in learner.best_scores:
        progress = _(
            "%(right)s of %(all)s right", right=learner.best_scores[lesson], all=SET_LENGTH
        )
    elif known:
        progress = ngettext("%(num)s hand learnt", "%(num)s hands learnt", known)
    is_done = learner.has_done(lesson)
    return Stop(topic_title(lesson), "learn.lesson", {"topic": lesson}, is_done, progress)


class FirstLessonPage:
    hands = len(HANDS)

    def __init__(self, so_far: list[Moment], was_wrong: bool) -> None:
        moment, self.step = so_far[-1], len(so_far) - 1
        self.view = view = moment.view
        self.move, self.was_wrong = moment.move, was_wrong
        self.is_last = moment is MOMENTS[-1]
        self.teaching = teaching(moment)
        self.timeline = Timeline(() if was_wrong else moment.news)
        self.dealer = dealer_hand(view, self.timeline)
        [self.seat] = player_seats(view, self.timeline)
        narrator = Narrator((_("Player"),), view.round)
        told = () if was_wrong else map(narrator.tell, moment.news)
        self.story = narrator.situation() if moment.move else " ".join(filter(None, told))
        taught = moves_taught(so_far)
        self.buttons = [button for button in buttons_for(view.choices) if button.move in taught]
