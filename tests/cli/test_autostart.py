"""With stand-ins for the systems' commands, in a home directory of its own."""

import json
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from primeter.domain.errors import PrimeterError
from primeter.runtime.settings import Settings
from primeter.services.autostart import starter
from tests.product import PASSPHRASE, until

ODD = 'Åse\'s "50%h" $HOME & <a\\b>; =x'
ARGUMENTS = ["-P", "-m", "primeter", "--quiet", "--no-browser"]
STAND_IN = """#!/bin/sh
printf '%s\\n' "$*" >> "$0.calls"
case "$*" in
*is-enabled*|print*|query*) test -e "$0.on" ;;
*enable*|bootstrap*|add*) : > "$0.on" ;;
*disable*|delete*) /bin/rm "$0.on" ;;
esac
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    (commands := tmp_path / "commands").mkdir()
    for name in ("systemctl", "launchctl", "reg"):
        (commands / name).write_text(STAND_IN)
        (commands / name).chmod(0o700)
    (home := tmp_path / ODD).mkdir()
    monkeypatch.setenv("PRIMETER_MODELS", str(Settings().models))
    monkeypatch.setenv("PATH", f"{commands}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return home


def calls(home, command):
    return (home.parent / "commands" / f"{command}.calls").read_text()


def system(home, platform):
    return starter(Settings(home=home / "data", passphrase=PASSPHRASE), platform)


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_it_turns_on_and_off_again_and_keeps_no_passphrase(home, monkeypatch, platform):
    monkeypatch.setattr(sys, "executable", str(home / "python"))
    (home / "pythonw.exe").symlink_to(shutil.which("true"))
    chosen = system(home, platform)
    chosen.turn_off()
    assert not chosen.is_on()
    chosen.turn_on()
    chosen.turn_on()
    assert chosen.is_on() and chosen.file.is_relative_to(home)
    assert not re.search(b"(?i)passphrase|horse", chosen.file.read_bytes())
    chosen.turn_off()
    assert not chosen.is_on() and not chosen.file.exists()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_reads_odd_paths_back(home, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(home / "python"))
    (chosen := system(home, "linux")).turn_on()
    assert "--user enable --now primeter.service" in calls(home, "systemctl")
    environment = {"SYSTEMD_LOG_LEVEL": "debug", "XDG_RUNTIME_DIR": str(tmp_path), "HOME": str(tmp_path)}
    command = [shutil.which("systemd-analyze"), "--user", "verify", shutil.copy(chosen.file, tmp_path)]
    read = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    assert f"Environment: PRIMETER_HOME={home}/data\n" in read
    # It turns each `$$` into `$` only as it starts the program.
    words = shlex.split(re.search("Command Line: (.*)", read)[1].replace("\\$\\$", "$"))
    assert words[2:] == ['exec "$0" "$@"', str(home / "python"), *ARGUMENTS]


def test_without_a_session_it_says_so_and_leaves_nothing(home):
    (home.parent / "commands/systemctl").write_text("#!/bin/sh\necho 'Failed to connect to bus' >&2; exit 1")
    with pytest.raises(PrimeterError, match=r"connect to bus.*startup programs"):
        system(home, "linux").turn_on()
    assert not system(home, "linux").file.exists()


def test_the_windows_entry_runs_primeter_with_its_folders(home, monkeypatch):
    python = sys.executable
    monkeypatch.setattr(sys, "executable", str(home / "python.exe"))
    (home / "pythonw.exe").symlink_to(shutil.which("true"))
    (chosen := system(home, "win32")).turn_on()
    assert f'/d "{home}/pythonw.exe" -P "{chosen.file}" /f' in calls(home, "reg")
    (home.parent / "primeter.py").write_text(
        "import json, os, sys; print(json.dumps([os.environ['PRIMETER_HOME'], *sys.argv[1:]]))"
    )
    ran = subprocess.check_output([python, "-P", chosen.file], env={"PYTHONPATH": str(home.parent)})
    assert json.loads(ran) == [str(home / "data"), *ARGUMENTS[3:]]


def test_the_launch_agent_starts_locked_and_logs_no_link(home, product):
    product.home.mkdir()
    settings = Settings(home=product.home, port=product.port, passphrase=PASSPHRASE)
    (product.home / "store.db").write_bytes(b"P" * 4096)
    (chosen := starter(settings, "darwin")).turn_on()
    agent = plistlib.loads(chosen.file.read_bytes())
    with product.log.open("w") as log:
        product.process = subprocess.Popen(
            agent["ProgramArguments"], env=agent["EnvironmentVariables"], stdout=log, stderr=log
        )
    until(product.log.read_text)
    assert json.loads((product.home / "clients.json").read_text())["links"] == {}
    assert product.api.get("/status").json()["store"] == "locked"
    # As the menu entry does it.
    (browser := home.parent / "browser").write_text('#!/bin/sh\necho "$1" > "$0.opened"')
    browser.chmod(0o700)
    opened = product.cli("--quiet", BROWSER=str(browser), DISPLAY=":none")
    assert "#link=" in browser.with_suffix(".opened").read_text()
    assert "link=" not in opened.stdout + opened.stderr + product.log.read_text()
