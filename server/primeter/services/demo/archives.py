"""The story as each site would export it, so that the demo takes the same way in as anyone's archives."""

import html
import json
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO
from random import Random

from primeter.services.demo.pictures import picture
from primeter.services.demo.story import Post, Profile, Story
from primeter.sources.volume import Volume, open_zip

Files = dict[str, object]


def archives(story: Story) -> list[Volume]:
    """Each is one account's."""
    exports = (_x(story.x), _facebook(story), _flickr(story), _instagram(story), _x(story.pseudonym))
    return [_zipped(files) for files in exports]


def _zipped(files: Mapping[str, object]) -> Volume:
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
    return open_zip("demo.zip", file)


def _x(profile: Profile) -> Files:
    def tweet(post: Post) -> object:
        media = [{"media_url_https": f"https://pbs.twimg.com/media/{post.id}.jpg"}] if post.picture else []
        return {
            "id_str": post.id,
            "full_text": html.escape(post.text, quote=False),
            "created_at": format_datetime(post.time),
            "favorite_count": str(Random(post.id).randrange(15)),
            "retweet_count": "0",
            "extended_entities": {"media": media},
        }

    about = {"bio": profile.bio, "location": profile.location, "website": profile.website}
    lists: dict[str, tuple[str, list[object]]] = {
        "account": ("account", [{"accountId": profile.id, "username": profile.handle, "displayName": profile.name}]),
        "profile": ("profile", [{"description": about, "avatarMediaUrl": "https://pbs.twimg.com/avatar.jpg"}]),
        "tweets": ("tweet", [tweet(post) for post in profile.posts]),
        "like": ("like", [{"tweetId": f"{profile.id[:-3]}{n:03}", "fullText": t} for n, t in enumerate(profile.liked)]),
        "follower": (
            "follower",
            [{"accountId": str(int(profile.id) + n * 1000 + 1)} for n in range(profile.followers)],
        ),
    }
    files: Files = {
        f"data/{name}.js": f"window.YTD.{name}.part0 = {json.dumps([{key: each} for each in members])}"
        for name, (key, members) in lists.items()
    }
    files |= {f"data/tweets_media/{p.id}-{p.id}.jpg": picture(p.picture) for p in profile.posts if p.picture}
    return files | {f"data/profile_media/{profile.id}-avatar.jpg": picture(profile.avatar)}


def _facebook(story: Story) -> Files:
    profile, folder = story.facebook, "your_facebook_activity/posts"

    def record(post: Post) -> object:
        attached: list[object] = [{"media": {"uri": f"{folder}/media/{post.id}.jpg"}}] if post.picture else []
        if position := story.position(post):
            attached.append({"place": {"name": post.place.title(), "coordinate": _point(position)}})
        data = {"data": [{"post": post.text}], "attachments": [{"data": attached}]}
        return {"timestamp": int(post.time.timestamp()), **data}

    about = {
        "name": {"full_name": profile.name},
        "username": profile.handle,
        "profile_uri": f"https://www.facebook.com/profile.php?id={profile.id}",
        "intro_bio": {"name": profile.bio},
        "current_city": {"name": profile.location},
        "relationship": {"status": "Married"},
        "work_experiences": [{"employer": "Avonmere Hospital"}],
    }
    friends = [{"name": name, "timestamp": _ago(200 * n)} for n, name in enumerate(story.friends, 1)]
    files: Files = {
        "personal_information/profile_information/profile_information.json": {"profile_v2": about},
        "connections/friends/your_friends.json": {"friends_v2": friends},
        f"{folder}/your_posts__check_ins__photos_and_videos_1.json": [record(post) for post in profile.posts],
    }
    return files | {f"{folder}/media/{post.id}.jpg": picture(post.picture) for post in profile.posts if post.picture}


def _flickr(story: Story) -> Files:
    profile = story.flickr
    about = {"nsid": profile.id, "path_alias": profile.handle, "real_name": profile.name, "city": profile.location}
    files: Files = {
        "account_profile.json": about | {"description": profile.bio, "website_url": profile.website},
        "followers_part001.json": {"followers": {f"follower {n}": "" for n in range(profile.followers)}},
    }
    for post in profile.posts:
        photo_id, position = post.id[:11], story.position(post)
        geo = [{name: str(round(degrees * 1e6)) for name, degrees in _point(position).items()}] if position else []
        files[f"photo_{photo_id}.json"] = {
            "id": photo_id,
            "name": post.text,
            "date_imported": f"{post.time:%Y-%m-%d %H:%M:%S}",
            "photopage": f"https://www.flickr.com/photos/{profile.handle}/{photo_id}/",
            "geo": [point | {"accuracy": "16"} for point in geo],
            "privacy": "public",
        }
        files[f"img_{photo_id}_o.jpg"] = picture(post.picture, position)
    return files


def _instagram(story: Story) -> Files:
    profile, avatar = story.instagram, "media/profile/202001/avatar.jpg"
    paths = {post.id: f"media/posts/{post.time:%Y%m}/{post.id}.jpg" for post in profile.posts}

    def record(post: Post) -> object:
        exif = [_point(position)] if (position := story.position(post)) else []
        medium = {"uri": paths[post.id], "creation_timestamp": int(post.time.timestamp()), "title": post.text}
        return {"media": [medium | {"media_metadata": {"photo_metadata": {"exif_data": exif}}}]}

    values = {"Username": profile.handle, "Name": profile.name, "Bio": profile.bio, "Private Account": "False"}
    about = {
        "string_map_data": {label: {"value": value} for label, value in values.items()},
        "media_map_data": {"Profile Photo": {"uri": avatar}},
    }
    followers = [
        {"string_list_data": [{"value": f"demo.follower.{n}", "timestamp": _ago(3 * n + 5)}]}
        for n in range(profile.followers)
    ]
    files: Files = {
        "personal_information/personal_information/personal_information.json": {"profile_user": [about]},
        "connections/followers_and_following/followers_1.json": followers,
        "your_instagram_activity/media/posts_1.json": [record(post) for post in profile.posts],
        avatar: picture(profile.avatar),
    }
    return files | {paths[post.id]: picture(post.picture) for post in profile.posts}


def _point(position: tuple[float, float]) -> dict[str, float]:
    return dict(zip(("latitude", "longitude"), position, strict=True))


def _ago(days: int) -> int:
    return int((datetime.now(UTC) - timedelta(days)).timestamp())
