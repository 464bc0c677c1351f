"""Who may do what at a shared table, for every POST route."""

import re

import pytest

from helpers.guests import browser_beside, guests_of, version
from hotseat_blackjack.testing import Players
from hotseat_blackjack.web.browser import browser

HOST, BO, WATCHER = "host", "bo", "watcher"


def to_act(seat, hands=("88", "88", "97")):
    def arrange(seated):
        host = seated(*hands, draws="2345", rules="casino")
        host.bet(10, 10)
        if seat == 2:
            host.submit("stay" if "stay" in host.page.offered else "decline")
        return host

    return arrange


def between_rounds(seated, **options):
    host = seated("T9", "T8", "T7", rules="casino", **options)
    host.bet(10, 10)
    host.finish_round()
    return host


def after_a_match(seated):
    return between_rounds(seated, match=1)


def all_broke(seated):
    host = seated("T6", "T6", "T9", draws="TTT669", rules="casino")
    for _ in range(2):
        host.bet(500, 500)
        host.finish_round()
    return host


# The host holds seat 1, and Bo's browser seat 2.
CASES = [
    *(
        (move, {}, to_act(seat), {who})
        for move in ("hit", "stay", "double", "split", "surrender")
        for seat, who in ((1, HOST), (2, BO))
    ),
    *(
        (move, {}, to_act(seat, ("88", "88", "A7")), {who})
        for move in ("insure", "decline")
        for seat, who in ((1, HOST), (2, BO))
    ),
    ("deal", {"bet1": 5, "bet2": 5}, between_rounds, {HOST, BO}),
    ("play-again", {"bet1": 5, "bet2": 5}, between_rounds, {HOST, BO}),
    ("deal", {"bet1": 5, "bet2": 5, "now": "yes"}, between_rounds, {HOST}),
    ("play-again", {"bet1": 5, "bet2": 5, "now": " YES"}, between_rounds, {HOST}),
    ("rebuy", {"seat": 1}, all_broke, {HOST}),
    ("rebuy", {"seat": 2}, all_broke, {BO}),
    ("coach", {"coach": "before"}, between_rounds, {HOST, BO}),
    ("coach", {"coach": "before", "seat": "١"}, between_rounds, {HOST}),
    ("rename", {"seat": 1, "name": "Al"}, between_rounds, {HOST}),
    ("rename", {"name2": "Al"}, between_rounds, {BO}),
    ("leave", {"seat": 1}, between_rounds, {HOST}),
    ("leave", {"seat": 2}, between_rounds, {BO}),
    ("join", {"name": "Cy"}, between_rounds, {HOST, BO, WATCHER}),
    ("join", {"name": "Cy", "name1": "Al"}, between_rounds, {HOST}),
    ("rematch", {}, after_a_match, {HOST, BO}),
    ("release", {"seat": 2}, to_act(2), {HOST, BO}),
    ("shuffle", {}, between_rounds, {HOST}),
    ("new", {}, between_rounds, {HOST}),
    ("uninvite", {}, between_rounds, {HOST}),
    ("lobby", {}, between_rounds, {HOST}),
    ("recode", {}, between_rounds, {HOST}),
]


def stored_table(host):
    interface = host.client.application.session_interface
    return interface.repository.load(host.client.get_cookie("blackjack").value).state


@pytest.mark.parametrize(("route", "fields", "arrange", "allowed"), CASES)
def test_only_those_who_may_change_the_table(seated, route, fields, arrange, allowed):
    host = arrange(seated)
    browsers = dict(zip((BO, WATCHER), guests_of(host, 2, None), strict=True)) | {HOST: host}
    before = stored_table(host)
    for who in browsers.keys() - allowed:
        assert browsers[who].submit(route, **fields).notice.startswith("Nothing was changed.")
        assert stored_table(host) == before
    repository = host.client.application.session_interface.repository
    for who in allowed:
        assert browsers[who].submit(route, **fields).notice is None
        assert stored_table(host) != before
        snapshot = repository.load(host.client.get_cookie("blackjack").value)
        repository.update(snapshot, lambda _: before.play_on(before.running))


