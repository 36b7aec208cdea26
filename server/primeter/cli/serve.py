"""`primeter` with no command: set up, serve, open the dashboard."""

import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from typing import Annotated

import typer

from primeter.cli import terminal
from primeter.cli.doctor import prepare_models
from primeter.cli.terminal import note, say
from primeter.cli.verdicts import say_heading
from primeter.domain.audience import Audience
from primeter.domain.errors import PrimeterError
from primeter.runtime.catalogue import FOR_TEXT, Model
from primeter.services.check import Draft, check
from primeter.services.installation import Installation

_EXAMPLES = (
    Draft("What a sunset", audience=Audience.PUBLIC),
    Draft("Bipolar disorder research is underfunded", audience=Audience.PUBLIC),
    Draft("I was diagnosed with bipolar disorder", audience=Audience.PUBLIC),
    Draft("I was diagnosed with bipolar disorder", audience=Audience.ONLY_ME),
    Draft("New phone! Call me on +44 7700 900123", audience=Audience.PUBLIC),
)


def serve(
    context: typer.Context,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in the browser.")] = True,
) -> None:
    """Shows what your social accounts give away. With no command, it sets up, serves and opens the dashboard."""
    if context.invoked_subcommand:
        return
    from primeter.api import listener
    from primeter.api.dependencies import Parts
    from primeter.services import presence
    from primeter.services.access import Access
    from primeter.services.background import Background
    from primeter.services.uploads import Uploads

    installation = terminal.installation()
    access = Access(installation.settings)
    lock = presence.claim(installation.settings)
    if lock is None:
        _invite("Primeter is already running.", access.dashboard_link(), browser)
        return
    with lock, listener.listen(installation.settings.port) as socket:
        installation.vault.open(create=True)
        access.server_started()
        parts = Parts(installation, access, Background(installation), Uploads(installation))
        _invite("Primeter is running; stop it with Ctrl+C.", access.dashboard_link(), browser)
        threading.Thread(target=_set_up, args=(installation, parts.background.wake), daemon=True).start()
        listener.serve(socket, parts)


def _invite(state: str, link: str, browser: bool) -> None:
    say(f"{state} This link opens its page once:\n\n  {link}\n")
    # With no display, `webbrowser` would start a text browser in this terminal.
    if browser and (sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        threading.Thread(target=webbrowser.open, args=(link,)).start()


def _set_up(installation: Installation, on_ready: Callable[[], None]) -> None:
    """Text works while the larger models are still on their way."""
    due = installation.models.due()
    _prepare(installation, [model for model in due if model in FOR_TEXT])
    say("Some examples, scored just now:")
    for draft, verdict in zip(_EXAMPLES, check(installation, _EXAMPLES), strict=True):
        say(f'\n"{draft.text}" ({verdict.audience.replace("_", " ")})')
        say_heading(verdict)
    on_ready()
    _prepare(installation, [model for model in due if model not in FOR_TEXT])
    on_ready()


def _prepare(installation: Installation, models: list[Model]) -> None:
    try:
        if models:
            prepare_models(installation, models)
    except PrimeterError as error:
        note(str(error))
