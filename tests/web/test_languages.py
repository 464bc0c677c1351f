"""Choosing a language, and what follows from it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from helpers.guests import guests_of
from hotseat_blackjack.engine import IllegalMoveError
from hotseat_blackjack.engine.errors import Refusal
from hotseat_blackjack.testing import Players


def speaking(players, header):
    players.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = header
    return players


def language_of(page):
    return page.soup.html["lang"]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("it, *", "en"),
        ("fr-FR,en;q=0.3", "fr"),
        ("en;q=0.3, DE-at", "de"),
        ("de;q=0, es-419;q=0.1", "es"),
        ("zh-CN", "zh-Hans"),
        ("zh", "zh-Hans"),
        *((tag, "zh-Hans") for tag in ("zh-Hans-US", "zh-Hans-TW", "zh-DE", "zh-cmn-Hans-CN")),
        ("zh-CN-u-nu-hanidec", "zh-Hans"),
        *((f"{tag}, fr;q=0.5", "fr") for tag in ("zh-TW", "zh-HK", "zh-Hant-CN", "zh-yue")),
        ("zh-Hant-TW, fr;q=0.5", "fr"),
        ("zh-!?, ar-EG", "ar"),
    ],
)
def test_the_browser_s_language_is_used(players, header, language):
    page = speaking(players, header).look()
    assert (language_of(page), page.headers["Content-Language"]) == (language, language)
    assert page.soup.html["dir"] == ("rtl" if language == "ar" else "ltr")


def test_a_choice_wins_until_it_is_taken_back(players):
    speaking(players, "fr")
    assert language_of(players.submit("language", language=" ZH_hans ")) == "zh-Hans"
    page = players.submit("language", language="tlh")
    assert (page.status, "tlh" in page.alert, language_of(page)) == (400, True, "zh-Hans")
    assert language_of(players.submit("language", language="")) == "fr"
    assert players.client.get_cookie("blackjack") is None


def test_the_menu_leads_back_to_the_same_page(players):
    link = players.look("/rules/casino?x=1").soup.select_one('a[href^="/language"]')["href"]
    page = players.look(link)
    assert {"Deutsch", "Español", "العربية"} <= {button.text for button in page.soup("button")}
    answer = players.client.post("/language", data={"language": "de", "next": page.field("next")})
    assert (answer.status_code, answer.location) == (303, "/rules/casino?x=1")


@pytest.mark.parametrize(
    "way", ["//cards.example/", "/\\cards.example", "http://a.example", "/hit"]
)
def test_the_way_back_stays_on_this_site(players, way):
    assert players.client.post("/language", data={"next": way}).location == "/"


def test_the_way_back_is_not_taken_for_a_lost_cookie(players):
    """The table reads a referrer of "/" as a game that was started in vain."""
    answer = players.client.post("/language", data={"language": "de"})
    link = players.look("/language").soup.select_one("a.back")
    assert answer.headers["Referrer-Policy"] == link["referrerpolicy"] == "no-referrer"


@pytest.mark.parametrize(("host", "status"), [("localhost", 413), ("cards.example", 400)])
def test_a_refused_request_is_answered_in_the_reader_s_language(make_app, host, status):
    client = make_app(TRUSTED_HOSTS=["localhost"]).test_client()
    form = {"next": "/" * (20_000 if status == 413 else 1)}
    answer = client.post("/language", data=form, headers={"Accept-Language": "fr", "Host": host})
    assert (answer.status_code, answer.headers["Content-Language"]) == (status, "fr")
    assert '<html lang="fr"' in answer.text


def test_a_region_s_own_catalogue_is_preferred(make_app, tmp_path):
    for name in ("pt", "pt_BR", "pt_PT"):
        (folder := tmp_path / name / "LC_MESSAGES").mkdir(parents=True)
        with (folder / "messages.mo").open("wb") as file:
            write_mo(file, Catalog(name))
    players = Players(make_app(BABEL_TRANSLATION_DIRECTORIES=str(tmp_path)).test_client())
    for tag, language in (("pt-PT", "pt-PT"), ("pt-br", "pt-BR"), ("pt-AO", "pt")):
        assert language_of(players.submit("language", language=tag)) == language


def test_each_phone_tells_the_same_event_in_its_own_language(seated):
    host = seated("T9", "T8", "T7", name1="", name2="Player")
    [guest] = guests_of(host, 2)
    speaking(host, "de").stay()
    french, german = speaking(guest, "fr").look(), host.page
    assert ("Joueur 1" in french.story, "Spieler 1" in german.story) == (True, True)
    assert {page.text('[data-seat="2"] h2') for page in (french, german)} == {"Player"}
    assert host.client.get("/history.json").json["players"] == ["Player 1", "Player"]


def test_saving_the_players_leaves_a_default_name_a_default(seated):
    players = speaking(seated("T9", "T8", "T7", name1=""), "de")
    players.finish_round()
    players.submit("rename", name1=players.look("/players").field("name1"), name2="Bea")
    assert players.client.get("/history.json").json["players"] == ["Player 1", "Bea"]


@pytest.mark.parametrize(
    ("language", "chips"),
    [("en", "1,007.50"), ("de", "1.007,50"), ("fr", "1 007,50"), ("ar", "\u2066+7.50\u2069")],
)
def test_numbers_are_written_as_the_language_writes_them(seated, language, chips):
    page = speaking(seated("AK", "T7", rules="casino"), language).bet(5)
    assert (chips in page.text('[data-seat="1"]'), page.values("data-chips")) == (True, ["1007.50"])


@pytest.mark.parametrize(
    ("typed", "status"), [("25,00", 200), ("٢٥", 200), ("1.000", 400), ("2,5", 400)]
)
def test_a_bet_is_read_or_refused_with_what_was_typed(seated, typed, status):
    page = speaking(seated("T9", "T7", rules="casino"), "de").bet(typed)
    assert page.status == status
    assert typed in page.alert if status == 400 else page.values("data-chips") == ["975.00"]


def test_languages_served_at_once_never_mix(make_app):
    client = make_app().test_client

    def chart(language):
        return client().get("/strategy", headers={"Accept-Language": language}).text

    alone = {language: chart(language) for language in ("en", "fr", "ar")}
    asked = [*alone] * 8
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(chart, asked)) == [alone[language] for language in asked]
    assert ("Stay" in alone["en"], "Stay" in alone["fr"] + alone["ar"]) == (True, False)


def test_exports_and_python_s_messages_stay_english(seated):
    players = seated("T9", "T7")
    players.finish_round()
    english = players.client.get("/history.csv").text
    assert speaking(players, "fr").client.get("/history.csv").text == english
    app = players.client.application
    with app.test_request_context(headers={"Accept-Language": "fr"}):
        app.preprocess_request()
        assert str(IllegalMoveError(Refusal.MATCH_OVER)) == "This match is over."


def test_a_translation_cannot_put_markup_into_a_page(make_app, tmp_path):
    catalogue, folder = Catalog("eo"), tmp_path / "eo" / "LC_MESSAGES"
    for message in ("Menu", "Sounds", "Hit", "%(name)s, your move.", "Player %(number)s"):
        catalogue.add(message, f'"><mark>{message}')
    catalogue.add(("%(num)s win", "%(num)s wins"), ("<mark>%(num)s",) * 2)
    folder.mkdir(parents=True)
    with (folder / "messages.mo").open("wb") as file:
        write_mo(file, catalogue)
    app = make_app(BABEL_TRANSLATION_DIRECTORIES=str(tmp_path), STACKED_CARDS="2S 3S 4S 5S 6S 7S")
    page = speaking(Players(app.test_client()), "eo").start()
    assert (page.soup("mark"), page.text().count("<mark>") > 6) == ([], True)


def test_a_default_name_is_one_learner_in_every_language(players):
    assert "Jugador" not in players.look("/practice?name=Jugador 2").text()


def test_a_learner_who_was_stored_with_the_dealer_s_name_keeps_the_record(players, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("hotseat_blackjack.engine.names._DEALERS_NAMES", set())
        players.look("/practice?name=Crupier")
        players.practise("stay")
    page = players.look("/practice?name=Crupier")
    assert (page.status, page.alert) == (200, None)
