"""`primeter autostart`."""

from typing import Annotated

import typer

from primeter.cli import terminal
from primeter.cli.terminal import say


def autostart(
    off: Annotated[bool, typer.Option("--off", help="No longer start it.")] = False,
    status: Annotated[bool, typer.Option("--status", help="Only say whether it is on.")] = False,
) -> None:
    """Start Primeter now, and whenever you sign in."""
    from primeter.services.autostart import starter

    if off and status:
        raise typer.BadParameter("Give --off or --status, not both.")
    installation = terminal.installation()
    system = starter(installation.settings)
    if status:
        say(f"Autostart is on ({system.file})." if system.is_on() else "Autostart is off.")
    elif off:
        system.turn_off()
        say("Autostart is off. If Primeter is running, `primeter --stop` stops it.")
    else:
        system.turn_on()
        say("Autostart is on. `primeter autostart --off` turns it off.")
        if not installation.vault.in_keyring:
            say("No passphrase is stored. If your store has one, Primeter starts locked: open it to unlock it.")
