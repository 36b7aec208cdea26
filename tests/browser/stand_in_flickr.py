"""The back end of the stand-in for Flickr. Its interface is in French."""

import json
import math
from html import escape
from urllib.parse import parse_qsl

from tests.browser.stand_in import StandIn
from tests.sites import flickr
from tests.sites.flickr import ALIASES, ME

CSRF = "never-forwarded"
PRIVATE_MESSAGE = "Between us only, my number is +1 415 555 0177"

_EMBEDDED, _PAGE = 2, 4
_UPLOAD = """<section><input type="text" name="title"><textarea name="description"></textarea>
<button id="action-publish" data-send="upload">Publier</button></section>"""
_MAIL = '<div data-load="messaging.getList"></div><section><textarea name="message"></textarea></section>'


def _tile(photo, *, linked):
    if linked:
        link = f'<a href="/photos/{ALIASES[photo["owner"]]}/{photo["id"]}/in/dateposted/"></a>'
        return f'<div class="photo-list-photo-view">{link}</div>'
    signature = (
        f"photo-list-photo-view__UA_1__id_{photo['id']}__isMobile_false__isOwner_{json.dumps(photo['owner'] == ME)}"
    )
    return f'<div class="photo-list-photo-view" data-view-signature="{signature}"></div>'


def _photo_page(photo):
    query = f'data-query="photo_id={photo["id"]}"'
    return f"""<section class="title-desc-block"><h1>{escape(photo["title"])}</h1></section>
    <div data-load="photos.getInfo" {query}></div><div data-load="photos.people.getList" {query}></div>
    <section><button data-send="favorites.add" {query}>Favori</button></section>
    <section><button data-send="photos.delete" {query}>Supprimer</button></section>
    <section class="add-comment-view"><textarea class="comment-field" name="comment_text"></textarea>
    <div class="comment-buttons"><button data-send="photos.comments.addComment" {query}>Commenter</button></div>
    </section>"""


class StandInFlickr(StandIn):
    name = "flickr"
    hosts = ("www.flickr.com",)
    policy = "default-src 'self' 'unsafe-inline'; img-src 'self' blob:; frame-src 'none'"

    def __init__(self):
        self.has_globals = True
        self.lists_photos = True
        self.photos = []
        self.sent = []

    def add(self, title, owner=ME, at=None):
        """Returns the address of its page."""
        self.photos.append({"id": (id := str(50000001 + len(self.photos))), "title": title, "owner": owner, "at": at})
        return f"https://www.flickr.com/photos/{ALIASES[owner]}/{id}/"

    def respond(self, request):
        content_type, content = super().respond(request)
        if content_type.startswith("text/html"):
            content = content.replace("<main></main>", self._render(request.path.strip("/").split("/")))
        return content_type, content

    def _render(self, path):
        shown = []
        match path:
            case ["photos", "upload"]:
                view = _UPLOAD
            case ["photos", _, id] if id.isdigit():
                view = _photo_page(self._photo(id))
            case ["photos", alias, *more]:
                page = int(more[0].removeprefix("page")) if more else 1
                shown = self._page(page)[:_EMBEDDED]
                view = "".join(_tile(photo, linked=False) for photo in shown)
                # Mail is asked for first, so it would be delivered before the photos.
                view += '<div data-load="messaging.getList"></div>'
                view += f'<div data-load="people.getPhotos" data-query="user_id={ME}&page={page}"></div>'
                if self._page(page + 1):
                    link = f'<a rel="next" href="/photos/{alias}/page{page + 1}/">Suivant</a>'
                    view += f'<p class="pagination-view">{link}</p>'
            case _:
                view = _MAIL
        private = {"person-notifications": {"id": ME, "text": PRIVATE_MESSAGE}, "person-profile": {"csrf": CSRF}}
        models = flickr.script(flickr.export(shown, encoded=True, more=private))
        auth = {"signedIn": True, "csrf": CSRF} | ({"user": {"nsid": ME}} if self.has_globals else {})
        return f"<main>{view}</main><script class='modelExport'>window.auth = {json.dumps(auth)};\n{models}</script>"

    def _page(self, number):
        return self.photos[_PAGE * (number - 1) : _PAGE * number]

    def _photo(self, id):
        return next(photo for photo in self.photos if photo["id"] == id)

    def answer(self, request):
        if request.path != "/services/rest":
            return None
        fields = dict(parse_qsl(request.query or request.body))
        if request.body:
            self.sent.append(fields)
        match fields["method"].removeprefix("flickr."):
            case "people.getPhotos":
                page, pages = int(fields["page"]), math.ceil(len(self.photos) / _PAGE)
                rest = self._page(page)[_EMBEDDED:]
                members = [
                    flickr.listed(each["id"], each["title"], each["owner"]) for each in rest if self.lists_photos
                ]
                listed = flickr.photos(*members, page=page, pages=pages)
                return listed | {"shown": "".join(_tile(photo, linked=True) for photo in rest)}
            case "photos.getInfo":
                return flickr.info(**self._photo(fields["photo_id"]))
            case "photos.people.getList":
                return flickr.ok(people={"person": [{"nsid": "3001@N03", "username": "Tagged"}]})
            case "photos.comments.addComment":
                return flickr.ok(comment=flickr.comment("72157", fields["comment_text"]))
            case "messaging.getList":
                # In the shape of a comment: were it forwarded, it would be stored.
                return flickr.ok(comment=flickr.comment("9999", PRIVATE_MESSAGE))
            case _:
                return flickr.ok()
