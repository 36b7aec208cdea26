"""One photo's verdict, and an album beside the plain stack: `python -m benchmarks.photos [DATA] [--photos N]`."""

import argparse
import json
import os
import random
import subprocess
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, cycle
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from PIL import Image, ImageOps
from pydantic import SecretStr

from benchmarks.running import PASSPHRASE, PRIMETER, percentiles, running
from models.photos.dataset import Example, everyday
from models.photos.plain import PlainStack
from primeter.runtime.settings import Settings
from primeter.services.check import Draft, check
from primeter.services.installation import Installation
from tests.photos.scenes import grainy, landscape, note

_PHONE = (4032, 3024)
_LONGER_SIDES = (4032, 2048, 4032, 1080)
_PRINT_EVERY = 5
_WITH_PRINT = ("alcohol", "car_plate", "id_specimen", "laptop", "medicine", "protest", "receipt", "screenshot")
_WITHOUT_TEXT = ("cat", "dog", "flower", "food", "landscape")
_NOTES = ("Call me on\n+44 7911 123456", "Happy birthday!", "CORNER SHOP\nMilk 1.20\nBread 2.10\nTOTAL 3.30")
_LIBRARY, _ROUNDS = 20_000, 10
_DENSITY = slice(14, 16)  # in a JPEG's JFIF header
_DRAFT = "Off to the lake with my sister"


def pictures(data: Path | None, categories: Sequence[str] | None, *, with_print: bool) -> Iterator[Image.Image]:
    """Real ones, which are small and get enlarged, or else drawn ones."""
    if not data:
        return map(note, cycle(_NOTES)) if with_print else (landscape(seed=seed) for seed in count())
    examples = [e for e in everyday(data, held_out=False) if (e.category in _WITH_PRINT) == with_print]
    examples = [e for e in examples if not categories or e.category in categories]
    random.Random(0).shuffle(examples)
    return (Image.open(example.path).convert("RGB") for example in cycle(examples))


def written(images: Iterator[Image.Image], number: int, folder: Path) -> list[Path]:
    folder.mkdir()
    paths = [folder / f"{index}.jpg" for index in range(number)]
    for seed, (path, image) in enumerate(zip(paths, images, strict=False)):
        grainy(image, seed).save(path, quality=90)
    return paths


def mixed(data: Path | None) -> Iterator[Image.Image]:
    sources = [pictures(data, None, with_print=with_print) for with_print in (False, True)]
    for index, side in enumerate(cycle(_LONGER_SIDES), 1):
        yield ImageOps.contain(next(sources[index % _PRINT_EVERY == 0]), (side, side))


def verdicts(paths: Sequence[Path]) -> dict[str, object]:
    with running() as server:

        def time_request(path: Path) -> float:
            body, started = path.read_bytes(), time.perf_counter()
            server.api.post("/photos", content=body).raise_for_status()
            return time.perf_counter() - started

        def time_command(path: Path) -> float:
            started = time.perf_counter()
            command: list[str | Path] = [PRIMETER, "check", "--photo", path]
            subprocess.run(command, env=server.environment, check=True, capture_output=True)
            return time.perf_counter() - started

        first, *rest = map(time_request, paths)
        return {
            "http_first_ms": round(1000 * first),
            "http_12mp_ms": percentiles(rest),
            "command_12mp_ms": percentiles(list(map(time_command, paths[:3]))),
        }


