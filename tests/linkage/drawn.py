"""Pictures and accounts for the tests."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from primeter.analysis.photo.fingerprint import fingerprint
from primeter.domain.account import Account, Identity, Network
from primeter.domain.link import Persona, Profile
from primeter.domain.photo import Photo
from primeter.linkage.linker import Linker

HIDDEN = Account(Network.X, "1", identity=Identity.PSEUDONYMOUS)
NAMED = Account(Network.FLICKR, "2", identity=Identity.REAL_NAME)
HERE, THERE = (Network.X, "1"), (Network.FLICKR, "2")
EMPTY = Profile()


def picture(seed):
    random, canvas = Random(seed), Image.new("RGB", (400, 300), "grey")
    for _ in range(400):
        x, y, w, h = random.randrange(-20, 400), random.randrange(-20, 300), *random.choices(range(8, 60), k=2)
        ImageDraw.Draw(canvas).ellipse((x, y, x + w, y + h), tuple(random.choices(range(256), k=3)))
    return canvas.filter(ImageFilter.GaussianBlur(1))


def silhouette():
    canvas = Image.new("RGB", (200, 200), "#cfd9de")
    ImageDraw.Draw(canvas).ellipse((65, 35, 135, 115), "#657786")
    ImageDraw.Draw(canvas).ellipse((30, 125, 170, 260), "#657786")
    return canvas


def photo(image, **known):
    return Photo(fingerprint=fingerprint(np.asarray(image)), **known)


def linker_of(first=EMPTY, second=EMPTY, first_facts=(), second_facts=()):
    linker = Linker(lambda a, b: a.embeddings == b.embeddings)
    linker.describe(Persona(HIDDEN, first, first_facts))
    linker.describe(Persona(NAMED, second, second_facts))
    return linker


def link_of(*profiles, **facts):
    return linker_of(*profiles, **facts).links({})[0]


def clues(link):
    return {each.clue for each in link.evidence}
