# Sourced. `apt_install PACKAGE...` installs with apt where it can, or else says what is missing.
apt_install() {
  as_root=
  [ "$(id -u)" = 0 ] || as_root=sudo
  if ! command -v apt-get >/dev/null || ! command -v "${as_root:-env}" >/dev/null; then
    echo "Please install these, then try again: $*" >&2
    return 1
  fi
  echo "Installing $*"
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# `apt_unpack PACKAGE` puts a package's files under .programs, and runs nothing of it.
apt_unpack() {
  apt_install dpkg || return 1
  mkdir -p .programs
  (cd .programs && apt-get download -qq "$1" && dpkg --extract "$1"_*.deb . && rm "$1"_*.deb)
}