def album(paths: Sequence[Path], installation: Installation) -> dict[str, object]:
    wall, cpu = dict[str, float](), dict[str, float]()

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        started, used = time.perf_counter(), time.process_time()
        yield
        wall[name] = wall.get(name, 0) + time.perf_counter() - started
        cpu[name] = cpu.get(name, 0) + time.process_time() - used

    analyser = installation.photo_analyser
    with paths[-1].open("rb") as file:
        analyser.analyse(file)  # loads it
    with timed("primeter"):
        ours = list(analyser.analyse_many((Example(path, "").open for path in paths), lambda: None))
    stack, theirs = PlainStack(installation), []
    stack.judge(stack.see(paths[-1]))  # loads it
    for path in paths:
        with timed("plain"):
            with timed("plain_without_faces_and_codes"):
                seen = stack.see(path)
            theirs.append(stack.judge(seen))
    statuses = ([v.status for v in check(installation, [Draft(photos=(p,)) for p in side])] for side in (ours, theirs))
    pairs = Counter(zip(*statuses, strict=True))
    return {
        "photos": len(paths),
        "photos_per_s": {name: round(len(paths) / seconds, 2) for name, seconds in wall.items()},
        "cpu_ms_per_photo": {name: round(1000 * seconds / len(paths)) for name, seconds in cpu.items()},
        "speedup": round(wall["plain"] / wall["primeter"], 2),
        "status_agreement": round(sum(n for (a, b), n in pairs.items() if a is b) / len(paths), 4),
        "statuses_ours_and_plain": {f"{a} {b}": n for (a, b), n in pairs.items()},
    }


def library(paths: Sequence[Path], folder: Path) -> dict[str, object]:
    """The album several times over, scaled up."""
    seconds, grown, drafts = _imported([*paths] * _ROUNDS, folder)
    scale = _LIBRARY / len(paths) / _ROUNDS
    return {
        "photos": len(paths) * _ROUNDS,
        "import_s": round(seconds, 1),
        "draft_meanwhile_ms": percentiles(drafts),
        "minutes_for_20000": round(scale * seconds / 60, 1),
        "store_mb_for_20000": round(scale * grown / 1e6),
    }


def _imported(paths: Sequence[Path], folder: Path) -> tuple[float, int, list[float]]:
    """As a Flickr archive: its seconds, the store's growth, and the seconds of drafts that were checked meanwhile."""
    with ZipFile(archive := folder / "flickr.zip", "w") as zipped:
        zipped.writestr("account_profile.json", json.dumps({"nsid": "1@N01", "path_alias": "me"}))
        for number, path in enumerate(paths, 10**9):
            zipped.writestr(f"photo_{number}.json", json.dumps({"id": str(number), "name": "", "privacy": "public"}))
            content = bytearray(path.read_bytes())
            content[_DENSITY] = (number % 2**16).to_bytes(2)  # so that none is known already
            zipped.writestr(f"img_{number}_o.jpg", content)
    with running() as server:
        store = server.folder / "home/store.db"
        server.time_check(_DRAFT)
        empty, started, drafts = _size(store), time.perf_counter(), []
        command: list[str | Path] = [PRIMETER, "import", archive]
        with subprocess.Popen(command, env=server.environment, stdout=DEVNULL, stderr=DEVNULL) as importing:
            while importing.returncode is None:
                drafts.append(server.time_check(_DRAFT))
                with suppress(subprocess.TimeoutExpired):
                    importing.wait(0.5)
        assert importing.returncode == 0
        return time.perf_counter() - started, _size(store) - empty, drafts


def _size(store: Path) -> int:
    """With its log folded in."""
    installation = Installation(Settings(home=store.parent, passphrase=SecretStr(PASSPHRASE)))
    installation.vault.open(create=False)
    installation.vault.database.scrub()
    installation.vault.close()
    return store.stat().st_size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="a folder with everyday/; without it, photos are drawn")
    parser.add_argument("--photos", type=int, default=100, help="in the album")
    arguments = parser.parse_args()
    data = arguments.data if arguments.data and (arguments.data / "everyday").is_dir() else None
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        phone = (image.resize(_PHONE) for image in pictures(data, _WITHOUT_TEXT, with_print=False))
        result: dict[str, object] = {"cores": os.cpu_count(), "pictures": "real" if data else "drawn"}
        result |= verdicts(written(phone, max(4, arguments.photos // 5) + 1, folder / "phone"))
        paths = written(mixed(data), arguments.photos, folder / "album")
        result["album"] = album(paths, Installation(Settings(home=folder / "home")))
        result["library"] = library(paths, folder)
    print(json.dumps(result))


if __name__ == "__main__":
    main()
