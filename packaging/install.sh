#!/bin/sh
# Installs Reverie for the current user. See `usage` below, and docs/install.md.
# The braces make the shell read the whole script before it runs any, so a cut-off copy does nothing.
{
set -eu

root=$HOME/.local/lib/reverie
link=$HOME/.local/bin/reverie
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/reverie.desktop
icon=$share/icons/hicolor/scalable/apps/reverie.svg

usage() {
  cat <<'TEXT'
Usage: install.sh [SOURCE] [--ref TAG] [--no-update]
       install.sh --uninstall

SOURCE is a checkout, a git URL, or Reverie's tarball (a file, an https URL, or unpacked).
Without it, the script installs the checkout or unpacked tarball that it is in.
  --ref TAG     the tag, branch or commit to take from a git repository
  --no-update   do not run `reverie update` in the project around the current folder
TEXT
}

fail() {
  printf 'install.sh: %s\n' "$1" >&2
  exit 1
}

absolute() {
  case $1 in
  /*) printf '%s\n' "$1" ;;
  *) printf '%s\n' "$PWD/$1" ;;
  esac
}

own_source() {
  [ -f "$0" ] && [ "${0##*/}" = install.sh ] ||
    fail "Say where to install from: sh -s -- SOURCE (a git URL, a tarball or a checkout)."
  here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
  if [ -f "$here/reverie-app" ]; then printf '%s\n' "$here"; else dirname -- "$here"; fi
}

find_python() {
  for name in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11; do
    if "$name" -I -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      printf '%s\n' "$name"
      return
    fi
  done
  fail "Installing from source needs Python 3.11 or newer, with venv. The tarball needs neither."
}

# $1 is always a path or a URL. The name "reverie" on a package index is someone else's.
install_package() {
  python=$(find_python)
  "$python" -I -m venv "$new"
  "$new/bin/python" -I -m pip install --quiet --disable-pip-version-check "$1" ||
    fail "pip could not install Reverie. Nothing was changed."
  programs=bin
}

install_from_git() {
  command -v git >/dev/null || fail "Installing from a git URL needs git."
  install_package "git+$(printf '%s\n' "$1" | sed 's/ /%20/g')${ref:+@$ref}"
}

install_from_folder() {
  if [ -f "$1/reverie-app" ]; then
    cp -RPp "$1" "$new"
    rm -f "$new/installed-from"
  elif [ -f "$1/backend/reverie/__main__.py" ] && [ -z "$ref" ]; then
    install_package "$1"
  elif [ -e "$1/.git" ] || [ -f "$1/HEAD" ]; then
    install_from_git "file://$(printf '%s\n' "$1" | sed 's/%/%25/g; s/#/%23/g; s/@/%40/g; s/?/%3F/g')"
  else
    fail "$1 is not a checkout of Reverie, nor its unpacked tarball."
  fi
}

# $1 is the file, and $2 where it came from, which `reverie upgrade` will ask again.
install_from_tarball() {
  mkdir "$work/unpacked"
  tar -xf "$1" -C "$work/unpacked" || fail "$2 is not a whole tarball. Nothing was changed."
  set -- "$1" "$2" "$work/unpacked"/*
  if [ -f "$3/reverie-app" ]; then
    mv "$3" "$new"
    printf '%s\n' "$2" >"$new/installed-from"
  elif [ -f "$3/backend/reverie/__main__.py" ]; then
    install_package "$2"
  else
    fail "$2 does not hold Reverie."
  fi
}

install_from() {
  case $1 in
  http://* | git://* | git+http://*) fail "$1 is not encrypted. Use https or ssh." ;;
  https://*.tar.gz | https://*.tgz | file://*.tar.gz | file://*.tgz)
    curl --fail --silent --show-error --location --proto-redir =https --output "$work/download" "$1" ||
      fail "Could not download $1. Nothing was changed."
    install_from_tarball "$work/download" "$1"
    ;;
  *://*) install_from_git "${1#git+}" ;;
  *)
    if [ -d "$1" ]; then
      install_from_folder "$(CDPATH='' cd -- "$1" && pwd)"
    elif [ -f "$1" ]; then
      case $1 in
      *.whl) install_package "$(absolute "$1")" ;;
      *) install_from_tarball "$(absolute "$1")" "$(absolute "$1")" ;;
      esac
    else
      case $1 in
      *@*:*) install_from_git "ssh://${1%%:*}/${1#*:}" ;;
      *) fail "$1 is not a folder, a file or a URL." ;;
      esac
    fi
    ;;
  esac
}

link_target() {
  # POSIX gained readlink only in 2024.
  # shellcheck disable=SC2012
  [ ! -L "$1" ] || ls -ld -- "$1" | sed 's/^[^>]* -> //'
}

# The copy before this one stays, as an open window or an agent's session may be running from it.
make_current() {
  previous=$(link_target "$root/current")
  fresh=$new
  new=
  rm -f "$root/current"
  ln -s "${fresh##*/}" "$root/current"
  for copy in "$root"/copy-*; do
    [ "$copy" = "$fresh" ] || [ "$copy" = "$root/$previous" ] || rm -rf "$copy"
  done
  mkdir -p "${link%/*}"
  rm -f "$link"
  ln -s "$root/current/${programs:+$programs/}reverie" "$link"
}

