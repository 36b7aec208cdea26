"""The back end of the stand-in for Instagram, whose interface is in Spanish."""

import json
from urllib.parse import parse_qs

from tests.browser.stand_in import StandIn
from tests.sites import instagram as ig

PRIVATE_MESSAGE = "Entre nosotros: mi número es +34 699 111 222"
STRANGER = "desconocido"
TOKEN = "AVq-session-secret"
_PHOTO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M0 0h4v4H0z" fill="#e8a87c"/></svg>'


class StandInInstagram(StandIn):
    name = "instagram"
    hosts = ("www.instagram.com",)

    def __init__(self):
        self.unreadable = False
        self.embedded = 1
        self.posts = []
        self.posted = []
        self.profile = {}
        self.switches = [{"label": "Cuenta privada", "on": False}]
        self.saves_switches = True

    def add(self, text, author=ig.LUCIA):
        # Past what a JavaScript number holds.
        id = str(3_597_000_000_000_000_001 + len(self.posts))
        self.posts.insert(0, ig.post(id, text, author, organic_tracking_token=TOKEN))

    def page(self, html):
        """The profile, whose header and first posts come in the HTML."""
        first = self._own()[: self.embedded]
        blocks = ig.script_blocks(
            ig.LUCIA,
            TOKEN,
            PolarisProfilePageContentQuery=ig.profile(**self.profile),
            PolarisProfilePostsQuery=ig.grid(*([{"of": "a new kind"}] if self.unreadable else first)),
            PolarisDirectInboxQuery=ig.feed(ig.post("9", PRIVATE_MESSAGE)),
        )
        page = json.dumps(
            {"id": ig.LUCIA["id"], "handle": ig.LUCIA["username"], "shown": _shown(first), "switches": self.switches}
        )
        return html.replace("</body>", f'{blocks}<script type="text/plain" id="shown">{page}</script></body>')

    def answer(self, request):
        if request.path == "/foto.svg":
            return "image/svg+xml", _PHOTO
        if request.path == "/api/v1/web/accounts/switch/":
            switch = self.switches[int(request.body)]
            switch["on"] ^= self.saves_switches
            return switch
        if not request.path.startswith(("/graphql/", "/api/")):
            return None
        form = {name: value for name, [value] in parse_qs(request.body).items()}
        data, shown = self._operate(form.get("fb_api_req_friendly_name") or request.path.split("/")[3:-1], form)
        return "text/javascript", "for (;;);" + json.dumps(data | {"shown": _shown(shown)})

    def _operate(self, operation, form):
        match operation:
            case "PolarisFeedRootPaginationCachedQuery":
                return ig.feed(*self.posts), self.posts
            case "PolarisProfilePostsTabContentQuery_connection":
                return ig.grid(*self._own(), more=False), self._own()
            case "PolarisProfileTaggedTabContentQuery":
                return ig.feed(self.posts[-1]), self.posts[-1:]
            case "usePolarisLikeMediaXIGLikeMutation":
                return {"data": {"xig_media_like": {"media": {"has_liked": True}}}}, []
            case "usePolarisLikeMediaXIGUnlikeMutation":
                return {"data": {"xig_media_unlike": {"media": {"has_liked": False}}}}, []
            case ["media", "configure"]:
                self.posted.append(form["caption"])
                self.add(form["caption"])
                return {"media": self.posts[0], "status": "ok"}, self._own()
            case ["web", "comments", _, "add"]:
                self.posted.append(form["comment_text"])
                return {"id": "18", "from": ig.LUCIA, "text": form["comment_text"], "created_time": ig.NOON}, []
            case ["web", "create", _, "delete"]:
                return {"did_delete": True, "status": "ok"}, []
            case ["friendships", "4001", "followers"]:
                return {"users": [ig.VECINO]}, []
            case ["friendships", *_]:
                return {"users": [ig.user("7001", STRANGER)]}, []
            case _:
                # Direct messages, in the shape of a post: were they forwarded, they would be stored.
                return ig.feed(ig.post("9", PRIVATE_MESSAGE)), []

    def _own(self):
        return [post for post in self.posts if post["user"] == ig.LUCIA]


def _shown(posts):
    return [
        {"id": post["pk"], "code": post["code"], "handle": post["user"]["username"], "text": post["caption"]["text"]}
        for post in posts
    ]
