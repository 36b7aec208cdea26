"""Every number in the score, with its reason."""

from primeter.domain.account import Network
from primeter.domain.audience import Audience
from primeter.domain.awareness import Depth, Limit, Preset
from primeter.domain.category import Category, Tier
from primeter.domain.finding import Facet, Subject

# Sensitivity

TIER_WEIGHT = {
    Tier.SENSITIVE: 1.0,
    Tier.SEMI_SENSITIVE: 0.55,  # warns in public, and not among friends
    Tier.NON_SENSITIVE: 0.22,  # never warns alone
}
# GDPR Article 9, and children, who cannot consent. These cannot be moved.
SENSITIVE = frozenset(
    {
        Category.HEALTH,
        Category.RELIGION,
        Category.POLITICS,
        Category.ETHNICITY,
        Category.SEXUAL_ORIENTATION,
        Category.TRADE_UNION,
        Category.GENETIC,
        Category.FACE,
        Category.PERIOCULAR,
        Category.CHILD,
    }
)
# Each is enough for a stranger to reach, rob or impersonate someone.
SEMI_SENSITIVE = frozenset(
    {
        Category.PHONE,
        Category.EMAIL,
        Category.ADDRESS,
        Category.GOVERNMENT_ID,
        Category.PAYMENT,
        Category.CREDENTIAL,
        Category.IP_ADDRESS,
        Category.FINANCES,
        Category.TRAVEL_PLANS,
    }
)
# Coordinates point at a door and a plate at an owner, where a town's name or a car's make does not.
# A stale preview shows the very thing that the person meant to hide.
SEMI_SENSITIVE_FACETS = frozenset({Facet.POSITION, Facet.PLATE, Facet.PREVIEW})
SUBJECT_WEIGHT = {
    Subject.SELF: 1.0,
    Subject.OTHER: 0.85,  # their privacy counts, but readers are less sure who is meant
    Subject.MENTION: 0.0,
}
ENDORSEMENT = 0.12  # the explicitness of a like or repost: an interest in a topic says little about oneself
SITE_ONLY = 0.4  # the explicitness of metadata that the site receives and removes from what viewers get
STATED_FROM = 0.8  # below this explicitness, the explanation says "implied"
RARITY_SWING = 0.8  # a unique value weighs 1.4 times an ordinary one, and a universal value 0.6 times

# Combining facts

# After the worst fact, the k-th counts NEXT_FACT / k ** FACT_DECAY. The series converges, so a long history
# stays under 100, and no term is zero, so every fact matters.
NEXT_FACT = 0.3
FACT_DECAY = 1.5
REPEAT_GROWTH = 0.25  # repeats mostly reach the same readers: 16 posts reach twice as many as one

# Visibility

FULL_REACH = 100_000  # past this many readers, more add no harm
SITE_READERS = 0.5  # the site itself can read even "only me"
TYPICAL_CIRCLE = 200  # friends of a typical account, used where no count has been seen
FOLLOWERS_ARE_FRIENDS = frozenset({Network.X, Network.INSTAGRAM})  # there, a private account shows to its followers
DEFAULT_TRUST = 0.5  # no reason to lean either way
PASS_ON = 0.01  # the chance that a wholly untrusted friend shows an item to their own circle
NEW_PER_FRIEND = 50  # circles overlap: a quarter of a friend's friends are new
# Who can come across a public item. Search engines index X and Flickr in full, and Meta's sites in part.
STRANGERS = {Network.X: 60_000, Network.FLICKR: 60_000, Network.FACEBOOK: 40_000, Network.INSTAGRAM: 40_000}
FRIENDS_OF_FRIENDS_SHARE = 0.5  # of the strangers at most, which keeps that audience narrower than public
READERS_PER_LIKE = 5  # feeds show a liked post to a few of the liker's friends
READERS_PER_REPOST = TYPICAL_CIRCLE
LIKE_SHARE = 0.02  # a like stands in no feed or search: one has to look for it
ASSUMED_DAYS = 365  # an item with no expiry stays up at least this long
FULL_LIFETIME_DAYS = 3650  # by then, every stranger who will find it has

