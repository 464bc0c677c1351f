import pytest

from helpers.scale import scaled

_MIDDLE = "(box => box.top + box.height / 2)(element.getBoundingClientRect())"


@pytest.mark.parametrize("language", scaled(["de", "ar"], ["en", "es", "fr", "de", "zh-CN", "ar"]))
def test_the_casino_totals_fit_a_phone(visit, language):
    tab = visit("T9", "T6", "T7", locale=language).start(rules="casino", name1="Maximiliane Anna")
    tab.post("deal stay stay", bet1=5, bet2=500).go("/history")
    for width in (320, 360):
        tab.page.set_viewport_size({"width": width, "height": 640})
        assert tab.read("html, .scrolls", "element.scrollWidth - element.clientWidth") == [0, 0]


def test_the_charts_zero_is_level_with_its_line(visit):
    tab = visit("T9", "T6", "T7").start(rules="casino")
    tab.post("deal stay stay", bet1=5, bet2=500).go("/history")
    _top, zero, *_below = tab.read(".scale span", _MIDDLE)
    assert tab.read(".zero", _MIDDLE) == [pytest.approx(zero, abs=1.5)]
