"""The pages of learning keep to one person and one set of rules, and tell them the truth."""

from urllib.parse import urlencode, urlsplit

import pytest

from hotseat_blackjack.testing import Players

PAGES = ("/learn", "/strategy", "/counting", "/practice", "/practice/count")
BO_IN_EUROPE = "name=Bo&hole_card=no"


def answer(players, query, cards, move):
    players.look(f"/practice?{query}")
    return players.submit(f"practice?{query}", cards=cards, move=move)


def follow(players, address):
    while (response := players.client.get(address)).location:
        address = response.location
    return players.look(address)


def shown(page):
    """The person, and whether the rules are European."""
    person = page.text(".studying bdi, .learner summary bdi")
    return person, "No hole card" in page.text(".rules-in-brief, .studying + .hint")


def ways_on(page):
    """Where its links and forms lead, except those that choose another person or table."""
    others = page.soup.select(".learner a, .tables a, .record a[href^='/strategy']")
    yield from (link["href"] for link in page.soup.select("a[href]") if link not in others)
    for form in page.soup.select("form[action]:not(#who, #forget, [action^='/learn/first'])"):
        fields = form.select("input[type=hidden], input[checked]")
        query = urlencode({field["name"]: field.get("value", "") for field in fields})
        yield form["action"] if form.get("method") == "post" else f"{form['action']}?{query}"


def from_the_menu(players):
    return follow(
        players, players.look().soup.select_one("#menu").find("a", string="Learn")["href"]
    )


def learnt(players, query):
    return players.look(f"/practice?{query}").text(".learnt")


def weak_spots(players):
    return [
        " ".join(li.text.split()) for li in players.look("/strategy").soup.select(".costliest li")
    ]


def after_a_game(make_app, cards, *moves, **options):
    players = Players(make_app(STACKED_CARDS=cards).test_client())
    players.start(seats=1, rules="casino", coach="after", **options)
    players.bet(100)
    for move in moves:
        players.submit(move)
    players.start()
    return players


@pytest.mark.parametrize(
    ("table", "query", "is_european"),
    [("yes", BO_IN_EUROPE, True), ("no", "name=Bo&decks=6", False)],
)
def test_every_link_and_form_keeps_the_person_and_the_rules(players, table, query, is_european):
    players.start(name1="Ada", name2="Bo", rules="casino", hole_card=table)
    answer(players, query, "TS 3H 6D", "hit")
    answer(players, "name=Ada", "TS 3H 6D", "hit")
    waiting, seen = {f"/strategy?{query}"}, {}
    while waiting:
        page = follow(players, address := waiting.pop())
        is_a_lesson = address.startswith("/learn/")  # which names neither, but leads on
        seen[address] = ("Bo", is_european) if is_a_lesson else shown(page)
        waiting |= {way for way in ways_on(page) if way.startswith(PAGES)} - seen.keys()
    assert {urlsplit(address).path for address in seen} >= set(PAGES)
    assert seen == dict.fromkeys(seen, ("Bo", is_european))


def test_the_menu_leads_to_the_last_answer(players):
    players.start(name1="Ada", name2="Cy", rules="casino")
    assert shown(from_the_menu(players)) == ("Ada", False)
    answer(players, "name=Ada", "TS 3H 6D", "stay")
    answer(players, BO_IN_EUROPE, "TS 3H 6D", "stay")
    assert shown(from_the_menu(players)) == ("Bo", True)
    assert shown(players.look("/practice")) == ("Ada", False)


def test_a_counting_answer_is_a_last_answer_too(players):
    players.start()
    address = f"practice/count?step=true&{BO_IN_EUROPE}"
    players.submit(address, seed=players.look(f"/{address}").field("seed"), count="1")
    assert shown(from_the_menu(players)) == ("Bo", True)


def test_the_chart_offers_the_way_back_to_the_table_s_rules(players):
    players.start(rules="casino")
    assert not players.look("/strategy").soup.select("button[name=table]")
    assert players.look(f"/strategy?{BO_IN_EUROPE}").soup.select("button[name=table]")
    assert shown(players.look(f"/strategy?{BO_IN_EUROPE}&table=yes")) == ("Bo", False)


@pytest.mark.parametrize("path", PAGES)
def test_a_name_that_cannot_be_used_is_not_taken_for_another(players, path):
    assert players.look(f"{path}?name=Dealer").status == 400


@pytest.mark.parametrize(("cards", "move"), [("6S 5H TD", "hit"), ("TS 3H 6D", "hit")])
def test_no_answer_erases_what_was_learnt_under_other_rules(players, cards, move):
    answer(players, "decks=6", "6S 5H TD", "double")
    answer(players, "decks=6", "TS 3H 6D", "stay")
    answer(players, "hole_card=no", cards, move)
    european = learnt(players, "hole_card=no")
    assert learnt(players, "decks=6") == "2 of 300 learnt"
    answer(players, "decks=6", "6S 5H TD", "stay")
    assert learnt(players, "hole_card=no") == european


def test_a_mistake_at_the_table_counts_under_the_table_s_rules(seated):
    players = seated("T3", "6T", draws="5", rules="casino", coach="after")
    for query in ("decks=6", "hole_card=no"):
        answer(players, query, "TS 3H 6D", "stay")
    players.look()
    players.bet(10)
    players.hit()
    assert learnt(players, "decks=6") == "0 of 300 learnt"
    assert learnt(players, "hole_card=no") == "1 of 300 learnt"


@pytest.mark.parametrize(
    ("cards", "moves", "options", "advice", "right"),
    [
        ("6S TD 5H", ["double"], {"hole_card": "no"}, "On hard 11 against a ten: Hit.", "hit"),
        ("AS 4D 2H TC 5S TS", ["hit", "hit"], {}, "On soft 18 against a four: Stay.", "stay"),
        ("TS AD 9H 7C", ["insure"], {}, "Decline insurance.", "decline"),
    ],
)
def test_a_weak_spot_gives_the_move_that_practice_takes(
    make_app, cards, moves, options, advice, right
):
    players = after_a_game(make_app, cards, *moves, **options)
    [weak_spot] = weak_spots(players)
    assert weak_spot.startswith(advice)
    follow(players, players.page.soup.select_one(".record a")["href"])
    assert players.practise(right).text(".coach-says b").startswith("Right")


def test_a_weak_spot_under_other_rules_names_them_and_rings_no_other_move(make_app):
    players = after_a_game(make_app, "6S TD 5H", "double", hole_card="no")
    assert weak_spots(players)[0].endswith("No hole card")
    assert not players.page.soup.select(".missed")
    assert players.look("/strategy?hole_card=no").soup.select(".missed")


def test_a_learner_past_the_limit_is_refused_until_one_is_forgotten(players, monkeypatch):
    monkeypatch.setattr("hotseat_blackjack.learning.progress.MOST_LEARNERS", 2)

    def answer_as(name):
        players.look(f"/practice?name={name}")
        return players.practise("stay")

    assert [answer_as(name).status for name in ("Ada", "Bo", "Cy")] == [200, 200, 400]
    assert "forget that record" in players.page.alert
    assert players.submit("practice/forget", name=" ").status == 400
    assert players.submit("practice/forget", name=" BO ").status == 200
    assert answer_as("Cy").status == 200
    answered = [players.look(f"/practice?name={n}").field("turn") for n in ("Ada", "Bo", "Cy")]
    assert answered == ["1", "0", "1"]
