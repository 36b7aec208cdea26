import pytest
from playwright.sync_api import expect

from tests.browser.stand_in import ROOT, StandIn

SAVED = ROOT.parent / "shared/sites/samples/x/dom/2026-02_signed_in_article_with_reply_composer.html"


class SavedPage(StandIn):
    hosts = ("x.com",)

    def answer(self, request):
        return "text/html; charset=utf-8", SAVED.read_bytes()


@pytest.mark.skipif(not SAVED.exists(), reason="The saved page is not here.")
def test_the_account_and_the_composer_are_found(person, internet):
    internet.host(SavedPage())
    tab = person.visit("https://x.com/saved")
    avatar = tab.page.locator("[data-testid=SideNav_AccountSwitcher_Button] img").get_attribute("alt")
    assert tab.badge("Open your profile").tone == "unknown"
    expect(person.popup(tab).get_by_text(f"@{avatar} on X")).to_be_visible()

    tab.page.bring_to_front()
    tab.page.get_by_test_id("tweetTextarea_0").fill("Call me on +1 415 555 2671")
    assert tab.meter("phone").marks
    # The page's own script, which would enable the button, was not saved.
    tab.page.get_by_test_id("tweetButtonInline").evaluate("(button) => { button.disabled = false; button.click() }")
    expect(tab.frame().get_by_role("alertdialog")).to_be_visible()
