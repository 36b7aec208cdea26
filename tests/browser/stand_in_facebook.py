"""The back end of the stand-in for Facebook, whose interface is in Norwegian."""

import json
from urllib.parse import parse_qs

from tests.browser.stand_in import StandIn
from tests.sites import facebook as fb

PRIVATE_MESSAGE = "Mellom oss: nummeret mitt er +47 412 34 567"
TOKEN = "NAcM-session-secret"


class StandInFacebook(StandIn):
    name = "facebook"
    hosts = ("www.facebook.com",)

    def __init__(self):
        self.unreadable = False
        self.redirects = {"/profile.php": "/kari.saether"}
        self.embedded = 1
        self.posts = []
        self.posted = []
        self._count = 0

    def add(self, text, author=fb.KARI, state="EVERYONE"):
        self._count += 1
        id = str(5000 + self._count)
        self.posts.insert(
            0, {"id": id, "story": fb.story_id(id, author), "text": text, "author": author, "state": state}
        )

    def page(self, html):
        """A profile, whose header and first posts come in the HTML."""
        blocks = fb.script_blocks(
            fb.KARI,
            TOKEN,
            ProfileCometHeaderQuery=fb.header(),
            ProfileCometTimelineFeedQuery=fb.timeline(*self._stories()[: self.embedded]),
            MWChatTabsQuery=self._message(),
        )
        shown = f'<script type="text/plain" id="shown">{json.dumps(self.posts[: self.embedded])}</script>'
        return html.replace("</body>", f"{blocks}{shown}</body>")

    def answer(self, request):
        if request.path != "/api/graphql/":
            return None
        form = parse_qs(request.body)
        answer = self._operate(form["fb_api_req_friendly_name"][0], json.loads(form["variables"][0])["input"])
        last = {"extensions": {"dtsgToken": TOKEN}, "shown": self.posts}
        return (
            "text/html",
            f"for (;;);{answer if isinstance(answer, str) else json.dumps(answer)}\r\n{json.dumps(last)}",
        )

    def _operate(self, operation, given):
        match operation:
            case "CometNewsFeedPaginationQuery":
                return fb.streamed(*self._stories())
            case "ProfileCometTimelineFeedRefetchQuery":
                return fb.streamed(*self._stories(), more=False)
            case "ComposerStoryCreateMutation":
                self.posted.append(given["message"]["text"])
                self.add(self.posted[-1])
                return {"data": {"story_create": {"story": self._stories()[0]}}}
            case "useCometUFICreateCommentMutation":
                self.posted.append(given["message"]["text"])
                comment = fb.comment(self._post_of(given), "9001", self.posted[-1])
                return {"data": {"comment_create": {"feedback_comment_edge": {"node": comment}}}}
            case "CometUFIFeedbackReactMutation":
                return fb.reaction(self._post_of(given))
            case "useCometTrashPostMutation":
                self.posts = [post for post in self.posts if post["story"] != given["story_id"]]
                return {"data": {"move_to_trash_story": {"success": True}}}
            case _:
                return self._message()

    def _post_of(self, given):
        return next(post["id"] for post in self.posts if fb.opaque(f"feedback:{post['id']}") == given["feedback_id"])

    def _stories(self):
        if self.unreadable:
            return [{"of": "a new kind"}]
        return [fb.story(p["id"], p["text"], p["author"], scope=fb.setting(p["state"])) for p in self.posts]

    def _message(self):
        """In the shape of a post: were it forwarded, it would be stored."""
        return fb.timeline(fb.story("9999", PRIVATE_MESSAGE))
