"""Synthetic responses and archives in X's formats."""

import html
import json
from datetime import UTC, datetime

JOINED = "Sat Dec 14 04:35:55 +0000 2013"
POSTED = datetime(2026, 3, 1, 12, tzinfo=UTC)
GENERATIONS = ("2025-04", "2025-05", "2026-08")


def stamp(moment):
    return moment.strftime("%a %b %d %H:%M:%S +0000 %Y")


def user(id, handle, *, bio="", location="", protected=False, followers=300, posts=None, generation="2026-08", **more):
    names = {"screen_name": handle, "name": handle.title(), "created_at": JOINED}
    legacy = {"description": bio, "followers_count": followers, "statuses_count": posts}
    moved = {"core": names, "location": {"location": location}, "privacy": {"protected": protected}}
    fields = {
        "2025-04": {"legacy": names | legacy | {"location": location} | ({"protected": True} if protected else {})},
        "2025-05": moved | {"legacy": legacy},
        "2026-08": moved
        | {
            "profile_bio": {"description": bio},
            "relationship_counts": {"followers": followers},
            "tweet_counts": {"tweets": posts},
        },
    }
    return {"__typename": "User", "rest_id": id, **fields[generation], **more}


def tweet(id, author, text, *, at=POSTED, repost_of=None, quotes=None, long_text=None, **fields):
    legacy = {"id_str": id, "user_id_str": author["rest_id"], "full_text": html.escape(text, quote=False)}
    legacy |= {"created_at": stamp(at), "favorite_count": 0, "retweet_count": 0, "favorited": False, **fields}
    post = {"__typename": "Tweet", "rest_id": id, "core": {"user_results": {"result": author}}, "legacy": legacy}
    if repost_of:
        legacy["retweeted_status_result"] = {"result": repost_of}
    if quotes:
        post["quoted_status_result"] = {"result": quotes}
    if long_text:
        post["note_tweet"] = {"note_tweet_results": {"result": {"text": long_text}}}
    return post


def timeline(results, *, root="timeline"):
    """Of posts or users."""
    holders = [
        {
            "user_results" if isinstance(result, dict) and result.get("__typename") == "User" else "tweet_results": {
                "result": result
            }
        }
        for result in results
    ]
    entries = [{"content": {"itemContent": holder}} for holder in holders]
    entries.append({"content": {"cursorType": "Bottom", "value": "next"}})
    instructions = [{"type": "TimelineAddEntries", "entries": entries}]
    return {"data": {"user": {"result": {"__typename": "User", root: {"timeline": {"instructions": instructions}}}}}}


def profile(owner):
    return {"data": {"user": {"result": owner}}}


def record(id, text, *, at=POSTED, **fields):
    """A post as an archive lists it."""
    counts = {"favorite_count": "0", "retweet_count": "0"}
    return {
        "tweet": {
            "id_str": id,
            "full_text": html.escape(text, quote=False),
            "created_at": stamp(at),
            **counts,
            **fields,
        }
    }


def script(name, value):
    return f"window.YTD.{name} = {json.dumps(value, indent=1, ensure_ascii=False)}"


def archive(records, *, owner="1001", handle="mira", made=None, **lists):
    """Its files by path. `lists` are further data files, such as `like=[...]`."""
    files = {
        "data/account.js": script("account.part0", [{"account": {"accountId": owner, "username": handle}}]),
        "data/tweets.js": script("tweets.part0", records),
    }
    files |= {f"data/{name.replace('_', '-')}.js": script(f"{name}.part0", value) for name, value in lists.items()}
    if made:
        counts = {"tweets": records, **lists}
        types = {
            n: {"files": [{"fileName": f"data/{n.replace('_', '-')}.js", "count": str(len(v))}]}
            for n, v in counts.items()
        }
        index = {"archiveInfo": {"generationDate": made.isoformat(), "isPartialArchive": False}, "dataTypes": types}
        files["data/manifest.js"] = f"window.__THAR_CONFIG = {json.dumps(index)}"
    return files
