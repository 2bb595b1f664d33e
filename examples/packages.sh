# Sourced by examples/run, tests/run and .ci/run.
# shellcheck shell=bash

BUILD_PACKAGES=(gcc libc6-dev make pkgconf libhwloc-dev libjansson-dev)
export BUILD_PACKAGES

# Installs those of some Debian packages that are missing. Elsewhere it only names them.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs what Debian calls: $*" >&2
        echo "On Fedora or SUSE, the libraries are hwloc-devel, jansson-devel" \
            "and, for the tests, libcmocka-devel." >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Debian 12 has neither tool in the version that is needed, so they are named and not installed.
require_toolchain() {
    local version status=0
    version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p') || true
    if ! printf '%s\n' 4.4 "$version" | sort --version-sort --check=quiet; then
        echo "libtopoidx needs CMake 4.4 or later, and found ${version:-none}." \
            "cmake.org and conda-forge have it; put it first in PATH." >&2
        status=1
    fi
    # shellcheck disable=SC2086 # CC may hold options
    if ! printf '#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif\n' | ${CC:-cc} -E - &>/dev/null; then
        echo "libtopoidx needs GCC 16 or clang 22, and '${CC:-cc}' is older or absent." \
            "On Debian, install clang-22 and set CC=clang-22." >&2
        status=1
    fi
    return $status
}
