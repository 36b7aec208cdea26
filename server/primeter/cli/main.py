"""The `primeter` command."""

import gc
import sys

import typer

from primeter.cli import (
    accounts,
    audit,
    autostart,
    backup,
    check,
    demo,
    doctor,
    export,
    fix,
    forget,
    imports,
    insightface,
    links,
    pair,
    read,
    report,
    serve,
)
from primeter.cli.terminal import note
from primeter.services.failures import describe

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(serve.serve)
app.command("demo")(demo.demo)
app.command("check")(check.check)
app.command("fix")(fix.fix)
app.command("import")(imports.import_paths)
app.command("accounts")(accounts.accounts)
app.command("export")(export.export)
app.command("report")(report.report)
app.command("links")(links.links)
app.command("read")(read.read)
app.command("audit")(audit.audit)
app.command("backup")(backup.backup)
app.command("restore")(backup.restore)
app.command("forget")(forget.forget)
app.command("pair")(pair.pair)
app.command("autostart")(autostart.autostart)
app.command("insightface")(insightface.insightface)
app.command("doctor")(doctor.doctor)


def main() -> None:
    # A history is hundreds of thousands of objects with no cycles, which the default would keep sweeping.
    gc.set_threshold(50_000, 50, 100)
    try:
        app()
    except Exception as error:
        note(describe(error))
        sys.exit(1)