# Trust

TRUST_GAIN = 0.4  # steady interaction lifts a friend from DEFAULT_TRUST towards 0.9
HALF_TRUST_INTERACTIONS = 5  # this many earn half of that gain

# Linkage

REAL_NAME = 0.95  # short of 1 because names are shared
PSEUDONYM = 0.2  # style, timing and contacts always leave some trail
# How surely each one alone picks a person out.
IDENTIFIES = {
    Category.GOVERNMENT_ID: 0.95,
    Category.PHONE: 0.9,
    Category.ADDRESS: 0.9,
    Category.FACE: 0.9,
    Category.PERSON: 0.85,
    Category.EMAIL: 0.8,
    Category.PAYMENT: 0.8,
    Category.PERIOCULAR: 0.8,
    Category.IP_ADDRESS: 0.4,
    Category.WORKPLACE: 0.35,
    Category.EDUCATION: 0.25,
    Category.LOCATION: 0.2,
    Category.VEHICLE: 0.15,
    Category.AGE: 0.1,
}
IDENTIFYING_FACETS = {Facet.POSITION: 0.7, Facet.PLATE: 0.7, Facet.BIRTHDAY: 0.35, Facet.HOME: 0.3}
CORROBORATION = 0.05  # lifts REAL_NAME to just under 1
CONTRADICTION = 0.4  # a reader who meets two answers still believes one of them
SINGLE_VALUED = frozenset({Facet.HOME, Facet.BIRTHDAY})  # a person has one of each, so two values contradict

# Advice

MEDIUM_FROM = 15  # about one everyday fact in public
WARN_FROM = 40  # a sensitive fact among friends, or a semi-sensitive one in public; just below, most are false alarms
ALWAYS_WARN = frozenset({Category.CREDENTIAL, Category.PAYMENT, Category.GOVERNMENT_ID})  # misuse needs one reader
UNMASKS_ALONE = 0.7  # an identifier this strong warns on a pseudonym, even when it is out already
PLAINLY_SHOWN = 0.5  # below this confidence times explicitness, a picture only hints at an identifier
UNMASKING_RISE = 0.15  # so does any draft that raises the account's linkage by this much

# Limits

# Balanced adds next to no warning to those of the score. After a year, few people remember what they posted.
PRESETS: dict[Preset, dict[Tier, Limit]] = {
    Preset.OPEN: {},
    Preset.BALANCED: {Tier.SENSITIVE: Limit(Audience.FRIENDS, lifetime=365), Tier.SEMI_SENSITIVE: Limit(lifetime=365)},
    Preset.CAREFUL: {
        Tier.SENSITIVE: Limit(Audience.FRIENDS, Depth.HINT, 90),
        Tier.SEMI_SENSITIVE: Limit(Audience.FRIENDS, Depth.GENERAL, 90),
        Tier.NON_SENSITIVE: Limit(Audience.FRIENDS, lifetime=365),
    },
}
# The audiences worth suggesting, the widest first. X and Instagram have no "only me".
NARROWER = {
    Network.X: (Audience.FRIENDS,),
    Network.INSTAGRAM: (Audience.FRIENDS,),
    Network.FACEBOOK: (Audience.FRIENDS, Audience.ONLY_ME),
    Network.FLICKR: (Audience.FRIENDS, Audience.ONLY_ME),
}
TRAVEL_DAYS = 30  # old trips add up to when the home stands empty
PRESET_FROM = 0.7  # confidence times explicitness: a preset acts on plain findings, the person's own limits on any
EXACT_FROM = 0.8  # the rarity of a value that picks out a door or a person
SHOWN_FROM = 0.5  # the share at which a photo or post counts as being of a scene or named topic
CAUSE_FROM = 0.5  # of the worst finding's weight: a reaction to a warning is about these, and not the small print
