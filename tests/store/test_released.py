"""Stores as released versions wrote them."""

import shutil
from pathlib import Path

from sqlmodel import select

from primeter.runtime.settings import Settings
from primeter.services.export import export
from primeter.services.installation import Installation
from primeter.services.links import links
from primeter.services.pictures import analyse_fetched
from primeter.services.portraits import own_face
from primeter.services.preferences import read
from primeter.services.scoring import catch_up
from primeter.store.tables.links import SignatureRow
from tests.product import PASSPHRASE


def test_the_first_format_opens_whole_and_its_kept_picture_is_analysed(tmp_path):
    shutil.copy(Path(__file__).with_name("released") / "0001.db", tmp_path / "store.db")
    installation = Installation(Settings(home=tmp_path, passphrase=PASSPHRASE))
    installation.vault.open(create=False)

    def rows():
        return {row["id"]: (row["kind"], row["text"], row["status"] == "warn") for row in export(installation)}

    as_released = {
        "1": ("post", "I was diagnosed with epilepsy", True),
        "2": ("post", "What a sunset", False),
        "3": ("post", "A note", False),
        "9": ("like", None, False),
        "11": ("post", "Harbour", True),
        "12": ("post", "Boats", False),
        "1001@N01": ("profile", None, False),
    }
    assert rows() == as_released
    list(analyse_fetched(installation))
    catch_up(installation)
    assert rows() == as_released | {"3": ("post", "A note", True)}  # the picture shows a phone number
    with installation.vault.database.reading() as session:
        assert len(session.exec(select(SignatureRow)).all()) == 6  # all but the like
    [fileless] = ({gap.what for gap in row["unchecked"]} for row in export(installation) if row["id"] == "12")
    assert "photos and videos" in fileless and "the position inside the original file" not in fileless
    installation.vault.close()


def test_the_format_with_photos_and_links_opens_whole(tmp_path):
    shutil.copy(Path(__file__).with_name("released") / "0003.db", tmp_path / "store.db")
    installation = Installation(Settings(home=tmp_path, passphrase=PASSPHRASE))
    installation.vault.open(create=False)
    catch_up(installation)
    rows = {(row["network"], row["id"]): row for row in export(installation)}
    assert [id for _, id in rows] == ["101", "1001@N01", "1", "2", "3", "50"]
    assert rows["x", "3"]["text"] == "I live in Bergen"
    assert [key for key, row in rows.items() if row["status"] == "warn"] == [("x", "1"), ("x", "3")]
    assert rows["x", "50"]["status"] == "clear"  # what was seen in its photo is kept
    assert read(installation).tiers == {"location": "semi_sensitive"}
    assert [pair.connected for pair in links(installation).pairs] == [True]
    assert len(own_face(installation).portraits) == 1
    installation.vault.close()
