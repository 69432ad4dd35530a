# Sourced by the other scripts. `prepare [EXTRAS]` makes .venv and installs into it when needed.
set -eu
cd "$(dirname "$0")/.."

prepare() {
    if [ ! -x .venv/bin/python ]; then
        "${PYTHON:-python3}" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; set PYTHON to one.")'
        "${PYTHON:-python3}" -m venv .venv
    fi
    stamp=".venv/installed${1:-}"
    if ! cmp -s pyproject.toml "$stamp"; then
        echo "Installing into .venv ..." >&2
        .venv/bin/python -m pip install --quiet --editable ".${1:+[$1]}"
        cp pyproject.toml "$stamp"
    fi
    PATH="$PWD/.venv/bin:$PATH"
}
