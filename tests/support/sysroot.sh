#!/usr/bin/env bash
# Invents the /sys and /proc of a machine, for HWLOC_FSROOT and for lscpu --sysroot.
# Run it, or source it and call make_sysroot:
#
#   sysroot.sh FOLDER [sockets=2] [nodes=1] [l3s=1] [cores=4] [threads=2] [order=ordered] [seed=1] [offline=LIST]
#
# nodes are per socket, l3s per node, cores per L3 and threads per core. Node N has (N + 1) * 16 GiB.
# Distances are 10, 12 within a socket, and 32 across. The order of P# is one of:
#   ordered      0 and 1 share a core
#   interleaved  every core's first thread, then every core's second
#   alternating  as interleaved, and the sockets take turns
#   shuffled     at random, by the seed

# shellcheck disable=SC2016
SYSROOT_AWK='
function put(path, text) {
    if (pass == "files") { print text > path; close(path) }
}
function folder(path) {
    if (pass == "folders") print path
    return path "/"
}
function join(group, cpu) {
    word[group, int(cpu / 32)] += 2 ^ (cpu % 32)
    if (!(group in last)) list[group] = cpu
    else if (last[group] != cpu - 1) list[group] = list_of(group) "," cpu
    ranged[group] = (group in last) && last[group] == cpu - 1
    last[group] = cpu
}
function list_of(group) { return list[group] (ranged[group] ? "-" last[group] : "") }
function mask_of(group,    at, value) {
    if (!(group in mask))
        for (at = int((count - 1) / 32); at >= 0; at--) {
            value = word[group, at]
            mask[group] = mask[group] sprintf("%04x%04x", int(value / 65536), value % 65536) (at ? "," : "")
        }
    return mask[group]
}
function put_set(path, group) { put(path, mask_of(group)); put(path "_list", list_of(group)) }
function put_cache(cpu, number, level, type, size, group, id,    at) {
    at = folder(cpus "cpu" cpu "/cache/index" number)
    put(at "level", level); put(at "type", type); put(at "size", size); put(at "id", id)
    put(at "shared_cpu_map", mask_of(group id))
}
function number_cpus(    i, other, kept, place, per_socket) {
    per_socket = all_cores / sockets
    for (i = 0; i < count; i++) {
        place = order == "ordered" ? int(i / threads) : i % all_cores
        core[i] = order == "alternating" ? place % sockets * per_socket + int(place / sockets) : place
    }
    for (i = count - 1; order == "shuffled" && i > 0; i--) {
        seed = (seed * 16807 + 12345) % 2147483647
        other = seed % (i + 1); kept = core[i]; core[i] = core[other]; core[other] = kept
    }
    for (i = 0; i < count; i++) {
        l3[i] = int(core[i] / cores); node[i] = int(l3[i] / l3s); socket[i] = int(node[i] / nodes)
        join(i in off ? "offline" : "online", i)
        if (i in off) continue
        join("core" core[i], i); join("l3" l3[i], i); join("node" node[i], i); join("socket" socket[i], i)
    }
}
function put_cpu(i,    at) {
    put(folder(cpus "cpu" i) "online", i in off ? 0 : 1)
    if (i in off) return
    at = folder(cpus "cpu" i "/topology")
    put(at "physical_package_id", socket[i]); put(at "core_id", core[i] % (all_cores / sockets))
    put_set(at "thread_siblings", "core" core[i]); put(at "core_cpus", mask_of("core" core[i]))
    put_set(at "core_siblings", "socket" socket[i]); put(at "package_cpus", mask_of("socket" socket[i]))
    put_cache(i, 0, 1, "Data", "32K", "core", core[i]); put_cache(i, 1, 1, "Instruction", "32K", "core", core[i])
    put_cache(i, 2, 2, "Unified", "1024K", "core", core[i]); put_cache(i, 3, 3, "Unified", "32768K", "l3", l3[i])
    if (pass == "files")
        printf "processor\t: %d\nvendor_id\t: Invented\nmodel name\t: Invented CPU\n\n", i > "proc/cpuinfo"
}
function put_node(n,    at, other, row) {
    at = folder("sys/devices/system/node/node" n)
    put(at "cpumap", mask_of("node" n)); put(at "cpulist", list_of("node" n))
    put(at "meminfo", sprintf("Node %d MemTotal: %.0f kB\nNode %d MemFree: 1024 kB", n, (n + 1) * 2 ^ 24, n))
    for (other = 0; other < sockets * nodes; other++)
        row = row (other ? " " : "") (other == n ? 10 : int(other / nodes) == int(n / nodes) ? 12 : 32)
    put(at "distance", row)
}
function up_to(n) { return n > 1 ? "0-" (n - 1) : 0 }
BEGIN {
    all_cores = sockets * nodes * l3s * cores; count = all_cores * threads
    for (i = split(offline, ranges, ","); i > 0; i--) {
        n = split(ranges[i], ends, "-")
        for (cpu = ends[1] + 0; cpu <= ends[n] + 0; cpu++) off[cpu]
    }
    number_cpus()
    cpus = folder("sys/devices/system/cpu")
    put(cpus "possible", up_to(count)); put(cpus "present", up_to(count)); put(cpus "kernel_max", 8191)
    put(cpus "online", list_of("online")); put(cpus "offline", list_of("offline"))
    for (i = 0; i < count; i++) put_cpu(i)
    n = sockets * nodes
    for (i = 0; i < n; i++) put_node(i)
    put("sys/devices/system/node/online", up_to(n)); put("sys/devices/system/node/possible", up_to(n))
    put("proc/meminfo", sprintf("MemTotal: %.0f kB", n * (n + 1) * 2 ^ 23))
    put(folder("proc/sys/kernel/random") "boot_id", "00000000-0000-4000-8000-000000000001")
}'

make_sysroot() (
    settings=(-v sockets=2 -v nodes=1 -v l3s=1 -v cores=4 -v threads=2 -v order=ordered -v seed=1)
    known='^((sockets|nodes|l3s|cores|threads|seed)=[0-9]+|offline=[-,0-9]*|order=(ordered|interleaved|alternating|shuffled))$'
    for setting in "${@:2}"; do
        [[ $setting =~ $known ]] || { echo "sysroot.sh: cannot use \"$setting\"" >&2 && exit 2; }
        settings+=(-v "$setting")
    done
    mkdir -p "${1:?give a folder}" && cd "$1" && rm -rf sys/devices/system/{cpu,node} &&
        awk "${settings[@]}" -v pass=folders "$SYSROOT_AWK" | xargs mkdir -p &&
        awk "${settings[@]}" -v pass=files "$SYSROOT_AWK"
)

[[ ${BASH_SOURCE[0]} != "$0" ]] || make_sysroot "$@"
