#!/bin/sh
# Usage: system-packages.sh DEBIAN_PACKAGE...
# As root with apt, installs the packages whose programs are missing. Otherwise says how to, and fails.
set -u

programs_of() {
    case $1 in
        chromium) echo chromium chromium-browser google-chrome ;;
        freecell-solver-bin) echo fc-solve ;;
        procps) echo ps ;;
        *) echo "$1" ;;
    esac
}

absent() {
    for package; do
        for program in $(programs_of "$package"); do
            command -v "$program" >/dev/null && continue 2
        done
        printf ' %s' "$package"
    done
}

wanted=$(absent "$@")
if [ -n "$wanted" ] && [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing system packages:$wanted"
    apt-get update -qq
    # One at a time, so that a package this system lacks does not hold back the others.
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
