import pytest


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
    assert page.story.endswith(
        "Ada wins 7.50 chips: blackjack. Bo wins 20 chips: 19 beats the dealer's 17."
    )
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
    assert "more than the 200 chips held" in players.bet(201).alert


def test_a_broke_player_can_rebuy(casino):
    players = casino("T6", "T9", "T7", draws="K")
    players.bet(500, 10)
    players.submit("double")
    assert "rebuy" in players.stay().offered
    assert "less than one" in players.submit("rebuy", seat=2).notice
    assert "from 1 to 2" in players.submit("rebuy", seat="x").alert
    page = players.submit("rebuy", seat=1)
    assert page.text('[data-score="1"]') == "Ada 1,000 chips net −1,000, 1 rebuy"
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
        assert words in players.page.text(".house-rule")
    for words in ("pays 6 to 5", "soft 17 it hits", "up to 3 hands", "no surrender"):
        assert words in players.look("/rules").text()
