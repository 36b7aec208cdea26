"""`primeter insightface`."""

from pathlib import Path
from typing import Annotated

import typer

from primeter.cli import terminal
from primeter.cli.terminal import note, say

_LICENCE = (
    "InsightFace's code is under the MIT licence, but its pretrained models are for non-commercial research only,\n"
    "however you got them. Primeter neither ships nor downloads them. See https://github.com/deepinsight/insightface."
)


def insightface(
    folder: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="An unzipped InsightFace model pack.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Go back to the default matcher.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Accept the licence without being asked.")] = False,
) -> None:
    """Match your face with an InsightFace model that you have downloaded."""
    if off == (folder is not None):
        raise typer.BadParameter("Give a folder or --off.")

    from primeter.analysis.face import insight

    settings = terminal.installation().settings
    if folder is None:
        insight.turn_off(settings)
        say("InsightFace is off.")
        return
    note(_LICENCE)
    if not yes:
        typer.confirm("Does your use keep to these terms?", abort=True, err=True)
    say(f"InsightFace is on, with {insight.turn_on(settings, folder).file.name}.")
