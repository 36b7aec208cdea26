"""Invented Facebook responses and exports, in the shapes of real ones."""

import json
from base64 import b64encode
from datetime import UTC, datetime

NOON = 1_710_417_615
POSTS = "your_facebook_activity/posts/your_posts__check_ins__photos_and_videos_1.json"
HTML_POSTS = POSTS.replace(".json", ".html")
PROFILE = "personal_information/profile_information/profile_information.json"
COMMENTS = "your_facebook_activity/comments_and_reactions/comments.json"


def opaque(text):
    return b64encode(text.encode()).decode()


def user(id, name, handle=None):
    url = f"https://www.facebook.com/{handle or f'profile.php?id={id}'}"
    return {"__typename": "User", "id": id, "name": name, "url": url}


KARI, OLA = user("1001", "Kari Sæther", "kari.saether"), user("2001", "Ola Berg")


def setting(state, allow=()):
    return {"privacy_scope_renderer": {"privacy_row_input": {"base_state": state, "allow": list(allow), "deny": []}}}


def icon(name):
    return {"icon_image": {"name": name}, "description": "Offentlig"}


def story_id(post_id, author=KARI):
    return opaque(f"S:_I{author['id']}:{post_id}:{post_id}")


def story(post_id, text, author=KARI, time=NOON, scope=None, comments=(), shared=None, **more):
    """As in a timeline, where its parts lie in sections that repeat its id."""
    same = {"id": story_id(post_id, author)}
    feedback = {"id": opaque(f"feedback:{post_id}")}
    content = same | {"actors": [author], "message": text and {"text": text}, "attached_story": shared}
    metadata = [
        {"story": same | {"creation_time": time}},
        {"story": same | {"privacy_scope": scope or icon("everyone")}},
    ]
    context = {"target": feedback | {"reaction_count": {"count": 7}}, "comments": [{"comment": c} for c in comments]}
    sections = {
        "content": {"story": content},
        "context_layout": {"story": same | {"comet_sections": {"metadata": metadata}}},
        "feedback": {"story": same | {"feedback_context": context}},
    }
    link = f"{author['url']}/posts/pfbid0{post_id}x"
    top = {"__typename": "Story", "post_id": post_id, "permalink_url": link, "feedback": feedback, "actors": [author]}
    return same | top | {"comet_sections": sections} | more


def comment(post_id, comment_id, text, author=KARI):
    id = opaque(f"comment:{post_id}_{comment_id}")
    return {"id": id, "legacy_fbid": comment_id, "author": author, "body": {"text": text}, "created_time": NOON + 600}


def timeline(*stories, of=KARI):
    return {"data": {"user": {"id": of["id"], "timeline_list_feed_units": {"edges": [{"node": s} for s in stories]}}}}


def streamed(*stories, of=KARI, more=True):
    """The first story, then one a line, then whether the list goes on."""
    path = ["user", "timeline_list_feed_units"]
    later = [{"path": [*path, "edges", n], "data": {"node": s}} for n, s in enumerate(stories[1:], 1)]
    end = {"path": path, "data": {"page_info": {"has_next_page": more}}}
    return "\r\n".join(map(json.dumps, [timeline(*stories[:1], of=of), *later, end]))


def header(of=KARI, bio="Glad i fjellet", friends="345 venner", **lines):
    items = [{"node": {"profile_field_type": kind, "short_title": {"text": text}}} for kind, text in lines.items()]
    shown = {
        "profilePicLarge": {"uri": "https://scontent.example/face.jpg"},
        "profile_status": {"profile_status_text": {"text": bio}},
        "profile_social_context": {"content": [{"text": {"text": friends}, "uri": f"{of['url']}/friends"}]},
        "profile_intro_card": {"context_items": {"edges": items}},
    }
    return {"data": {"user": {"profile_header_renderer": {"user": of | shown}}}}


