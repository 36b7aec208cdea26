"""The likelihood ratios that are judged and not learnt, each with its reason."""

from primeter.domain.category import Category
from primeter.domain.finding import Facet
from primeter.domain.link import Clue
from primeter.linkage.odds import CROWD

# Profiles

UNRELATED_NAMES = 0.5  # the least for any two: those who keep accounts apart choose names that share nothing
MOST_PLAIN_NAME = 1.0 * CROWD  # a name that is rare in the US census may be the commonest somewhere else
MOST_NAME_AND_PLACE = 2.0 * CROWD  # and its bearers gather there, so their town adds little
POINTER = 100.0 * CROWD  # it says outright where the other account is
MEANS_THAT_ACCOUNT = 0.01  # of handles written without their network, most mean someone or something else
OWN_WEBSITE = 20.0 * CROWD  # it bears the person's name or handle
SMALL_WEBSITE = 3.0 * CROWD  # a long, odd domain; a household or a small club shares one
WEBSITE = 0.3 * CROWD  # it may be an employer's or a cause's
POSTED_WEBSITE = 10_000.0  # many post a link that few would put on their profile
COUNTED_IN = "United States"
PEOPLE = 300_000_000  # among whom names were counted; a place's share of them is the chance of living there
UNKNOWN_PLACE = 10.0
MOST_LOCATION = 1000.0  # neighbours share a village
MOST_BIO = 10_000.0  # bios are copied, and colleagues write alike

# Content. For a single match, what decides is the chance that the thing is one's own and not going around.

OWN_PHOTO = 9.0 * CROWD  # nine in ten photos that do not look borrowed are not
BORROWED_PHOTO = 30.0  # one stranger in thirty has a given meme or default avatar, or a like of it
SCENE = 5.0  # a room or a view resembles many others
MOST_TEXT = 1.5 * CROWD  # a chain post looks as personal as any, so one text alone is never confident
MOST_LINKED_TEXT = 5000.0  # beside a link, the words are often a headline or an app's
MOST_PARAPHRASE = 1000.0  # strangers retell the same news
FURTHER_MATCH = 0.15  # whoever shares one thing that goes around shares more: each adds this share of its logarithm
MOST = {Clue.PHOTO: 1e9, Clue.TEXT: 1e8, Clue.PARAPHRASE: 1e5, Clue.SCENE: 50.0}
CHANCE_PAIRS = 1e6  # among more pairs of items than this, a like scene turns up by chance
# Face search engines err far less often than our matcher, and the ratio is theirs. The face may still be an idol's.
FACE = 2.0 * CROWD
PLACE_AND_DAY, FURTHER_PLACE, MOST_PLACES = 300.0, 30.0, 1e7  # a crowd shares one outing, and a family several
MOST_TIME = 10_000.0  # strangers react to the same broadcast
LEAST_STYLE, MOST_STYLE = 0.5, 20.0  # people write differently on each network
DISTINCT = 0.5  # about half of those with two busy accounts post something on both

# Facts

SERIAL = 20.0 * CROWD  # cameras are sometimes lent or sold
IDENTIFIERS: dict[str, float] = {  # a household or an office shares some of these
    Category.GOVERNMENT_ID: 100.0 * CROWD,
    Category.PAYMENT: 100.0 * CROWD,
    Category.PHONE: 20.0 * CROWD,
    Category.EMAIL: 20.0 * CROWD,
    Category.ADDRESS: 0.5 * CROWD,
    Facet.PLATE: 4.0 * CROWD,
}
SHARED_FACTS: dict[str, float] = {  # about one over the share of people who have a given one
    Facet.BIRTHDAY: 365.0,
    Facet.POSITION: 100.0,  # of strangers' places, only sights coincide
    Facet.HOME: 30.0,
    Category.WORKPLACE: 100.0,
    Category.CHILD: 30.0,
    Category.EDUCATION: 30.0,
    Category.AGE: 10.0,
}
MOST_FACTS = 1.0 * CROWD
CONTRADICTIONS = {
    Facet.BIRTHDAY: 0.05,  # some give a false one
    Facet.HOME: 0.4,  # people move, and name a suburb here and its city there
}
