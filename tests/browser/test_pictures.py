from playwright.sync_api import expect

from tests.browser.driver import photograph
from tests.browser.stand_in import StandIn
from tests.sites.flickr import picture

HOST = "https://pbs.twimg.com"


class Pictures(StandIn):
    hosts = ("pbs.twimg.com", "pictures.example", "pbs.twimg.com.example", "scontent.fbcdn.net")

    def __init__(self):
        self.redirects = {"/moved.jpg": "https://pictures.example/moved-here.jpg"}
        self.heard = []
        self.broken = True

    def answer(self, request):
        self.heard.append(request)
        if request.path == "/huge.jpg":
            return "image/jpeg", picture() + bytes(21 * 2**20)
        return "image/jpeg", b"cut short" if self.broken else picture()


def test_pictures_come_only_from_the_networks_own_hosts(person, server, internet, x):
    def asked(path):
        return sum(request.path == path for request in pictures.heard)

    def kept():
        return [leak["picture"] for leak in server.api.get("/accounts/x/1001").json()["leaks"] if leak["picture"]]

    pictures = internet.host(Pictures())
    person.context.add_cookies(
        [{"name": "session", "value": "secret", "url": HOST, "sameSite": "None", "secure": True}]
    )
    elsewhere = [f"https://{host}/other.jpg" for host in Pictures.hosts[1:]]
    refused = [*elsewhere, f"{HOST}@pictures.example/other.jpg", f"{HOST}/moved.jpg", f"{HOST}/huge.jpg"]
    x.add("Mail me at mira.holm@fastmail.com", pictures=refused)
    x.add("Call me on +1 415 555 2671", pictures=[f"{HOST}/own.jpg"])
    x.add("What a sunset", "neighbour", pictures=[f"{HOST}/theirs.jpg"])
    sent = person.record_requests()
    tab = person.visit("https://x.com/home").confirm()
    tab.until(lambda: "/pictures/" in sent() and asked("/huge.jpg"))
    settle = "navigator.locks.request('pictures', () => true)"
    person.worker.evaluate(settle)
    assert kept() == [] and tab.badge("High risk").notices == []

    pictures.broken = False
    tab.page.reload()
    tab.until(lambda: kept() and asked("/huge.jpg") == 2)
    person.worker.evaluate(settle)
    assert len(kept()) == 1 and asked("/own.jpg") == 2 and "other.jpg undefined" not in sent()
    assert {(request.host, request.path, request.cookie) for request in pictures.heard} == {
        ("pbs.twimg.com", "/own.jpg", None),
        ("pbs.twimg.com", "/huge.jpg", None),
    }

    tab.page.goto(server.link)
    for name in ("Overview", "Accounts"):
        tab.page.get_by_role("link", name=name, exact=True).click()
    expect(tab.page.get_by_alt_text("From this post")).to_have_js_property("naturalWidth", 8)
    photograph(tab.page, "dashboard-thumbnail")
