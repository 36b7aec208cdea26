#!/bin/sh
# On Linux, installs the last commit from a wheel and from a git URL, in a home of its own with no Node or Python on
# the PATH, and uses, upgrades and removes it. Options go to install.sh. With UV_CACHE_DIR set, reruns unpack nothing.
set -eu

checkout=$(cd "$(dirname "$0")/.." && pwd)
python=$checkout/.venv/bin/python
scratch=$(mktemp -d)
home="$scratch/Åse's 100% home"
primeter=$home/.local/bin/primeter
program=$home/.local/share/primeter-program
trap '"$primeter" --stop >/dev/null 2>&1 || true; rm -rf "$scratch"' EXIT

step() { printf '\n== %s\n' "$1"; }
fail() { echo "FAILED: $1" >&2 && exit 1; }
has() { grep -- "$1" >/dev/null || fail "expected: $1"; }

wait_for_server() {
  curl --silent --fail --noproxy '*' --retry 60 --retry-delay 1 --retry-connrefused "$address/" | has '<title>Primeter'
}

use() {
  "$primeter" check "I was diagnosed with bipolar disorder" --json | has '"status":"warn"'
  "$primeter" import "$scratch/archive.zip" --json | has '"imported":1'
  sh "$program/open.sh"
  wait_for_server
  secret=$("$primeter" --no-browser | sed -n 's/.*#link=//p')
  token=$(call sessions --json "{\"secret\": \"$secret\"}" | cut -d '"' -f 4)
  call accounts/x/1001 --oauth2-bearer "$token" | has '"status":"warn"'
  for browser in chrome firefox; do
    folder=$(call status --oauth2-bearer "$token" | sed "s/.*\"$browser\":\"\([^\"]*\)\".*/\1/")
    case $folder in "$program"/*) has manifest_version <"$folder/manifest.json" ;; *) fail "found $folder" ;; esac
  done
  [ -f "$(sed -n 's/^Icon=//p' "$home/.local/share/applications/primeter.desktop")" ] || fail "the menu has no icon"
}

call() {
  path=$1 && shift
  curl --silent --show-error --fail --noproxy '*' "$@" "$address/api/$path"
}

step "Building the wheel"
git clone --quiet "$checkout" "$scratch/clone"
"$python" -m build --wheel --no-isolation --outdir "$scratch" "$scratch/clone" >"$scratch/log" 2>&1 ||
  fail "$(tail -n 30 "$scratch/log")"
PRIMETER_MODELS=$("$python" -c 'from primeter.runtime.settings import Settings; print(Settings().models)')
PRIMETER_PORT=$(cd "$checkout" && "$python" -c "
import sys
from tests.product import free_port
from tests.sites import files, x
files.write_zip(sys.argv[1], x.archive([x.record('1', 'I was diagnosed with epilepsy')]))
print(free_port())" "$scratch/archive.zip")
address=http://127.0.0.1:$PRIMETER_PORT

mkdir -p "$home/.cache/primeter/models" "$scratch/bin"
find /usr/bin/ -maxdepth 1 ! -type d ! -name 'node*' ! -name 'np[mx]' ! -name 'python*' ! -name systemctl \
  -exec ln -s -t "$scratch/bin" {} +
printf '#!/bin/sh\n' >"$scratch/bin/systemctl" && chmod +x "$scratch/bin/systemctl"
unset XDG_DATA_HOME XDG_CONFIG_HOME XDG_CACHE_HOME PRIMETER_HOME DISPLAY WAYLAND_DISPLAY VIRTUAL_ENV
export HOME="$home" PATH="$scratch/bin" PRIMETER_MODELS PRIMETER_PORT PRIMETER_PASSPHRASE="correct horse battery"
export UV_CACHE_DIR="${UV_CACHE_DIR:-$scratch/uv}" UV_CONSTRAINT="$scratch/clone/constraints.txt"
export PYTHON_KEYRING_BACKEND=keyring.backends.fail.Keyring
cd "$home"
install=$scratch/clone/packaging/install.sh

step "Installing from the wheel"
sh "$install" "$@" --no-start "$scratch"/*.whl
use
"$primeter" autostart --status | has 'is on'
"$program/environment/bin/python" -c 'import primeter.analysis.photo.conversion' # what set-up needs torch for

step "Upgrading from the checkout while it runs"
sh "$install" "$@"
wait_for_server
"$primeter" export | has epilepsy

step "Removing it, and declining to erase"
echo n | sh "$program/uninstall.sh" | has 'Your data stays'
[ -f "$home/.local/share/primeter/store.db" ] || fail "the store is gone"
[ ! -e "$program" ] || fail "the program is still there"
rm -r "$home/.local/share/primeter"

step "Installing from a git URL"
sh "$install" "$@" --no-start --no-autostart "file://$scratch/clone"
use
"$primeter" autostart --status | has 'is off'

step "Removing it with its data"
echo y | sh "$program/uninstall.sh"
left=$(find "$home" -iname '*primeter*')
[ -z "$left" ] || fail "left behind: $left"
step "All passed"
