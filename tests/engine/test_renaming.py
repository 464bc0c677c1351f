import pytest

from hotseat_blackjack.engine import CasinoRules, CasinoTable, InvalidValueError, new_key


@pytest.fixture
def table():
    return CasinoTable.start(["Ada", "Bo", "Cy"], CasinoRules(), new_key())


def test_two_players_can_swap_names(table):
    assert table.rename_seats({0: " Bo", 1: "Ada"}).names == ("Bo", "Ada", "Cy")


@pytest.mark.parametrize("names", [{0: "Di", 1: "DI"}, {0: "Di", 1: "cy"}, {0: "Di", 3: "Ed"}])
def test_one_wrong_name_or_seat_refuses_them_all(table, names):
    with pytest.raises(InvalidValueError):
        table.rename_seats(names)
