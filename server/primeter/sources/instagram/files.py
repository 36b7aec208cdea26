"""The names of an export's files. The folders around them change with every generation."""

import re

# These folders reuse the names: for statistics, for what the person only looked at, and for the Threads app.
_LOOKALIKES = ("insights", "subscriptions", "ads_and_topics", "ads_and_content", "threads")
_NOT_LOOKALIKE = "".join(f"(?<!{folder}/)" for folder in _LOOKALIKES)
_NOT_FACEBOOK = r"^(?!.*your_(facebook_activity|activity_across_facebook)/)"


def _file(names: str) -> re.Pattern[str]:
    return re.compile(rf"(^|/){_NOT_LOOKALIKE}({names})\.(json|html)$")


DATA = re.compile(r"\.(json|html)$")
POSTS, OTHER_POSTS = _file(r"posts_\d+"), _file(r"posts(_[a-z_]+)?")
REELS, STORIES, ARCHIVED = _file("reels|igtv_videos"), _file("stories"), _file(r"archived_posts(_\d+)?")
COMMENTS = _file(r"(post_|reels_|story_)?comments(_\d+)?|hype")
LIKES = _file(r"liked_posts(_\d+)?|likes")
FOLLOWERS = _file(r"followers(_\d+)?|connections")
BLOCKED = _file("blocked_(accounts|profiles)")
OLD_MEDIA = _file("media")
UNREAD = re.compile(r"(^|/)(liked_comments|reposts|other_content|threads_and_replies)\.(json|html)$")

ANCHOR = _file("personal_information|profile")
MARKS = re.compile(
    rf"{_NOT_FACEBOOK}(.*/)?("
    r"your_instagram_activity/|followers_and_following/|media/(posts|stories|reels|archived_posts|igtv)/\d{6}/"
    r"|(posts_\d+|reels|liked_posts|post_comments(_\d+)?|personal_information)\.(json|html)$"
    r"|posts(_[a-z_]*(video|photo|image|carousel|media)[a-z_]*)?\.json$"  # Facebook has other `posts_` files
    r"|media\.json$|(photos|videos|stories)/\d{6}/[0-9a-f]{32}\."
    r")"
)
