#!/bin/sh
# Usage: environment.sh DIRECTORY [EXTRAS]
# Installs the project, with its kernel and pinned dependencies, into a virtual environment.
# EXTRAS is a list for pip, such as [test]. The variables PYTHON and CC choose the interpreter and
# the C compiler, and PINS another list of versions.
set -eu

venv=$1
extras=${2:-}

# Usage: missing WHAT DEBIAN_PACKAGES FEDORA_PACKAGES MACOS_COMMAND
missing() {
    cat >&2 <<MESSAGE

$1 is missing. Install it, and run this command again:
  Debian, Ubuntu:  sudo apt-get install $2
  Fedora:          sudo dnf install $3
  macOS:           $4

MESSAGE
    exit 1
}

find_python() {
    for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    missing "Python 3.11 or newer" "python3 python3-venv python3-dev" "python3 python3-devel" \
        "brew install python"
}

check_tools() {
    name=$("$python" -c 'import sys; print("python%d.%d" % sys.version_info[:2])')
    headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')
    compiler=${CC:-$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("CC"))')}

    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        missing "Python's venv module" "$name-venv" "python3" "brew install python"
    echo '#include <stdlib.h>' | $compiler -E - >/dev/null 2>&1 ||
        missing "A C compiler" "build-essential" "gcc" "xcode-select --install"
    [ -f "$headers/Python.h" ] ||
        missing "Python's header file Python.h" "$name-dev" "python3-devel" "brew install python"
}

install() {
    "$venv/bin/python" -m pip install -qq --disable-pip-version-check \
        --constraint "${PINS:-requirements/pins.txt}" "$@"
}

if "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
    python=$venv/bin/python
    check_tools
else
    find_python
    check_tools
    "$python" -m venv "$venv"
fi

echo "Installing dependencies into $venv and building the kernel. This takes a minute or two."
install --requirement requirements/build.txt
rm -f freecell/*/*.cpython-*.so # Python would prefer an older checkout's build to the new one.
install --no-build-isolation --editable ".$extras"
