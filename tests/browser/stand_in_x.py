"""The back end of the stand-in for X."""

import json

from tests.browser.stand_in import StandIn
from tests.sites import x

PRIVATE_MESSAGE = "Between us only, my number is +1 415 555 0177"


class StandInX(StandIn):
    name = "x"
    hosts = ("x.com",)

    def __init__(self):
        self.users = {"mira": "1001", "nightowl": "1002", "neighbour": "2001"}
        self.signed_in = "mira"
        self.dark = False
        self.has_globals = True
        self.unreadable = False
        self.protected = False
        self.page_size = 1000
        self.refuses_more = False
        self.posts = []
        self.posted = []
        self._count = 0

    def add(self, text, handle=None, pictures=()):
        self._count += 1
        post = {"id": str(5000 + self._count), "handle": handle or self.signed_in, "text": text, "pictures": pictures}
        self.posts.insert(0, post)
        return post

    def answer(self, request):
        if request.path == "/boot.js":
            names = {"standIn": {"handle": self.signed_in, "dark": self.dark}}
            if self.has_globals:
                names["__META_DATA__"] = {"userId": self.users[self.signed_in]}
            return "text/javascript", f"Object.assign(window, {json.dumps(names)})"
        if request.path.startswith("/i/api/"):
            return self._operate(request.path.rpartition("/")[2], json.loads(request.body or "{}").get("variables"))
        return None

    def _operate(self, operation, variables):
        match operation:
            case "UserByScreenName":
                return x.profile(self._user(self.signed_in))
            case "HomeTimeline":
                return self._timeline(self.posts)
            case "UserOriginalsTimeline":
                cursor = variables["cursor"] if variables else 0
                if cursor and self.refuses_more:
                    return {"errors": [{"code": 88}]}
                own = [post for post in self.posts if post["handle"] == self.signed_in]
                return self._timeline(own[cursor : cursor + self.page_size])
            case "UserPhotoTimeline":
                return x.timeline([])
            case "Followers":
                mark = {"relationship_perspectives": {"followed_by": True}}
                return x.timeline(
                    [x.user("2001", "neighbour", **mark), x.user("2002", "cousin", **mark), x.user("2003", "idol")]
                )
            case "RemoveFollower":
                return {"data": {"remove_follower": {"unfollow_success_reason": "Unfollowed"}}}
            case "create.json":
                return {"id_str": "2002", "screen_name": "cousin", "blocking": True}
            case "CreateTweet":
                self.posted.append(variables["tweet_text"])
                created = self._tweet(self.add(variables["tweet_text"]))
                return {"data": {"create_tweet": {"tweet_results": {"result": created}}}}
            case "DeleteTweet":
                self.posts = [post for post in self.posts if post["id"] != variables["tweet_id"]]
                return {"data": {"delete_tweet": {"tweet_results": {}}}}
            case "FavoriteTweet":
                return {"data": {"favorite_tweet": "Done"}}
            case _:
                # Direct messages, in the shape of a post: were they forwarded, they would be stored.
                return x.timeline([self._tweet({"id": "9999", "handle": self.signed_in, "text": PRIVATE_MESSAGE})])

    def _user(self, handle):
        return x.user(self.users[handle], handle, protected=self.protected)

    def _tweet(self, post):
        media = [{"type": "photo", "media_url_https": link} for link in post.get("pictures", ())]
        return x.tweet(post["id"], self._user(post["handle"]), post["text"], extended_entities={"media": media})

    def _timeline(self, posts):
        data = {"data": {"feed": "of a new kind"}} if self.unreadable else x.timeline([self._tweet(p) for p in posts])
        return data | {"shown": posts}
