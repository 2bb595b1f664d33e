# Debian's packages for the tests and benchmarks, beyond those of examples/packages.sh.
# shellcheck shell=bash

TEST_PACKAGES=(libcmocka-dev jq time bsdutils hwloc-nox)
PEER_PACKAGES=(libhwloc-plugins libopenmpi-dev openmpi-bin libpmix-dev mpich libmpich-dev
    slurmd slurmctld slurm-client libslurm-dev iproute2)
TOOL_PACKAGES=(g++ clang-22 libclang-rt-22-dev abigail-tools lowdown man-db dpkg-dev file git gfortran python3)
export TEST_PACKAGES PEER_PACKAGES TOOL_PACKAGES
