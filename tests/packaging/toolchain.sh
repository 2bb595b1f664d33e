#!/usr/bin/env bash
# The scripts say what they need when CMake or the compiler is too old.
# shellcheck disable=SC2016
source "$(dirname "$0")/../support/checks.sh"
source "$ROOT/examples/packages.sh"

mkdir old
lines '#!/bin/sh' 'echo cmake version 3.25.1' >old/cmake
lines '#!/bin/sh' 'exec cc -U__GNUC__ -D__GNUC__=12 -U__clang_major__ "$@"' >old/gcc-12
chmod +x old/*

exits 0 require_toolchain
CC=clang-22 exits 0 require_toolchain
CC=$PWD/old/gcc-12 refuses 1 'needs GCC 16 or clang 22' require_toolchain
CC=no-such-compiler refuses 1 'needs GCC 16 or clang 22' require_toolchain
PATH=$PWD/old:$PATH refuses 1 'needs CMake 4.4 or later, and found 3.25.1' require_toolchain
