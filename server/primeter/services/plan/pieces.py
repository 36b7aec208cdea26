"""Which part of a profile gives what away."""

from dataclasses import replace

from primeter.analysis.item import ItemAnalyser
from primeter.domain.finding import Analysis, Finding
from primeter.domain.item import Item
from primeter.linkage.plan.edits import BIO, PICTURES


def pieces_of(profile: Item, analysis: Analysis, analyser: ItemAnalyser) -> dict[str, list[Finding]]:
    """A finding does not say which field it came from, so each is read alone."""
    alone = [replace(profile, text=None, pictures=None, fields={name: said}) for name, said in profile.fields.items()]
    read = zip(profile.fields, analyser.analyse(alone) if alone else (), strict=True)
    return {
        BIO: [each for each in analysis.findings if each.photo is None and each.start is not None],
        PICTURES: [each for each in analysis.findings if each.photo is not None],
    } | {name.value: list(each.findings) for name, each in read}
