import json
import sys

import pytest
from PIL import Image

from tests.photos.files import jpeg
from tests.photos.scenes import landscape, note
from tests.sites.flickr import TORONTO


@pytest.fixture
def album(tmp_path):
    files = {
        "placed.jpg": jpeg(landscape((640, 480)), position=TORONTO),
        "plain": jpeg(landscape((640, 480))),
        "notes/phone.png": jpeg(note("Call me on +44 7700 900123")),
        "cut.jpg": jpeg(landscape((640, 480)))[:2000],
    }
    (tmp_path / "album/notes").mkdir(parents=True)
    for name, content in files.items():
        (tmp_path / "album" / name).write_bytes(content)
    yield tmp_path / "album"
    assert {name: (tmp_path / "album" / name).read_bytes() for name in files} == files


def test_a_batch_gives_each_photo_its_findings_and_names_what_it_could_not_read(product, album):
    rows = [["placed.jpg"], ["plain"], ["plain", "notes/phone.png"], ["cut.jpg"], ["gone.jpg"], ["notes"]]
    (album.parent / "rows").write_text(
        "".join(json.dumps({"photos": [str(album / n) for n in r]}) + "\n" for r in rows)
    )
    placed, plain, phone, *unread = product.rows("check", "--batch", album.parent / "rows")
    [position] = [finding for finding in placed["findings"] if finding["latitude"]]
    assert (position["latitude"], position["longitude"]) == pytest.approx(TORONTO)
    assert (placed["status"], plain["status"], phone["status"]) == ("warn", "clear", "warn")
    [number] = [finding for finding in phone["findings"] if finding["category"] == "phone"]
    assert number["photo"] == 1 and len(number["box"]) == 4
    for row, [name] in zip(unread, rows[3:], strict=True):
        assert row["status"] == "incomplete" and name in row["unchecked"][0]["what"]


def test_a_folder_is_fixed_file_by_file_and_nothing_is_overwritten(product, album):
    out = album.parent / "safer"
    rows = {row["path"].rpartition("album/")[2]: row for row in product.rows("fix", album, "--out", out, "--json")}
    assert "error" in rows.pop("cut.jpg") and not (out / "cut.jpg").exists()
    assert {name: (row["before"]["status"], row["remedy"]["kind"]) for name, row in rows.items()} == {
        "placed.jpg": ("warn", "strip"),
        "plain": ("clear", "strip"),
        "notes/phone.png": ("warn", "cover"),
    }
    assert {row["after"]["status"] for row in rows.values()} == {"clear"}
    assert Image.open(out / "placed.jpg").tobytes() == Image.open(album / "placed.jpg").tobytes()
    for target in (album / "plain", out / "placed.jpg"):
        refused = product.cli("fix", album / "plain", "--out", target)
        assert refused.returncode == 1 and "is there already" in refused.stderr


def test_given_regions_are_covered(product, album):
    out = album.parent / "copy.jpg"
    assert product.cli("fix", album / "plain", "--out", out, "--cover", "1,2,3").returncode == 2
    result = product.cli("fix", album / "plain", "--out", out, "--cover", "96,96,208,208", "--crop", "0,0,400,400")
    assert "Before. Clear" in result.stdout, result.stderr
    copy = Image.open(out)
    darkest, lightest = copy.convert("L").crop((104, 104, 296, 296)).getextrema()
    assert copy.size == (400, 400) and lightest - darkest < 8


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_odd_names_and_a_changed_format_are_told_truly(product, tmp_path):
    (folder := tmp_path / "in").mkdir()
    landscape((320, 240)).save(folder / "plain.bmp")
    (folder / "caf\udce9.jpg").write_bytes(jpeg(landscape((320, 240))))
    rows = product.rows("fix", folder, "--out", tmp_path / "out", "--json")
    assert [row["out"].rpartition("/")[2] for row in rows] == ["caf\ufffd.jpg", "plain.bmp.png"]
    refused = product.cli("fix", folder / "plain.bmp", "--out", tmp_path / "copy.bmp")
    assert "end --out in .png" in refused.stderr and not (tmp_path / "copy.bmp").exists()
