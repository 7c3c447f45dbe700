#!/bin/sh
# On Debian or Ubuntu, install the system packages that `build`, `run`, `app` or `test` needs and lacks.
set -eu
command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || exit 0

QT="libegl1 libgl1 libgbm1 libnss3 libasound2 libdbus-1-3 libudev1 libglib2.0-0 libfontconfig1
libgssapi-krb5-2 libxcomposite1 libxdamage1 libxrandr2 libxtst6 libxkbfile1 libxkbcommon-x11-0
libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 xdg-utils"

installed() {
  dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}
missing=""
need_package() {
  installed "$1" || installed "${1}t64" || missing="$missing $1"
}
need_command() {
  command -v "$1" >/dev/null || missing="$missing $2"
}

case "$1" in
build)
  "${PYTHON:-python3}" -c 'import ensurepip' 2>/dev/null || missing="python3-venv"
  need_command npm npm
  ;;
run)
  for package in $QT fonts-noto-color-emoji; do need_package "$package"; done
  ;;
app)
  for package in $QT libwayland-client0 libwayland-cursor0 libwayland-egl1; do
    need_package "$package"
  done
  need_command objdump binutils
  need_command dpkg-shlibdeps dpkg-dev
  ;;
test)
  for package in $QT fonts-noto-color-emoji; do need_package "$package"; done
  need_command git git
  need_command curl curl
  need_command desktop-file-validate desktop-file-utils
  need_command Xvfb xvfb
  need_command xdotool xdotool
  need_command wmctrl wmctrl
  need_command openbox openbox
  command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null ||
    need_command chromium chromium
  ;;
esac
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:" $missing >&2
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq >&2 || true
names=""
for package in $missing; do
  # Newer releases renamed some libraries, and left the old name ambiguous.
  if apt-cache show "${package}t64" >/dev/null 2>&1; then package="${package}t64"; fi
  names="$names $package"
done
if ! $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $names >&2; then
  echo "Could not install them. As root, run: apt-get install$names" >&2
  # Without Qt's libraries the app still runs, in a browser.
  [ "$1" = run ] || exit 1
fi
