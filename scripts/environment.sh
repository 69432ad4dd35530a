# Sourced by the other scripts. `prepare [EXTRAS]` makes .venv and installs into it when needed.
set -eu
cd "$(dirname "$0")/.."

prepare() {
    if [ ! -x .venv/bin/python ]; then
        python="${PYTHON:-$(command -v "python$(cat .python-version)" || echo python3)}"
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 14) and "Python 3.14 or later is needed; set PYTHON to one.")'
        "$python" -m venv .venv
    fi
    stamp=".venv/installed${1:-}"
    if ! cmp -s pyproject.toml "$stamp"; then
        echo "Installing into .venv ..." >&2
        .venv/bin/python -m pip install --quiet --editable ".${1:+[$1]}"
        cp pyproject.toml "$stamp"
    fi
    PATH="$PWD/.venv/bin:$PATH"
}
