import pytest

from helpers.guests import guests_of
from hotseat_blackjack.engine.errors import Fault
from hotseat_blackjack.narration.errors import explain


@pytest.fixture
def casino(seated):
    return lambda *hands, **fields: seated(*hands, rules="casino", **fields)


def test_a_round_from_the_bets_to_the_next_bets(casino):
    players = casino("AK", "T9", "T7")
    page = players.page
    assert (page.state, page.offered, page.values("data-hand")) == ("betting", {"deal"}, [])
    fingerprint = page.values("data-fingerprint")

    page = players.bet(5, 20)
    assert page.values("data-fingerprint") == fingerprint
    assert (page.to_act, page.offered) == ("2", {"hit", "stay", "double", "surrender"})
    assert page.story.endswith("The dealer peeks: no blackjack. Ada has blackjack. Bo, your move.")
    assert page.values("data-chips") == ["995.00", "980.00"]

    page = players.stay()
    assert [result.text for result in page.soup.select(".result")] == ["+7.50", "+20"]
    assert page.story.endswith(
        "Ada wins 7.50 chips: blackjack. Bo wins 20 chips: 19 beats the dealer's 17. "
        "Ada and Bo win."
    )
    assert page.soup.select_one(".headline")["aria-hidden"] == "true"
    assert [len(page.soup.select(f'[data-seat="{n}"] .leader')) for n in (1, 2)] == [0, 1]
    assert page.values("data-chips") == ["1007.50", "1020.00"]
    assert page.values("data-outcome") == ["blackjack", "win"]
    assert page.text('[data-score="1"]') == "Ada 1,007.50 chips net +7.50"
    assert (page.field("bet1"), page.field("bet2")) == ("5", "20")
    assert page.offered == {"play-again", "shuffle"}


@pytest.mark.parametrize(
    "bet", ["0", "-1", "2.5", "501", "ten", "1.000", "1e1", "1 0", "nan", "2²", "①"]
)
def test_a_wrong_bet_stakes_nothing_and_is_kept(casino, bet):
    page = casino("T9", "T8", "T7").bet(bet, "25")
    assert (page.status, page.state) == (400, "betting")
    assert f"Ada's bet must be a whole number from 1 to 500, not “{bet}”." in page.alert
    assert (page.field("bet1"), page.field("bet2")) == (bet, "25")
    assert page.values("data-chips") == ["1000.00", "1000.00"]


@pytest.mark.parametrize(
    "bet", [" 10 ", "10.00", "10,0", "+10", "010", "１０", "١٠", "\xa010", "\u200f10\u200e"]
)
def test_ten_can_be_typed_in_many_ways(casino, bet):
    assert casino("T9", "T7").bet(bet).values("data-chips") == ["990.00"]


def test_an_empty_bet_sits_out_but_somebody_must_bet(casino):
    players = casino("T9", "T8", "T7")
    assert "Somebody must bet" in players.bet("", " ").alert
    page = players.bet("", 10)
    assert (page.cards(1), len(page.cards(2))) == ([], 2)
    assert players.finish_round().field("bet1") == ""


def test_a_bet_sent_twice_is_staked_once(casino):
    players = casino("T9", "T7")
    turn = players.page.field("turn")
    players.bet(10)
    assert players.submit("deal", turn=turn, bet1=10).values("data-chips") == ["990.00"]


def test_the_next_bet_is_lowered_to_what_is_held(casino):
    players = casino("T6", "T7", draws="K")
    players.bet(400)
    assert players.submit("double").field("bet1") == "200"
    assert "more than the chips held (200)" in players.bet(201).alert


def test_a_broke_player_can_rebuy(casino):
    players = casino("T6", "T9", "T7", draws="K")
    players.bet(500, 10)
    players.submit("double")
    assert "rebuy" in players.stay().offered
    assert "less than one" in players.submit("rebuy", seat=2).notice
    assert "from 1 to 2" in players.submit("rebuy", seat="x").alert
    page = players.submit("rebuy", seat=1)
    assert page.text('[data-score="1"]') == "Ada 1,000 chips net −1,000 1 rebuy"
    assert "rebuy" not in page.offered
    assert len(players.client.get("/history.json").json["rounds"]) == 1


def test_with_nobody_able_to_bet_only_the_rebuy_leads_on(casino):
    players = casino("T6", "T7", draws="K")
    players.bet(500)
    assert "finished first" in players.submit("rebuy", seat="x").notice
    assert players.submit("double").offered == {"rebuy", "shuffle"}
    assert "Take new chips" in players.bet(10).notice
    assert "play-again" in players.submit("rebuy", seat=1).offered


def test_split_hands_show_in_order_with_the_active_one_marked(casino):
    players = casino("88", "9T", draws="6KA")
    players.bet(10)
    players.submit("split")
    page = players.hit()
    assert page.values("data-total", '[data-seat="1"]') == ["24", "19"]
    assert page.soup.select_one("[data-hand].active")["data-total"] == "19"
    assert players.stay().outcomes(1) == ["bust", "push"]


def test_insurance_on_a_blackjack_is_called_even_money(casino):
    page = casino("AK", "A7").bet(10)
    assert (page.state, page.offered) == ("playing", {"insure", "decline"})
    assert "even money" in page.story


