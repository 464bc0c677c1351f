"""Random games in which people, guests and computer players come and go."""

import secrets
from random import Random

import pytest

from helpers.guests import browser_beside
from helpers.scale import scaled
from hotseat_blackjack import check
from hotseat_blackjack.engine import CasinoTable
from hotseat_blackjack.engine.casino.chips import BUY_IN
from hotseat_blackjack.testing import Players
from hotseat_blackjack.web.browser import browser

NAMES = ["", "Ada", "Bo", "Hal", "Computer 1"]
MOVES = {"hit", "stay", "double", "split", "surrender", "insure", "decline"}


def set_up(rules, random):
    seats = random.randint(2, 5)
    return {
        "rules": rules,
        "seats": seats,
        "computers": random.randrange(1, seats),
        "match": random.choice(["", 2, 4]),
        "catch_up": random.choice(["yes", "no"]),
        "twenty_one": random.choice(["wins", "stays"]),
        "coach": random.choice(["off", "after"]),
        "decks": 2 if rules == "casino" else 1,
        "penetration": 90,  # so that shoes run dry
    }


def do_something(players, code, random):
    """Play on, or else try any change of company. It may well be refused."""
    page, seat, name = players.look(), random.randint(1, 5), random.choice(NAMES)
    if moves := sorted(page.offered & MOVES):
        return players.submit(random.choice(moves))
    if page.winners and random.random() < 0.5:
        return players.rematch()
    if random.random() < 0.5:
        fields = page.soup.select("input[data-most]")
        return players.submit(
            "deal", **{f["name"]: random.choice(["", 1, *[f["data-most"]] * 4]) for f in fields}
        )
    return random.choice(
        [
            lambda: players.join(name),
            lambda: players.submit("join", computer="yes", name=name),
            lambda: players.leave(seat),
            lambda: players.rename(seat, name),
            lambda: players.take_seat(code, seat),
            lambda: players.take_seat(code, name=name),
            lambda: players.submit("rebuy", seat=seat),
            lambda: players.submit("skip"),
        ]
    )()


def check_the_table(host):
    with host.client:
        host.client.get("/players")
        table, holders = browser.game.table, browser.own.state.invitation.holders
    assert table.round.over or table.round.turn.seat not in table.computers
    assert len(table.computers) < len(table.players)
    assert not [each for each in table.people if each.is_computer and each.entrant in holders]
    if isinstance(table, CasinoTable) and table.round.over:
        for purse in (person.purse for person in table.people):
            assert purse.chips == BUY_IN * (1 + purse.rebuys) + purse.net + purse.head_start
    return table


@pytest.mark.parametrize("rules", ["classic", "casino"])
@pytest.mark.parametrize("seed", range(scaled(2, 10)))
def test_a_table_with_computers_stays_sound(make_app, monkeypatch, rules, seed):
    random = Random(seed)
    monkeypatch.setattr(secrets, "token_bytes", Random(seed).randbytes)
    host = Players(make_app(PATIENCE=0).test_client())
    host.start(**set_up(rules, random))
    code, guest = host.invite(), browser_beside(host)
    guest.take_seat(code)
    for steps_left in reversed(range(60)):
        assert do_something(random.choice([host, host, guest]), code, random).status < 500
        if check_the_table(host).match_won_by or not steps_left:
            report = check.report(host.client.get("/history.json").json)
            assert [line for passed, line in report if passed is False] == []