@pytest.mark.parametrize(("who", "may"), [(HOST, True), (BO, False), (WATCHER, False)])
def test_only_another_player_may_skip(seated, monkeypatch, who, may):
    host = to_act(2)(seated)
    browsers = dict(zip((BO, WATCHER), guests_of(host, 2, None), strict=True)) | {HOST: host}
    monkeypatch.setitem(host.client.application.config, "PATIENCE", 0)
    browsers[who].submit("skip")
    assert (host.look().state == "over") == may


def test_only_the_host_starts_from_the_lobby(players):
    [code] = players.submit("lobby").values("data-code")
    bo = browser_beside(players)
    bo.take_seat(code, name="Bo")
    assert bo.submit("start").state == "lobby"
    assert players.submit("start").state == "betting"


@pytest.mark.parametrize(("who", "left"), [(HOST, 2), (BO, 1), (WATCHER, 2)])
def test_departing_takes_only_a_guest_s_own_players(seated, who, left):
    host = between_rounds(seated)
    browsers = dict(zip((BO, WATCHER), guests_of(host, 2, None), strict=True)) | {HOST: host}
    browsers[who].submit("depart")
    assert len(stored_table(host).running.table.players) == left


def test_every_post_route_declares_its_right(make_app):
    app = make_app()
    posts = [rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    views = {rule.rule: app.view_functions[rule.endpoint] for rule in posts}
    assert [rule for rule, view in views.items() if not hasattr(view, "declares_its_right")] == []


@pytest.mark.parametrize("change", ["change_table", "change_own"])
def test_a_route_that_declares_no_right_can_change_nothing(make_app, change):
    app = make_app()
    app.post("/new-route", endpoint="new")(lambda: getattr(browser, change)(lambda _: None))
    players = Players(app.test_client())
    before = players.start().field("turn")
    app.testing = True
    with pytest.raises(RuntimeError, match="declares no right"):
        players.submit("new-route")
    assert players.look().field("turn") == before


def test_no_means_no(seated):
    host = between_rounds(seated)
    [bo] = guests_of(host, 2)
    assert "Only the host" in bo.start(leave="no").notice
    watcher = browser_beside(host)
    assert watcher.submit(f"at/{host.invite()}", new="no").own_seats == []


def test_a_guest_cannot_invite_release_another_or_reach_the_host_s_games(seated):
    host = between_rounds(seated)
    host.start()
    ada, bo = guests_of(host, 1, 2)
    before, games = stored_table(host), host.games()
    assert "Only the host" in bo.submit("invite").notice
    assert "another screen" in bo.submit("release", seat=1).notice
    assert [ada.resume(games[1]).status, ada.forget(games[0]).status] == [400, 400]
    assert (ada.games(), stored_table(host)) == ([], before)


def test_a_guest_s_bet_for_another_seat_does_not_count(seated):
    host = between_rounds(seated)
    [bo] = guests_of(host, 2)
    assert bo.bet(500, 20).state == "over"
    host.look()
    assert host.bet(30, 500).values("data-chips") == ["980.00", "990.00"]


def test_no_answer_to_a_guest_holds_a_secret(seated):
    host = between_rounds(seated, match=1, name1="Earlier")
    host.rematch()
    host.rename(1, "Ada")
    bo, watcher = guests_of(host, 2, None)
    host.bet(10)
    bo.bet(None, 10)
    shelf = stored_table(host)
    table, earlier = shelf.running.table, host.games()[1]
    secrets = [
        host.client.get_cookie("blackjack").value,
        table.shoe.key.hex(),
        f'"{table.hole_card}"',
        earlier,
        "Earlier",
        *shelf.invitation.guests,
    ]
    app = host.client.application
    paths = [
        re.sub("<code>", shelf.invitation.code, rule.rule)
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and rule.arguments <= {"code"}
    ]
    paths += [f"/changes?since={earlier}.0.0.0", f"/?since={shelf.running.id}.0.0.0"]
    for guest in (bo, watcher):
        for path in paths:
            answer = guest.client.get(path)
            told = answer.data.decode("latin-1") + str(answer.headers)
            if path.startswith("/practice"):  # which deals cards of its own
                told = re.sub(' data-card=".."', "", told)
            found = [secret for secret in secrets if secret in told]
            assert found == [], path
    assert 'data-card="hidden"' in bo.look().html


def test_a_stranger_s_poll_shows_nothing_of_the_table(seated):
    host = between_rounds(seated)
    guests_of(host)
    assert browser_beside(host).look(f"/changes?since={version(host)}").state == "setup"
