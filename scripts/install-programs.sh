# Installs the programs that the tests need, if any is missing.
set -eu
. scripts/apt.sh

has() {
  for program; do
    command -v "$program" >/dev/null && return 0
  done
  return 1
}

missing=
has chromium chromium-browser google-chrome || missing="$missing chromium fonts-noto-core fonts-noto-color-emoji"
if has apt-get; then has chromium-headless-shell || missing="$missing chromium-headless-shell"; fi
has firefox-esr firefox || missing="$missing firefox-esr"
has initdb /usr/lib/postgresql/*/bin/initdb || missing="$missing postgresql"
has redis-server || missing="$missing redis-server"
has pgbouncer /usr/sbin/pgbouncer || missing="$missing pgbouncer"
has npm || missing="$missing nodejs npm"

# shellcheck disable=SC2086  # One word for each package.
[ -z "$missing" ] || apt_install $missing

# Installing a web server would start it on port 80, so these are only unpacked.
has nginx /usr/sbin/nginx .programs/usr/sbin/nginx || apt_unpack nginx
has caddy .programs/usr/bin/caddy || apt_unpack caddy
