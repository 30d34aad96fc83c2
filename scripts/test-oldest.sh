# Runs the tests that it is given on the lowest version of each dependency that pyproject.toml allows.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
.venv/bin/python -m venv "$folder"
.venv/bin/python - >"$folder/lowest.txt" <<'END'
import re, tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
for line in project["dependencies"] + project["optional-dependencies"]["cluster"]:
    print(re.sub(r">=([\d.]+)(,<[\d.]+)?", r"==\1", line))
END
"$folder/bin/pip" install --quiet --no-compile --disable-pip-version-check --requirement "$folder/lowest.txt" \
  --editable . aiosmtpd hypothesis psutil pytest pytest-asyncio pytest-timeout pyyaml
"$folder/bin/python" -m pytest -q "$@"
