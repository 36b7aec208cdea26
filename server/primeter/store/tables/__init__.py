"""The tables. A change to one needs a migration. Times are milliseconds since 1970, in UTC."""

# Loaded together, since foreign keys name tables of other modules.
from primeter.store.tables import browsing, expansion, items, learner, links, photos, plan, preferences  # noqa: F401
