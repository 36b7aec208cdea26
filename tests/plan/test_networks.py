"""The steps that are particular to one network or to a profile."""

from primeter.domain.account import Identity
from primeter.domain.audience import Audience
from primeter.services.plan import ticking
from tests.plan.following import Following
from tests.plan.test_following import ILLNESS, PHONE
from tests.services.test_links import on_flickr, on_x, selfie
from tests.services.test_pictures import fetch
from tests.sites import facebook, flickr, instagram, x


def test_a_profile_picture_is_a_step_that_reopens_when_it_is_still_there(library):
    library.confirm("x", "1001")
    me = x.user("1001", "mira", avatar={"image_url": "https://pbs.twimg.com/profile_images/1/a_normal.jpg"})
    fetch(library, "x", "1001", library.capture("x", "1001", x.profile(me)), selfie(1))
    mira = Following(library, "x", "1001")
    before, step = mira.score, mira.step("Change the profile picture")
    [task] = mira.tasks(step)
    assert task.item.thumbnail and task.url == "https://x.com/settings/profile"
    assert mira.tick(step).after == step.after == 0
    fetch(library, "x", "1001", library.capture("x", "1001", x.profile(me)), selfie(1))
    assert (mira.score, mira.plan.done) == (before, ())


def test_a_rewritten_bio_is_ticked_by_itself(library):
    library.confirm("x", "1001")
    library.capture("x", "1001", x.profile(x.user("1001", "mira", bio=PHONE)))
    mira = Following(library, "x", "1001")
    step = mira.step("from your profile")
    library.capture("x", "1001", x.profile(x.user("1001", "mira", bio="Tea and sunsets")))
    assert mira.score == step.after
    assert [(done.title, done.seen) for done in mira.plan.done] == [(step.title, True)]


def test_an_instagram_post_is_hidden_by_archiving_it(library):
    [account] = library.load(instagram.export([instagram.record(ILLNESS)])).accounts
    lucia = Following(library, "instagram", account.id)
    ticking.prefer_hiding(library.installation, lucia.key, hiding=True)
    step = lucia.step("Hide 1 post")
    assert "Archive" in step.advice
    assert lucia.tasks(step)[0].url == "https://www.instagram.com/your_activity/photos_and_videos/posts/"
    assert 0 < lucia.follow()[-1].after < 5


def test_limiting_past_posts_also_covers_those_seen_as_public(library):
    kari = Following(library, "facebook", facebook.KARI["id"])
    library.confirm(*kari.key)
    stories = (facebook.story(str(n), ILLNESS, scope=facebook.setting("EVERYONE")) for n in range(100, 120))
    library.capture(*kari.key, facebook.timeline(*stories))
    kari.skip("health")
    step = kari.step("Limit your past posts")
    assert {row["audience"] for row in library.rows("post")} == {"public"}
    ticked = kari.tick(step)
    assert ticked.after == step.after < step.before - 20
    kari.undo(ticked)
    assert kari.score == step.before


def test_a_secret_comes_first_and_is_named_by_whichever_step_deletes_it(library):
    library.load(on_x("I have diabetes and my password is hunter2Secret!", ILLNESS, "My SSN is 536-90-4399"))
    mira = Following(library, "x", "1001")
    password, number = mira.plan.secrets
    assert "Change the password" in password.advice and "ID number" in number.title
    assert password.examples[0].url and "hunter2" not in repr(mira.plan)
    [step] = [step for step in mira.plan.steps if "1" in [task.key for task in mira.tasks(step)]]
    assert "Change the password" in step.advice
    mira.skip("health")
    assert mira.plan.secrets == (password, number)


def test_a_flickr_photo_can_stay_without_its_position(library):
    [account] = library.load(flickr.account_data([flickr.record("1", "Look", at=(59.91, 10.75))])).accounts
    mira = Following(library, "flickr", account.id)
    step = mira.step("exactly where")
    assert "remove its location" in step.advice
    later = flickr.record("2", "Look", date_imported="2026-04-01 12:00:00")  # an archive is dated by its newest item
    library.load(flickr.account_data([flickr.record("1", "Look"), later]))
    assert mira.score == step.after < step.before


def test_a_new_handle_is_asked_for_but_cannot_be_ticked(library):
    library.load(on_x(ILLNESS, handle="ottoline_vexborough"), on_flickr("Hello", name="Ottoline Vexborough"))
    library.confirm("x", "1001", identity=Identity.PSEUDONYMOUS, audience=Audience.PUBLIC)
    hidden = Following(library, "x", "1001")
    hidden.skip("health")
    cut = hidden.step("Cut the link")
    assert (cut.tasks, cut.url) == (0, None) and "handle" in cut.chores[0]
    assert cut.after < cut.before / 2
