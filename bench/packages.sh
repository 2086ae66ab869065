# shellcheck shell=sh
# Sourced by the project's scripts: installs the Debian or Ubuntu packages that are missing.

package_is_installed() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

# Usage: require_packages NAME...
# Fails, naming what is missing, if it cannot be installed. With no apt it cannot tell what is
# missing, so it names what is needed and leaves the rest to CMake.
require_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi

    missing_packages=
    for package in "$@"; do
        package_is_installed "$package" || missing_packages="$missing_packages $package"
    done
    [ -n "$missing_packages" ] || return 0

    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Missing packages. As root, run: apt-get install$missing_packages" >&2
            return 1
        fi
        as_root=sudo
    fi

    echo "Installing${as_root:+ with sudo}:$missing_packages" >&2
    # One broken source fails the update, though the others may well have what is needed.
    $as_root apt-get update -qq >&2 || true
    # shellcheck disable=SC2086 # the list is split into names on purpose
    if ! $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing_packages >&2; then
        echo "Could not install:$missing_packages" >&2
        return 1
    fi
}

# What the library needs, and what pila-bench needs besides.
# shellcheck disable=SC2034 # read by the scripts that source this
library_packages="cmake make gcc libc6-dev libsimde-dev"
# shellcheck disable=SC2034
bench_packages="g++ libbenchmark-dev libcglm-dev libcsv-dev libstb-dev"
