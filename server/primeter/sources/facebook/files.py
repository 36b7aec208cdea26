"""The names that an export's files have had. Their folders move with every generation, so those are left open."""

import re


def _file(names: str) -> re.Pattern[str]:
    return re.compile(rf"(^|/)({names})(_\d+)?\.(json|html)$")


_POSTS = "your_posts(__check_ins__photos_and_videos)?"
POSTS = _file(_POSTS)
_GROUPS = "your_posts_in_groups|group_posts_and_comments|your_posts_and_comments_in_groups"
GROUP_POSTS = _file(_GROUPS)
_COMMENTS, _GROUP_COMMENTS = "comments", "your_comments_in_groups"
_REACTIONS, _PAGES = "likes_and_reactions|posts_and_comments", "pages_you.ve_liked|likes_and_reactions/pages"
COMMENTS, LIKES = _file(f"{_COMMENTS}|{_GROUP_COMMENTS}"), _file(f"{_REACTIONS}|{_PAGES}")
COMMENT_TOPICS = (_file(_COMMENTS), _file(f"{_GROUPS}|{_GROUP_COMMENTS}"))
LIKE_TOPICS = (_file(_REACTIONS), _file(_PAGES))
"""Each is chosen by itself when asking for an export."""
PHOTOS = _file(r"album/\d+|your_uncategorized_photos|your_photos|your_videos")
LABELLED_POSTS = _file("check-ins|posts_on_other_pages_and_profiles")
FRIENDS, REMOVED_FRIENDS = _file("(your_)?friends"), _file("removed_friends")
PROFILE = _file("profile_information")
UNREAD = _file("places_you_have_been_tagged_in|archived_stories|your_reels|notes|your_events|items_sold")
"""What others can see too, in formats of which too little is known."""
BEFORE_2018 = re.compile(r"(^|/)html/(timeline|wall)\.html?$")

# One export can have posts under both of the top folders that 2024 saw.
ANCHOR = re.compile(rf"(^|/)(?<!your_activity_across_facebook/posts/){_POSTS}(_1)?\.(json|html)$")
_FOLDERS = (
    "your_facebook_activity|your_activity_across_facebook|comments_and_reactions|likes_and_reactions"
    "|posts/(media|album)|photos_and_videos|friends_and_followers"
)
_OWN_FILES = _file("comments/comments|friends/(your_)?friends|your_friends|your_uncategorized_photos|check-ins")
MARKS = re.compile(
    "|".join([rf"(^|/)({_FOLDERS})/", *(f.pattern for f in (POSTS, GROUP_POSTS, PROFILE, BEFORE_2018, _OWN_FILES))])
)
