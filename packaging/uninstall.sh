#!/bin/sh
# Removes what install.sh added, and the models. It asks before it erases the data.
set -eu

case ${1:-} in
--erase-data) answer=y ;;
--keep-data) answer=n ;;
'') answer='' ;;
*) echo "Usage: uninstall.sh [--erase-data | --keep-data]" >&2 && exit 2 ;;
esac

if [ "$(uname -s)" = Darwin ]; then
  data="$HOME/Library/Application Support" cache=$HOME/Library/Caches entry=$HOME/Applications/Primeter.app
else
  data=${XDG_DATA_HOME:-$HOME/.local/share} cache=${XDG_CACHE_HOME:-$HOME/.cache}
  entry=$data/applications/primeter.desktop
fi
program=$data/primeter-program
primeter=$program/environment/bin/primeter
store=${PRIMETER_HOME:-$data/primeter}

if "$primeter" --help >/dev/null 2>&1; then
  "$primeter" autostart --off >/dev/null
  "$primeter" --stop >/dev/null
  if [ -z "$answer" ] && [ -f "$store/store.db" ]; then
    printf 'Also erase the accounts, posts and settings that Primeter keeps? This cannot be undone. [y/N] '
    read -r answer || echo
  fi
  case $answer in [yY] | [yY][eE][sS]) "$primeter" forget --all --yes ;; esac
else
  rm -f "${XDG_CONFIG_HOME:-$HOME/.config}"/systemd/user/default.target.wants/primeter.service \
    "${XDG_CONFIG_HOME:-$HOME/.config}"/systemd/user/primeter.service "$HOME/Library/LaunchAgents/local.primeter.plist"
fi

if [ -f "$store/store.db" ]; then
  printf 'Your data stays, encrypted, in %s\n' "$store"
else
  # By name: PRIMETER_HOME may be a folder with other things in it.
  for name in clients.json insightface.json clients.lock copy.lock learner.lock server.lock store.lock; do
    rm -f "$store/$name"
  done
  rmdir "$store" 2>/dev/null || true
fi
[ -z "${PRIMETER_MODELS:-}" ] || printf 'The models in %s stay, since you chose that folder.\n' "$PRIMETER_MODELS"
[ "$(readlink "$HOME/.local/bin/primeter")" != "$primeter" ] || rm "$HOME/.local/bin/primeter"
rm -rf "$entry" "$cache/primeter" "$program"
echo "Primeter is removed. Remove its extension on your browser's extensions page."
