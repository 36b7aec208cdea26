"""A verdict in plain words."""

from collections.abc import Sequence

from primeter.cli.terminal import say
from primeter.domain.finding import Subject
from primeter.domain.score import Status, Verdict

_HEADINGS = {
    Status.WARN: ("Warning", "red"),
    Status.INCOMPLETE: ("Not fully checked", "yellow"),
    Status.CLEAR: ("Clear", "green"),
}


def say_heading(verdict: Verdict, lead: str = "") -> None:
    heading, colour = _HEADINGS[verdict.status]
    # A draft that ties two accounts warns even if it reveals nothing.
    score = "" if verdict.status is Status.WARN and verdict.score < 1 else f" leak score {verdict.score:.0f} of 100."
    say(f"{lead}{heading}:{score} {verdict.summary}", colour)


def say_verdict(text: str, verdict: Verdict, photos: Sequence[str] = ()) -> None:
    say_heading(verdict)
    for finding in verdict.findings:
        if finding.subject is Subject.MENTION:
            continue
        if finding.photo is None:
            say(f'  "{" ".join(text[finding.start : finding.end].split())}": {finding.reason}')
        else:
            where = f" at {','.join(map(str, finding.box))}" if finding.box else ""
            say(f"  {photos[finding.photo]}{where}: {finding.reason}")
    for sentence in (*verdict.links, *verdict.adapted):
        say(f"  {sentence}")
    if verdict.tied:
        say("  If they are openly connected, say so with `primeter links --connect A B`.")
    for gap in verdict.unchecked:
        say(f"  Not checked: {gap.what}. {gap.why}")
    if verdict.unmasks and round(verdict.unmasks.after) > round(verdict.unmasks.before):
        say(f"  The whole account's score would go from {verdict.unmasks.before:.0f} to {verdict.unmasks.after:.0f}.")
    if verdict.score:
        why = verdict.explanation
        say(f"  Sensitivity {verdict.sensitivity:.2f}. {why.sensitivity[0]}")
        say(f"  Linkage {verdict.linkage:.2f}. {' '.join(why.linkage)}")
        say(f"  Visibility {verdict.visibility:.2f}. {why.visibility[0]}")
    if verdict.status is not Status.INCOMPLETE or verdict.advice != verdict.unchecked[0].why:
        say(f"Next step: {verdict.advice}")
    if verdict.suggested_audience:
        say(f"Shared with {verdict.suggested_audience.label}, it would not warn.")
