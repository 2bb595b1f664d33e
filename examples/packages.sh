# Sourced by examples/run, tests/run and .ci/run.
# shellcheck shell=bash

BUILD_PACKAGES=(gcc libc6-dev make cmake pkgconf libhwloc-dev libsmartcols-dev libjansson-dev)
export BUILD_PACKAGES

# Installs those of some Debian packages that are missing. Elsewhere it only names them.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs what Debian calls: $*" >&2
        echo "On Fedora or SUSE, the libraries are hwloc-devel, libsmartcols-devel, jansson-devel" \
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