def about(kind, text, scope=None, of=KARI):
    field = {"field_type": kind, "title": {"text": text}}
    nodes = [field | {"privacy_scope": scope, "renderer": {"field": field}}]
    section = {"id": opaque(f"profile_field_section:{of['id']}:contact"), "profile_fields": {"nodes": nodes}}
    return {"data": {"user": {"profile_field_sections": [section]}}}


def reaction(post_id, liked=True):
    feedback = {"id": opaque(f"feedback:{post_id}"), "viewer_feedback_reaction_info": {"id": "1"} if liked else None}
    return {"data": {"feedback_react": {"feedback": feedback}}}


def activity_log(liked, option="UNLIKE"):
    act = {"__typename": "Story", "id": opaque("act"), "post_id": "1", "actors": [KARI], "creation_time": NOON + 900}
    edge = {"node": act | {"message": None, "attached_story": liked}, "options": [{"key": option}]}
    return {"data": {"node": {"activity_log_stories": {"edges": [edge]}}}}


def friend_list(*people):
    def entry(person, status):
        action = {"action": {"profile_owner": {"friendship_status": status}}}
        return {"node": {"title": {"text": person["name"]}, "node": {"id": person["id"]}, "actions_renderer": action}}

    return {"data": {"node": {"pageItems": {"edges": [entry(*person) for person in people]}}}}


def script_blocks(signed_in, token, **results):
    """Each result is named for its query."""
    viewer = ["CurrentUserInitialData", [], {"USER_ID": signed_in["id"], "NAME": signed_in["name"]}, 1]
    secrets = [["DTSGInitialData", [], {"token": token}, 2], ["SessionConfig", [], {"key": token}, 3]]
    boxes = [{"define": [viewer, *secrets]}]
    for name, result in results.items():
        part = [f"adp_{name}RelayPreloader_1", {"__bbox": {"result": result}}]
        boxes.append({"define": secrets, "require": [["RelayPrefetchedStreamCache", "next", [], part]]})
    blocks = (json.dumps({"require": [["ScheduledServerJS", "handle", None, [{"__bbox": box}]]]}) for box in boxes)
    return "".join(f'<script type="application/json">{block}</script>' for block in blocks)


def exported(document):
    """With each byte of UTF-8 escaped as a character."""
    return json.dumps(json.loads(json.dumps(document, ensure_ascii=False).encode().decode("latin-1")), indent=1)


def post(text, time=NOON, *attached, **more):
    data = [{"update_timestamp": time}, *([{"post": text}] if text else [])]
    return {"timestamp": time, "data": data, "attachments": [{"data": [each]} for each in attached]} | more


def photo(name, time=NOON, description="", **exif):
    metadata = {"photo_metadata": {"exif_data": [exif]}}
    return {
        "uri": f"posts/media/{name}",
        "creation_timestamp": time,
        "description": description,
        "media_metadata": metadata,
    }


def said(text, time=NOON + 600):
    return {"timestamp": time, "data": [{"comment": {"comment": text, "author": "Kari Sæther"}}]}


def archive(*posts, of=KARI, **profile):
    stated = {"name": {"full_name": of["name"]}, "username": of["url"].rpartition("/")[2]} | profile
    return {POSTS: exported(list(posts)), PROFILE: exported({"profile_v2": stated})}


def html_archive(*posts, hours=0):
    """Each post is its text and its time, or its date as shown. `hours` is the account's time zone."""

    def block(text, time):
        shown = time if isinstance(time, str) else f"{datetime.fromtimestamp(time + hours * 3600, UTC):%b %d, %Y %T}"
        lines = f"<div>{text}</div>" * bool(text) + "<div>Oppdatert mar 14, 2024 1:00:15pm</div>"
        body = f'<div class="_a6-h">Kari oppdaterte statusen sin.</div><div class="_2pin">{lines}</div>'
        return f'<div class="_a6-g">{body}<a><div class="_a72d">{shown}</div></a></div>\n'

    return {HTML_POSTS: f'<html><body><div role="main">{"".join(block(*each) for each in posts)}</div></body></html>'}
