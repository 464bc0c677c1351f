"""Soon after each step the table is at rest, and shows what the engine holds, on every screen."""

import pytest

from helpers.browser import HOME_NETWORK
from helpers.scale import scaled
from helpers.tables import NAMES, casino, classic, played
from hotseat_blackjack.narration.cards import total_text
from hotseat_blackjack.narration.numbers import chips_text

ROOMY = scaled([(360, 640)], [(360, 640), (390, 720), (768, 1024), (1280, 720), (1920, 1080)])
"""From the first of these up, a round without splits needs no scrolling."""
CRAMPED = scaled([(320, 454)], [(375, 553), (320, 454), (844, 390), (667, 320)])
PLAYERS = {f"name{seat}": name for seat, name in enumerate(NAMES, start=1)}
BETS = {f"bet{seat}": 100 for seat in range(1, 6)}

# A thing is in sight if it is opaque and on top, once the felt has been scrolled to it.
SCREEN = """() => {
    const felt = document.querySelector(".felt");
    const all = (query, within) => [...within.querySelectorAll(query)];
    const inSight = (element, x = .5, y = .5) => {
        element.scrollIntoView({block: "nearest"});
        const box = element.getBoundingClientRect();
        const top = document.elementFromPoint(box.x + box.width * x, box.y + box.height * y);
        return element.contains(top)
            && element.checkVisibility({opacityProperty: true, visibilityProperty: true});
    };
    const text = element => inSight(element) ? element.textContent.trim() : "out of sight";
    const card = each => each.offsetWidth >= 18 && inSight(each, .33, .2) ? each.dataset.card : "?";
    const hand = each => [all(".card", each).map(card), text(each.querySelector(".total"))];
    const figure = score => {
        const [now, earlier] = [score.querySelector("b"), getComputedStyle(score, "::before")];
        const showsEarlier = earlier.content !== "none" && earlier.visibility === "visible";
        return inSight(now) && !showsEarlier ? now.dataset.figure : "out of sight";
    };
    const seats = all(".seat", felt).map(seat => [
        text(seat.querySelector("h2")),
        figure(seat.querySelector(".score")),
        all("[data-hand]", seat).map(hand),
    ]);
    const html = document.documentElement;
    return {
        seats,
        dealer: all(".dealer [data-hand]", felt).map(hand),
        moving: document.getAnimations().map(each => each.animationName ?? each.transitionProperty),
        feltScrolls: felt.scrollHeight > felt.clientHeight + 1,
        pageScrolls: html.scrollHeight > innerHeight || html.scrollWidth > innerWidth,
    };
}"""


def shown(hand, *hidden):
    return [[*hand.cards, *hidden], total_text(hand)]


def score_of(player):
    return chips_text(player.purse.chips) if hasattr(player, "purse") else f"★{player.score.wins}"


def check(tab, table):
    """Changing the size makes a new layout, which must start no animation either."""
    has_split = any(len(hands) > 1 for hands in table.round.seats)
    seats = [
        [player.name, score_of(player), [shown(hand) for hand in hands]]
        for player, hands in zip(table.players, table.round.seats, strict=True)
    ]
    dealer = [shown(table.round.dealer, *["hidden"] * bool(table.hole_card))]
    tab.wait().until(lambda: tab.read("#connection", "element.textContent") == [""])
    for size in ROOMY + CRAMPED:
        tab.page.set_viewport_size({"width": size[0], "height": size[1]})
        screen = tab.page.evaluate(SCREEN)
        assert screen["moving"] == [], size
        assert screen["seats"] == seats, size
        assert screen["dealer"] == dealer, size
        assert not screen["pageScrolls"], size
        assert has_split or size in CRAMPED or not screen["feltScrolls"], size
        assert tab.out_of_view(".headline, .acts :is(button, input)") == [], size


def play(tab, table, moves):
    check(tab, table)
    for move in moves:
        table = table.play(move)
        tab.page.tap(f"button.{move}")
        check(tab.answered(), table)
    return table


@pytest.mark.parametrize("seats", scaled([2], range(1, 6)))
def test_a_classic_round(visit, seats):
    hands = [*["T6"] * (seats - 1), "92", "T5"]
    draws = "K" * (seats - 1) + "93"
    tab = visit(*hands, draws=draws).start(seats=seats, decks=4, **PLAYERS)
    table = play(tab, classic(*hands, draws=draws, decks=4), ["hit"] * seats + ["stay"])
    assert table.scores[seats - 1].wins == 1


@pytest.mark.parametrize("seats", scaled([5], range(1, 6)))
def test_a_casino_round(visit, seats):
    hands = [*["TT", "T6", "A5", "65"][: seats - 1], "T8", "T9"]
    moves = [*["stay", "hit", "surrender", "double"][: seats - 1], "stay"]
    tab = visit(*hands, draws="KQ").start("deal", rules="casino", seats=seats, **PLAYERS, **BETS)
    assert play(tab, casino(*hands, draws="KQ", bet=100), moves).round.over


