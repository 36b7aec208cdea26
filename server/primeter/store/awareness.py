"""The person's rules, presets and limits."""

from sqlmodel import Session, col, delete, select

from primeter.domain.account import Network
from primeter.domain.audience import Audience
from primeter.domain.awareness import Choice, Depth, Limit, Preset, Rule, Rules, Scopes
from primeter.domain.decision import Stance
from primeter.domain.link import AccountKey
from primeter.store import accounts
from primeter.store.tables.items import AccountRow
from primeter.store.tables.preferences import LimitRow, PresetRow, RuleRow


def read(session: Session) -> tuple[Rules, Scopes]:
    named = session.exec(select(AccountRow.pk, AccountRow.network, AccountRow.id))
    keys: dict[int | None, AccountKey] = {pk: (Network(network), id) for pk, network, id in named}
    rules = {(row.topic, keys[row.account_pk]): _rule(row) for row in session.exec(select(RuleRow))}
    presets = {keys.get(row.account_pk): Preset(row.preset) for row in session.exec(select(PresetRow))}
    limits = {
        (row.topic, keys.get(row.account_pk)): Limit(Audience(row.breadth), Depth(row.depth), row.lifetime)
        for row in session.exec(select(LimitRow))
    }
    return rules, Scopes(presets, limits)


def put_rule(session: Session, topic: str, account: AccountKey, rule: Rule) -> None:
    pk = accounts.require(session, *account).pk
    session.exec(delete(RuleRow).where(col(RuleRow.account_pk) == pk, col(RuleRow.topic) == topic))
    if rule != Rule():
        choices = [[choice.audience.value, choice.stance.value] for choice in rule.choices]
        session.add(RuleRow(account_pk=pk, topic=topic, choices=choices, pinned=rule.pinned, shared=dict(rule.shared)))


def forget_rules(session: Session, topic: str | None) -> None:
    session.exec(delete(RuleRow).where(col(RuleRow.topic) == topic) if topic else delete(RuleRow))


def forget_topic(session: Session, topic: str) -> None:
    forget_rules(session, topic)
    session.exec(delete(LimitRow).where(col(LimitRow.topic) == topic))


def put_preset(session: Session, account: AccountKey | None, preset: Preset | None) -> None:
    pk = _pk(session, account)
    session.exec(delete(PresetRow).where(col(PresetRow.account_pk) == pk))
    if preset:
        session.add(PresetRow(account_pk=pk, preset=preset))


def put_limit(session: Session, topic: str, account: AccountKey | None, limit: Limit | None) -> None:
    pk = _pk(session, account)
    session.exec(delete(LimitRow).where(col(LimitRow.account_pk) == pk, col(LimitRow.topic) == topic))
    if limit:
        breadth = limit.breadth.assumed
        session.add(LimitRow(account_pk=pk, topic=topic, breadth=breadth, depth=limit.depth, lifetime=limit.lifetime))


def _pk(session: Session, account: AccountKey | None) -> int | None:
    return accounts.require(session, *account).pk if account else None


def _rule(row: RuleRow) -> Rule:
    choices = tuple(Choice(Audience(audience), Stance(stance)) for audience, stance in row.choices)
    shared = {particular: Audience(audience) for particular, audience in row.shared.items()}
    return Rule(choices, Audience(row.pinned) if row.pinned else None, shared)
