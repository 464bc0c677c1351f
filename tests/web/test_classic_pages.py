import pytest

from hotseat_blackjack.testing import Page


def test_one_click_starts_the_classic_two_player_game(players):
    assert players.look().state == "setup"
    assert players.page.offered == {"lobby", "new"}
    page = players.start()
    assert page.values("data-seat") == ["dealer", "1", "2"]
    assert [page.text(f'[data-seat="{seat}"] h2') for seat in (1, 2)] == ["Player 1", "Player 2"]
    assert page.text(".shoe") == ""
    assert "46 cards are left." in players.start(penetration=50).text(".shoe")


def test_a_round_from_the_deal_to_the_next(seated):
    players = seated("T6", "T9", "T7", draws="K")
    page = players.page
    assert (page.state, page.to_act, page.offered) == ("playing", "1", {"hit", "stay"})
    assert (page.cards(1), page.cards("dealer")) == (["TS", "6S"], ["TD", "hidden"])
    assert page.values("data-total") == ["10", "16", "19"]

    page = players.hit()
    assert page.story == "Ada draws the king of spades and busts with 26. Bo, your move."
    assert (page.to_act, page.outcomes(1)) == ("2", [])

    page = players.stay()
    assert page.story.endswith("The dealer must stay on 17. Bo wins: 19 is closest to 21.")
    assert (page.state, page.to_act, page.offered) == ("over", None, {"play-again"})
    assert page.values("data-outcome") == ["lose", "bust", "win"]
    assert page.values("data-wins") == ["0", "1", "0"]

    fingerprint = page.values("data-fingerprint")
    page = players.play_again()
    assert page.text("h1") == "Round 2"
    assert page.values("data-fingerprint") != fingerprint
    assert "Stacked" not in page.text()


def test_cards_have_labels_and_soft_totals_say_so(seated):
    page = seated("A6", "Q9", "T7").page
    labels = page.values("aria-label", "[data-hand]")
    assert labels[:4] == ["Ten of spades", "Face-down card", "Ace of spades", "Six of spades"]
    assert page.text('[data-seat="1"] .total') == "soft 17"
    described_by = page.soup.select_one("#status")["aria-describedby"].split()[0]
    assert (
        page.text(f"#{described_by}") == "You have soft 17, and the dealer shows the ten of spades."
    )


def test_only_new_cards_are_given_a_moment(seated):
    players = seated("23", "T9", "T7", draws="4")
    assert len(players.page.soup.select("[data-card][data-at]")) == 6
    assert [card["data-card"] for card in players.hit().soup.select("[data-card][data-at]")] == [
        "4S"
    ]


def test_refreshing_changes_nothing(seated):
    players = seated("T9", "T8", "T7")
    over = players.finish_round().html
    assert [players.look().html for _ in range(3)] == [over] * 3
    assert "Set-Cookie" not in players.page.headers


def test_a_form_sent_twice_deals_one_card(seated):
    players = seated("23", "T9", "T7", draws="42")
    turn = players.page.field("turn")
    players.hit()
    page = players.submit("hit", turn=turn)
    assert len(page.cards(1)) == 3
    assert "out of date" in page.notice


@pytest.mark.parametrize("turn", [None, "", "old", "é"])
@pytest.mark.parametrize("route", ["stay", "new", "coach"])
def test_a_stale_form_is_refused_before_its_values_are_read(seated, route, turn):
    players = seated("23", "T9", "T7")
    before = players.page.field("turn")
    page = players.submit(route, turn=turn, seats="99", coach="loud")
    assert (page.status, page.field("turn"), page.to_act) == (200, before, "1")
    assert ("out of date" if turn else "lacked the field “turn”") in page.notice


@pytest.mark.parametrize(
    ("routes", "reason"),
    [
        (["play-again", "deal", "shuffle"], "This round has to be finished first."),
        (["double", "insure", "rebuy"], "This table's rules do not allow that move."),
    ],
)
def test_an_illegal_move_says_why(seated, routes, reason):
    players = seated("56", "T9", "T7")
    before = players.page.field("turn")
    for route in routes:
        page = players.submit(route)
        assert (page.notice, page.field("turn")) == (f"Nothing was changed. {reason}", before)


def test_a_move_with_no_table_leads_to_set_up(players):
    page = players.hit()
    assert page.state == "setup"
    assert "no table" in page.notice
    assert players.look("/?notice=stale").notice is None
    players.start()
    assert players.look("/?notice=no-table").notice is None


def test_a_made_up_notice_is_not_shown(players):
    assert players.look("/?notice=<b>you+won").notice is None


def test_the_rules_page_describes_this_table(players):
    assert "shuffled before every round" in players.look("/rules").text()
    players.start(decks=3, penetration=40)
    text = players.look("/rules").text()
    assert "3 decks" in text
    assert "once 40%" in text


def test_the_last_round_asks_for_a_new_game(seated, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.engine.table.MAX_ROUNDS", 1)
    players = seated("AK", "T9", "T7")
    assert players.page.offered == set()
    assert "start a new game" in players.page.text()
    assert "last round" in players.play_again().notice


def test_a_client_that_prefers_it_gets_the_page_in_the_same_request(seated):
    players = seated("23", "T9", "T7", draws="4")
    form, prefer = {"turn": players.page.field("turn")}, {"Prefer": "wait=5, return=representation"}
    made, again = (Page(players.client.post("/hit", data=form, headers=prefer)) for _ in range(2))
    assert (made.status, made.html) == (200, players.look().html)
    assert (again.status, again.html) == (200, players.look("/?notice=stale").html)
    assert again.headers["Content-Location"] == "/?notice=stale"
    assert "nothing was changed" not in again.notice.lower()


@pytest.mark.parametrize("rule", ["wins", "stays"])
def test_the_rules_page_says_what_a_21_does_at_this_table(players, rule):
    players.start(twenty_one=rule)
    text = players.look("/rules").text()
    assert ("on the spot" in text, "by itself" in text) == (rule == "wins", rule == "stays")


def test_the_dealers_lone_ace_is_not_called_soft(seated):
    assert seated("T6", "A7").look().text(".dealer .total") == "11"
