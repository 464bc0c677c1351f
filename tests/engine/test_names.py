from gettext import GNUTranslations
from pathlib import Path

import pytest
from msgspec.structs import replace

import hotseat_blackjack
from hotseat_blackjack.engine import CasinoRules, CasinoTable, InvalidValueError, new_key
from hotseat_blackjack.engine.cards import parse_cards
from hotseat_blackjack.game.game import Game
from hotseat_blackjack.game.invitation import Guest, Invitation
from hotseat_blackjack.game.participant import Participant
from hotseat_blackjack.game.state import BrowserState

CATALOGUES = sorted(Path(hotseat_blackjack.__file__).parent.glob("translations/*/*/messages.mo"))


@pytest.fixture(params=CATALOGUES, ids=lambda path: path.parent.parent.name)
def translate(request):
    with request.param.open("rb") as file:
        return GNUTranslations(file).gettext


def table_of(*names, **rules):
    return CasinoTable.start(names, CasinoRules(**rules), new_key(), parse_cards("TS TH TD TC"))


def stored_with(*names, **rules):
    """A table as an earlier release could store it, whatever its names."""
    table = table_of(*[""] * len(names), **rules)
    people = (replace(each, name=name) for each, name in zip(table.people, names, strict=True))
    return replace(table, people=tuple(people))


def finished(table):
    table = table.deal(new_key(), [10] * len(table.players))
    while moves := {move.value for move in table.legal_moves()}:
        table = table.play("stay" if "stay" in moves else "decline")
    return table


@pytest.mark.parametrize("word", ["Dealer", "the dealer", "The dealer"])
def test_nobody_is_called_as_the_dealer_is_in_any_language(translate, word):
    with pytest.raises(InvalidValueError, match="belongs to the dealer"):
        table_of(translate(word).upper())


def test_a_default_name_is_taken_in_every_language(translate):
    with pytest.raises(InvalidValueError, match="cannot both"):
        table_of("", translate("Player %(number)s") % {"number": 1})


def test_a_default_name_in_any_language_brings_that_player_back(translate):
    table = table_of("", "").leave(1).join(translate("Player %(number)s") % {"number": 2})
    assert [person.name for person in table.people] == ["Player 1", "Player 2"]


@pytest.mark.parametrize("typed", [" JOUEUR  3", "玩家 ３", "اللاعب ٣"])
def test_a_default_name_is_stored_in_english(typed):
    assert table_of(typed).names == ("Player 3",)


@pytest.mark.parametrize("unseen", "\u2065\ufff0\U000e0080\U000e0fff\u200b\u3164\ufe0f\u2800")
def test_what_cannot_be_seen_makes_no_new_name(unseen):
    with pytest.raises(InvalidValueError, match="cannot both"):
        table_of("Ada", f"Ada{unseen}")


@pytest.mark.parametrize("name", ["Crupier", "Jugador 1", "Player 1\u2065"])
class TestAStoredNameThatNobodyCouldTakeNow:
    def test_comes_back_after_leaving(self, name):
        assert stored_with("Player 1", name).leave(1).join(name).round.players == (0, 1)

    def test_lets_others_be_renamed(self, name):
        assert stored_with("Player 1", name).rename(0, "Ada").names == ("Ada", name)

    def test_stays_its_guest_s_through_a_rematch(self, name):
        match = Game(finished(stored_with("Player 1", name, match=1)))
        invitation = Invitation("ACD347", guests={"key": Guest()}, holders={1: "key"})
        assert invitation.follow(match, match.rematch(())).holders == {1: "key"}


@pytest.mark.parametrize("name", ["Crupier", "Jugador 1"])
def test_a_seat_that_was_promised_under_such_a_name_is_given(name):
    game = Game(table_of(""))
    invitation = Invitation("ACD347", guests={"key": Guest()}, waiting={name: "key"})
    update = Participant(BrowserState(game, invitation=invitation), game).play_on(game)
    assert update.state.running.table.names == ("Player 1", name)


def test_joining_without_a_name_passes_over_a_stored_default_in_another_language():
    assert stored_with("Jugador 2").join("").names == ("Jugador 2", "Player 3")