@pytest.mark.parametrize("seats", scaled([2], [1, 2, 5]))
def test_a_round_of_splits(visit, seats):
    hands, draws = [*["AK"] * (seats - 1), "88", "97"], "88329TQK"
    tab = visit(*hands, draws=draws).start("deal", rules="casino", seats=seats, **PLAYERS, **BETS)
    moves = ["split"] * 3 + ["double"] + ["stay"] * 3
    assert play(tab, casino(*hands, draws=draws, bet=100), moves).round.over


def test_a_classic_round_against_four_computers(visit):
    hands, draws = ["T9", "T2", "T6", "T8", "23", "T5"], "5K493TK2"
    tab = visit(*hands, draws=draws).start(seats=5, computers=4, decks=4, **PLAYERS)
    table = classic(*hands, draws=draws, decks=4)
    check(tab, table)
    tab.page.tap("button.stay")
    check(tab.answered(), played(table, "stay  hit hit  hit stay  hit  hit hit hit"))


def test_a_casino_round_in_which_computers_split_and_double(visit):
    hands, draws = ["T9", "88", "65", "T6"], "TQK2"
    tab = visit(*hands, draws=draws)
    tab.start("deal", rules="casino", seats=3, computers=2, bet1=100, **PLAYERS)
    table = casino(*hands, draws=draws, bet=100)
    check(tab, table)
    tab.page.tap("button.stay")
    check(tab.answered(), played(table, "stay  split stay stay  double"))


@pytest.mark.parametrize("seats", scaled([2], [2, 5]))
def test_a_guests_phone(serve, browse, seats):
    hands = [*["T9"] * seats, "T7"]
    url = f"http://{HOME_NETWORK}:{serve(*hands).port}"
    host = browse(url.replace(HOME_NETWORK, "127.0.0.1"))
    host.start("deal", rules="casino", seats=seats, **PLAYERS, **BETS)
    [code] = host.go("/invite").leave_by("Show the code").read("[data-code]", "element.innerText")
    guest = browse(url).go(f"/at/{code}").play_as(NAMES[seats - 1])
    table = casino(*hands, bet=100)
    guest.page.set_viewport_size({"width": 360, "height": 640})
    assert guest.read(".dock", "element.offsetHeight") < [70]

    host.post("stay " * (seats - 1))
    table = played(table, "stay " * (seats - 1))
    guest.until(lambda: guest.state == f"seat {seats}")
    assert play(guest, table, ["stay"]).round.over


def test_the_story_leaves_the_splitters_name_and_hand_in_view(visit):
    tab = visit("88", "T9", "T9", "97", draws="3", size={"width": 375, "height": 553})
    tab.start("deal split", rules="casino", seats=3, coach="before", **BETS)
    tab.page.click("#story summary")
    tab.until(lambda: tab.out_of_view("[aria-current] h2, .active .card, .acts button") == [])
    tops = tab.read(".seat", "element.offsetTop")
    bottoms = tab.read(".seat", "element.offsetTop + element.offsetHeight")
    assert all(bottom <= top for bottom, top in zip(bottoms, tops[1:], strict=False))


@pytest.mark.parametrize("size", scaled([(360, 640)], [(360, 640), (1280, 720)]))
def test_text_at_200_percent_doubles(visit, size):
    sizes = """() => [...document.querySelectorAll("main *")]
        .filter(e => e.checkVisibility() && !e.closest("svg"))
        .filter(e => [...e.childNodes].some(node => node.data?.trim()))
        .map(e => [e.outerHTML.slice(0, 60), parseFloat(getComputedStyle(e).fontSize)])"""
    tab = visit("T9", "T6", "AK", "A7", size={"width": size[0], "height": size[1]})
    tab.start(rules="casino", seats=3, match=3, coach="before")
    for moves in ("deal insure decline decline", "stay surrender"):
        usual = tab.post(moves, **BETS).page.evaluate(sizes)
        tab.page.evaluate("document.documentElement.style.fontSize = '200%'")
        doubled = [[html, pytest.approx(2 * pixels, abs=0.1)] for html, pixels in usual]
        assert tab.page.evaluate(sizes) == doubled
        assert tab.out_of_view(".acts :is(.hit, .stay, .next)") == []


def test_insurance_and_surrender_leave_their_marks(visit):
    def marks(tab):
        return tab.read(".seat .tally", "element.innerText.split(/\\s+/).join(' ')")

    tab = visit("TT", "T6", "AK").start("deal insure decline", rules="casino", **BETS)
    assert marks(tab) == ["20 ±0 insurance +100", "16 −100"]
    tab = visit("TT", "T6", "A7").start("deal insure decline surrender", rules="casino", **BETS)
    assert marks(tab)[0].endswith("Surrendered insurance −50")
    assert marks(tab.post("stay"))[0] == "20 −100 Surrendered insurance −50"
