"""A form that comes late or twice is told only what the stored game shows."""

import pytest

from helpers.guests import guests_of

AGAIN = {"Sent-Again": "yes", "Prefer": "return=representation"}


def form_of(players, **fields):
    page = players.look()
    return {name: page.field(name) for name in ("turn", "since")} | fields


@pytest.mark.parametrize("rounds_later", [0, 1])
@pytest.mark.parametrize(("staked", "late", "is_missed"), [(0, 20, 1), (10, 20, 1), (10, 10, 0)])
def test_a_late_bet_is_missed_unless_it_was_staked(seated, staked, late, is_missed, rounds_later):
    hands = ["T9", "55", "T7"] if staked else ["T9", "T7"]
    host = seated(*hands, draws="98" * 6, seats=2, rules="casino", decks=6)
    [bo] = guests_of(host, 2)
    form = form_of(bo, bet2=late)
    if staked:
        bo.submit("deal", bet2=staked)
    host.submit("deal", **form_of(host, bet1=20, now="yes"))
    host.submit("stay")
    if staked:
        assert bo.submit("double", **form_of(bo)).notice is None
    if rounds_later:
        assert host.submit("deal", **form_of(host, bet1=20, now="yes")).notice is None
    missed = "Your bet did not count: the cards were dealt before it arrived."
    assert bo.submit("deal", **form).notice == (missed if is_missed else None)


@pytest.mark.parametrize(("names_this_game", "is_stale"), [(True, False), (False, True)])
def test_only_this_games_id_excuses_a_hosts_old_token(seated, names_this_game, is_stale):
    host = seated("23", "T9", "T7", draws="4")
    [ada] = guests_of(host, 1)
    page = host.look("/new")
    form = {"turn": page.field("turn"), "table": page.field("table") if names_this_game else "x"}
    ada.hit()
    assert ("notice" in host.client.post("/new", data=form).location) == is_stale


def test_a_drills_answer_that_is_sent_again_is_not_said_to_be_lost(players):
    form = {"cards": "6S 5H 6D", "move": "double", "turn": players.look("/practice").field("turn")}
    for _ in range(2):
        answer = players.client.post("/practice", data=form, headers=AGAIN)
    assert (answer.status_code, "notice" in answer.location) == (303, False)