refresh_menus() {
  if command -v update-desktop-database >/dev/null; then
    update-desktop-database -q "${entry%/*}" || true
  fi
}

folder_opener() {
  xdg-mime query default inode/directory 2>/dev/null || true
}

add_menu_entry() {
  opener=$(folder_opener)
  for assets in "$root"/current/_internal/reverie/bundled/assets \
    "$root"/current/lib/python*/site-packages/reverie/bundled/assets; do
    [ ! -d "$assets" ] || break
  done
  # The format wants these characters escaped, each backslash then doubled, and % doubled.
  program=$(printf '%s\n' "$root/current/${programs:+$programs/}reverie-app" |
    sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
  mkdir -p "${entry%/*}" "${icon%/*}"
  cp "$assets/icon.svg" "$icon"
  { grep -v '^Exec=' "$assets/reverie.desktop" && printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
  refresh_menus
  # Where no file manager is the stated default, our entry would take over every folder.
  if [ -n "$opener" ] && [ "$(folder_opener)" != "$opener" ]; then
    mkdir -p "${XDG_CONFIG_HOME:-$HOME/.config}"
    xdg-mime default "$opener" inode/directory || true
  fi
}

in_set_up_project() {
  folder=$PWD
  while [ -n "$folder" ] && [ "$folder" != "$HOME" ]; do
    [ ! -f "$folder/.claude/skills/reverie/SKILL.md" ] || return 0
    folder=${folder%/*}
  done
  return 1
}

install() {
  [ -L "$link" ] || [ ! -e "$link" ] ||
    fail "$link exists, and this script did not make it. Move it away first."
  new=$root/copy-$(date +%Y%m%d%H%M%S)-$$
  work=$root/work-$$
  programs=
  trap 'rm -rf "$work" ${new:+"$new"}; rmdir "$root" 2>/dev/null || true' EXIT
  trap 'exit 130' HUP INT TERM
  mkdir -p "$work"
  printf 'Installing Reverie…\n'
  install_from "$1"
  version=$("$new/${programs:+$programs/}reverie" --version) ||
    fail "This build does not run on this system. Nothing was changed."
  make_current
  [ "$(uname)" = Darwin ] || add_menu_entry
  printf 'Installed %s. Start it from the menu, or with: reverie\n' "$version"
  case :$PATH: in
  *:"${link%/*}":*) ;;
  *) printf 'To have the command, add %s to PATH in your shell'\''s profile.\n' "${link%/*}" ;;
  esac
  if [ "$update" = yes ] && in_set_up_project; then
    "$link" update || fail "Reverie is installed, but this project was not updated."
  fi
}

uninstall() {
  case $(link_target "$link") in "$root"/*) rm -f "$link" ;; esac
  if grep -q '^Exec=.*/\.local/lib/reverie/current/' "$entry" 2>/dev/null; then
    rm -f "$entry" "$icon"
    refresh_menus
  fi
  rm -rf "$root"
  printf 'Reverie is removed. Your vaults and preferences were left as they are.\n'
}

source='' ref='' update=yes action=install
while [ $# -gt 0 ]; do
  case $1 in
  -h | --help) action=usage ;;
  --uninstall) action=uninstall ;;
  --no-update) update=no ;;
  --ref)
    [ $# -gt 1 ] || fail "--ref needs a tag, a branch or a commit."
    ref=$2
    shift
    ;;
  -*) fail "There is no option $1. Try --help." ;;
  *)
    [ -z "$source" ] || fail "Give one source. Put a path with spaces in quotes."
    source=$1
    ;;
  esac
  shift
done

case $action in
usage) usage ;;
uninstall) uninstall ;;
install)
  [ -n "$source" ] || source=$(own_source)
  install "$source"
  ;;
esac
exit
}
