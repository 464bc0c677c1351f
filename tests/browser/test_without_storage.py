"""Android's WebView has a null localStorage, and a browser that blocks site data throws."""

import pytest

BREAKS = {
    "null": "Object.defineProperty(window, name, { value: null })",
    "forbidden": "Object.defineProperty(window, name, { get() { throw new Error('denied') } })",
    "full": "Storage.prototype.setItem = () => { throw new Error('quota') }",
}


@pytest.mark.parametrize("fault", BREAKS.values(), ids=BREAKS)
def test_chips_keys_rests_and_options_work_without_storage(visit, fault):
    tab = visit("23", "T9", "T7", draws="22")
    tab.page.add_init_script(f"for (const name of ['localStorage', 'sessionStorage']) {fault}")
    tab.start(rules="casino")
    tab.page.locator("[data-add]").first.click()
    tab.page.locator("#sound").click()
    assert tab.click("Deal").wait().press("h").cards(1) == 3
    assert tab.wait(100).press("h").cards(1) == 3
    assert tab.wait().press("h").cards(1) == 4
    assert tab.read("#sound", "element.ariaPressed") == ["true"]
    assert tab.errors == []


def test_with_storage_an_option_outlasts_the_page(visit):
    tab = visit("23", "T9", "T7", draws="2", has_touch=False).start()
    tab.open_menu()
    tab.page.locator("#keys").uncheck()
    assert tab.go("/").press("h").cards(1) == 2
