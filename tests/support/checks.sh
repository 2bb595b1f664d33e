# What the test scripts share. CTest sets BUILD and SHARED.
# shellcheck shell=bash
set -euo pipefail
export LC_ALL=C HWLOC_HIDE_ERRORS=2 TOPOIDX_SNAPSHOT='' PATH=$BUILD:$PATH:/usr/sbin
TESTS=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export TESTS ROOT=${TESTS%/*} MACHINES=$TESTS/machines
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH"

fail() {
    echo "FAILED at ${BASH_SOURCE[-1]##*/}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

leave_out() {
    echo "left out: $*"
    exit 77
}

same() {
    [[ $1 == "$2" ]] || fail "expected"$'\n'"$1"$'\n'"but got"$'\n'"$2"
}

has() {
    [[ $2 == *"$1"* ]] || fail "expected \"$1\" in"$'\n'"$2"
}

# exits STATUS COMMAND...: leaves its output in the files out and err.
exits() {
    local status=0 expected=$1
    shift
    "$@" >out 2>err || status=$?
    [[ $status == "$expected" ]] || fail "status $status, not $expected, from $*"$'\n'"$(cat out err)"
}

# prints OUTPUT COMMAND...
prints() {
    exits 0 "${@:2}"
    same "$1" "$(<out)"
}

# refuses STATUS WORDS COMMAND...: with nothing on standard output.
refuses() {
    exits "$1" "${@:3}"
    has "$2" "$(<err)"
    same '' "$(<out)"
}

lines() {
    printf '%s\n' "$@"
}

# The settings for a Slurm that needs no keys, cgroups or other hosts.
slurm_conf() {
    lines ClusterName=test 'SlurmctldHost=localhost(127.0.0.1)' AuthType=auth/none CredType=cred/none \
        ProctrackType=proctrack/pgid SelectType=select/cons_tres "$@" 'PartitionName=p Nodes=ALL Default=YES'
}
