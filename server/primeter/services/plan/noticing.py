"""Ticking the tasks that Primeter has seen done, and reopening those that it has seen undone."""

from primeter.domain.audience import Audience
from primeter.domain.finding import Subject
from primeter.domain.item import Item
from primeter.domain.link import AccountKey
from primeter.linkage.plan.edits import DELETE, HIDE, LIMIT, NARROW, edited
from primeter.services.installation import Installation
from primeter.services.plan.pieces import pieces_of
from primeter.store import accounts, items, tasks


def notice_changes(installation: Installation, key: AccountKey) -> None:
    with installation.vault.database.writing() as session:
        row = accounts.require(session, *key)
        account = accounts.account_of(row)

        def is_done(change: str, item: Item | None) -> bool:
            if item is None or change == LIMIT:
                return (item.audience_on(account) if item else account.audience) in NARROW
            if change in (DELETE, HIDE):
                return item.audience_on(account) is Audience.ONLY_ME
            if edited(item, change, account.network) == item:
                return True
            # A bio or a picture need not be empty, as long as the new one was read and gives nothing away.
            [stored] = items.by_key(session, row.pk, [item.key])
            if not (stored.current and stored.analysis):
                return False
            found = pieces_of(item, stored.analysis, installation.analyser).get(change, ())
            return all(each.subject is Subject.MENTION for each in found)

        tasks.review(session, row, is_done, tasks.next_moment(session, row.pk))
