"""Writing a report to disk: for its owner alone, whole or not at all, and never over something else."""

import os
import tempfile
from pathlib import Path

from primeter.domain.errors import PrimeterError
from primeter.services.report.forms import ReportForm


def form_of(out: Path) -> ReportForm:
    ending = out.suffix.lower().removeprefix(".")
    try:
        return ReportForm("html" if ending == "htm" else ending)
    except ValueError:
        raise PrimeterError(f"{out} has no known ending: use .html, .csv or .json.") from None


def check_target(out: Path, *, replace: bool) -> None:
    if not out.parent.is_dir():
        raise PrimeterError(f"There is no folder {out.parent}: choose another --out.")
    if out.is_symlink() or (out.exists() and not out.is_file()):
        raise PrimeterError(f"{out} is not a plain file: choose another --out.")
    if not replace and out.exists() and out.stat().st_size:
        raise PrimeterError(f"{out} is there already: choose another --out, or add --force to replace it.")


def save(content: bytes, out: Path, *, replace: bool) -> None:
    try:
        handle, partial = tempfile.mkstemp(prefix=".primeter-", suffix=".part", dir=out.parent)  # mode 600
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            check_target(out, replace=replace)
            Path(partial).replace(out)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise PrimeterError(f"{out} could not be written ({error.strerror}): choose another --out.") from error
