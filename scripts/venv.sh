# Sourced by the other scripts. `set_up NAME EXTRAS` installs the project into .venv, once.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
venv="$root/.venv"

set_up() {
    stamp="$venv/installed-$1"
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        python=${PYTHON:-python3}
        if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
            echo "Fusefuda needs Python 3.11 or later. Set PYTHON to one." >&2
            exit 1
        fi
        echo "Setting up .venv ..." >&2
        "$python" -m venv "$venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$2"
        echo "$wanted" >"$stamp"
    fi
}