def test_the_felt_and_the_rules_page_state_the_tables_rules(casino):
    players = casino("T9", "T7", payout="6:5", soft17="hit", surrender="no", max_hands=3)
    for words in ("pays 6 to 5", "hits soft 17", "Split to 3 hands", "No surrender"):
        assert words in players.page.text("#story")
    for words in ("pays 6 to 5", "also hits a soft 17", "up to 3 hands", "no surrender"):
        assert words in players.look("/rules").text()


def test_even_money_is_called_that_in_the_hint_the_result_and_the_history(casino):
    players = casino("AK", "A7", coach="before")
    assert "Even money loses" in players.bet(10).text("#story")
    assert players.submit("insure").text(".headline") == "Ada wins: even money."
    assert "Ada wins 10 chips: even money." in players.look("/history").text("[data-round]")
    assert players.page.text(".moves") == "Even money"


def test_what_cannot_be_done_says_why(casino):
    players = casino("T6", "T7", draws="KTA97")
    assert "To sit out, leave it empty." in players.bet(0).alert
    assert "equal value" in players.bet(400).soup.select_one(".move.split")["title"]
    players.submit("double")
    page = players.bet(200)
    assert "Ada has too few chips to insure." in page.story
    assert page.text(".move.double small") == "can't afford"


def test_there_is_no_soft_21_and_no_contradiction_about_soft_17(casino):
    players = casino("A5", "T7", draws="5", soft17="hit")
    players.bet(10)
    assert "and has 21." in players.hit().story
    assert "17 or more" not in players.look("/rules").text()


def test_the_casino_rules_can_be_read_before_there_is_a_table(players):
    assert "/new/rules?rules=casino" in players.look().values("href")
    assert "standard casino rules" in players.look("/rules/casino").text()
    assert players.look("/rules/poker").status == 404


def test_a_european_table_has_no_hidden_card_and_says_so(casino):
    players = casino("T2", "KA", hole_card="no", double="9–11")
    page = players.bet(10)
    assert (page.cards("dealer"), page.offered) == (["KS"], {"hit", "stay", "surrender"})
    assert "No hole card" in page.text("#story")
    assert "second card is the ace of spades. That is blackjack." in players.stay().story
    for words in ("There is no hole card", "total 9, 10 or 11", "not offered under an ace"):
        assert words in players.look("/rules").text()
    assert "peeks" not in players.page.text()


def test_a_bet_typed_before_another_browsers_deal_is_not_offered_after_it(casino):
    host = casino("T9", "T7", seats=2, draws="T9T7")
    [bo] = guests_of(host, 2)
    assert bo.submit("coach", bet2="lots").field("bet2") == "lots"
    host.look()
    host.submit("deal", bet1=10, now="yes")
    host.submit("stay")
    assert bo.look().field("bet2") != "lots"


def test_each_game_keeps_its_own_typed_bets(casino):
    players = casino("T9", "T7")
    for typed in (77, 33):
        players.start(rules="casino", seats=1)
        players.bet(10)
        players.finish_round()
        players.submit("coach", bet1=typed)
    assert players.resume(players.games()[1]).field("bet1") == "77"


@pytest.mark.parametrize(
    ("hands", "moves", "results", "headline"),
    [
        (("T9", "AK"), "insure", ["±0"], "Nobody wins or loses."),
        (("T9", "A7"), "insure stay", ["+5"], "Ada wins."),
        (("T7", "T9"), "stay", ["−10"], "The dealer wins: 19 beats 17."),
        (("99", "T7"), "split stay stay", ["+10", "+10", "+20"], "Ada wins."),
    ],
)
def test_a_seats_result_is_its_whole_result(casino, hands, moves, results, headline):
    players = casino(*hands, draws="TT")
    players.bet(10)
    page = [players.submit(move) for move in moves.split()][-1]
    assert [result.text for result in page.soup.select(".result")] == results
    assert page.text(".headline") == headline


def test_lost_insurance_is_shown_at_the_peek(casino):
    players = casino("T9", "T8", "A7")
    players.bet(10, 10)
    assert players.submit("insure").text(".insured") == "insured 5"
    assert players.submit("decline").text(".insured") == "insurance −5"
    assert "no blackjack. Ada's insurance is lost." in players.page.story


def test_the_dealer_is_not_said_to_beat_a_player_who_pushed(casino):
    players = casino("T9", "T8", "T9")
    players.bet(10, 10)
    assert players.finish_round().text(".headline") == "Bo loses."


def test_half_a_chip_has_two_places_wherever_it_is_written(casino):
    players = casino("AK", "T7")
    assert "wins 7.50 chips" in players.bet(5).story
    assert "held (7.50)" in explain(Fault.BET_TOO_HIGH, {"bet": 10, "chips": 7.5})


@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_the_rules_lead_with_cards_and_few_words(players, rules):
    page = players.look(f"/rules/{rules}")
    for fold in page.soup.select("main details"):
        fold.extract()
    assert len(page.text().split()) < 200
    assert page.soup.select(".lead + .examples .card")
    assert "/learn/last" in page.values("href", "main")
    assert ("No casino deals this game" in page.text()) == (rules == "classic")


def test_with_no_table_the_rules_lead_to_the_casino_game_before_any_rule(players):
    link = players.look("/rules").soup.select_one("main a[href='/rules/casino']")
    assert link.find_next(class_="lead")


def test_the_rules_put_hit_before_insurance(players):
    text = players.look("/rules/casino").text()
    assert text.index("Hit") < text.lower().index("insur")
