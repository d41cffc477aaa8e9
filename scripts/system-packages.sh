#!/bin/sh
# Usage: system-packages.sh DEBIAN_PACKAGE...
# Installs any missing packages if run as root on a system with apt. If some are still missing, it
# prints the command that installs them and exits with 1.
set -u

# Prints the programs that show that a package is installed. Any one of them is enough.
programs_of() {
    case $1 in
        chromium-headless-shell) echo chromium-headless-shell chromium chromium-browser google-chrome ;;
        freecell-solver-bin) echo fc-solve ;;
        gettext) echo msgmerge ;;
        procps) echo ps ;;
        lld) echo wasm-ld ;;
        *) echo "$1" ;;
    esac
}

# Succeeds if the file that clang names for the given -print option exists.
clang_has() {
    [ -f "$(clang --target=wasm32-wasi "$1" 2>/dev/null)" ]
}

present() {
    case $1 in
        wasi-libc) clang_has -print-file-name=libc.a; return ;;
        libclang-rt-dev-wasm32) clang_has -print-libgcc-file-name; return ;;
    esac
    for program in $(programs_of "$1"); do
        command -v "$program" >/dev/null && return
    done
    return 1
}

# Prints those of the given packages that are not installed.
absent() {
    for package; do
        present "$package" || printf ' %s' "$package"
    done
}

wanted=$(absent "$@")
if [ -n "$wanted" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing system packages:$wanted"
    apt-get update -qq
    # One at a time, so that a package this system lacks does not block the others.
    for package in $wanted; do
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$package" >/dev/null
    done
    wanted=$(absent "$@")
fi

if [ -n "$wanted" ]; then
    printf '\nMISSING SYSTEM PACKAGES. On Debian, install them with:\n  sudo apt-get install%s\n\n' \
        "$wanted" >&2
    exit 1
fi
