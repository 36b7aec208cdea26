from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st

from primeter.domain.account import Account, Identity, Network
from primeter.domain.audience import Audience
from primeter.domain.category import Category
from primeter.domain.context import Circle, Context, Link
from primeter.domain.finding import Facet, Finding, Subject
from primeter.domain.item import Item, Kind

NOW = datetime(2027, 1, 1, tzinfo=UTC)

shares = st.floats(0, 1)
counts = st.none() | st.integers(0, 10**7)
times = st.none() | st.integers(-9000, 30).map(lambda days: NOW + timedelta(days=days))
# Few categories and values, so that items often state the same fact or rival ones.
findings = st.builds(
    Finding,
    category=st.sampled_from([Category.HEALTH, Category.PHONE, Category.LOCATION, Category.AGE]),
    subject=st.sampled_from(Subject),
    confidence=shares,
    reason=st.just("Reveals something."),
    value=st.sampled_from(["", "a", "b"]),
    facet=st.sampled_from([None, Facet.HOME, Facet.POSITION]),
    explicitness=shares,
    rarity=shares,
)
items = st.builds(
    Item,
    id=st.sampled_from("123456"),
    kind=st.sampled_from([Kind.POST, Kind.LIKE]),
    created_at=times,
    expires_at=times,
    audience=st.none() | st.sampled_from(Audience),
    likes=counts,
    reposts=counts,
)
analysed = st.tuples(items, st.lists(findings, max_size=3))
contexts = st.builds(
    Context,
    account=st.builds(
        Account,
        network=st.sampled_from(Network),
        id=st.just("1"),
        identity=st.none() | st.sampled_from(Identity),
        followers=counts,
        friends=counts,
    ),
    now=st.just(NOW),
    circle=st.none() | st.builds(Circle, st.integers(1, 5000), shares),
    links=st.lists(st.builds(Link, shares, st.just("Linked.")), max_size=1).map(tuple),
)
