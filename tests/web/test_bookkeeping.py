"""What the coach, practice, the history and the limits keep count of."""

import re

from msgspec.structs import replace

from hotseat_blackjack.coach.chart import first_decision
from hotseat_blackjack.coach.spots import spot_of
from hotseat_blackjack.coach.verdicts import CoachScore, Grade, Verdict
from hotseat_blackjack.engine import CasinoRules, Move
from hotseat_blackjack.learning.dealing import next_hand
from hotseat_blackjack.learning.lessons import Topic
from hotseat_blackjack.learning.practice import Learner
from hotseat_blackjack.testing import Players

RULES = CasinoRules(decks=1)


def test_the_verdict_shown_is_on_a_hands_latest_move(seated):
    players = seated("23", "T7", draws="K", coach="after")
    assert players.hit().values("data-verdict") == ["best"]
    assert players.stay().values("data-verdict") == ["mistake"]


def test_the_coachs_score_adds_up_the_costs_of_mistakes_only():
    score = CoachScore()
    for grade, cost in [(Grade.MISTAKE, 0.5), (Grade.CHART, 0.125), (Grade.MISTAKE, 0.25)]:
        score = score.after(Verdict(0, 0, 0, Move.HIT, Move.STAY, cost, False, grade))
    assert score == CoachScore(moves=3, right_moves=1, cost=0.75)


def test_a_wrong_answer_unlearns_a_hand():
    eleven = first_decision(RULES, "6S", "5H", "6D")
    learnt = Learner("Ada", rules=RULES).after(eleven, Move.DOUBLE)
    assert learnt.known == {str(spot_of(eleven))}
    assert learnt.after(eleven, Move.STAY).known == set()


def test_practice_repeats_the_last_hand_only_if_there_is_no_other():
    eleven = first_decision(RULES, "6S", "5H", "6D")
    thirteen = first_decision(RULES, "TS", "3H", "6D")
    ada = Learner("Ada", rules=RULES)

    def dealt_to(learner):
        learner = learner.practising(Topic.MISTAKES).after(eleven, Move.DOUBLE)
        return {spot_of(next_hand(replace(learner, seed=n))) for n in range(20)}

    assert dealt_to(ada.after(thirteen, Move.HIT).after(eleven, Move.STAY)) == {spot_of(thirteen)}
    assert dealt_to(ada.after(eleven, Move.STAY)) == {spot_of(eleven)}


def test_a_full_last_page_of_history_has_no_empty_one_after_it(seated, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.web.history.routes.ROUNDS_PER_PAGE", 1)
    players = seated("T9", "T7")
    players.finish_round()
    assert players.look("/history").values("data-round") == ["1"]
    assert players.look("/history?page=2").status == 404


def test_limits_with_the_same_rate_are_counted_apart(make_app, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.web.limits.EXPORT_LIMIT", "1/hour")
    players = Players(make_app(NEW_TABLE_LIMIT="1/hour").test_client())
    assert [players.client.get("/history.json").status_code for _ in range(2)] == [200, 429]
    assert players.start().status == 200


def test_the_finale_ranks_those_who_lost_from_best_to_worst(seated):
    players = seated("T6", "T7", "T9", "T7", rules="casino", match=1, name3="Cy")
    players.bet(10, 10, 10)
    standings = players.finish_round().text("[aria-label=Standings]")
    assert re.findall("Ada|Bo|Cy", standings) == ["Cy", "Bo", "Ada"]
