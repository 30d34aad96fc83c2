# Makes .venv with the first Python 3.11 or newer that it finds. PYTHON names another.
set -eu
. scripts/apt.sh

for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" -c 'import ensurepip' 2>/dev/null || apt_install "$python-venv"
    exec "$python" -m venv .venv
  fi
done
echo "Tablée needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
exit 1
