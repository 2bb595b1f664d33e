/*
 * libtopoidx: translate between CPU numberings, and tell what two cpusets share.
 * The reference is topoidx(3).
 *
 * A call returns zero or more on success. On failure it returns a negative TOPOIDX_E code, leaves
 * its outputs as they were, and puts the cause in topoidx_last_error().
 *
 * A call that writes text returns its length without the NUL, also for a NULL buffer of size 0.
 * Text that does not fit is TOPOIDX_ENOSPACE: it is never cut.
 *
 * The library keeps no pointer that it is given. An index never changes, so threads share it
 * without locks. Sets and options may be read by many threads, or changed by one.
 */
#ifndef TOPOIDX_H
#define TOPOIDX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Version and limits */

#define TOPOIDX_VERSION_MAJOR 1
#define TOPOIDX_VERSION_MINOR 1
#define TOPOIDX_VERSION_PATCH 0
#define TOPOIDX_VERSION                                                                            \
    (TOPOIDX_VERSION_MAJOR * 0x10000 + TOPOIDX_VERSION_MINOR * 0x100 + TOPOIDX_VERSION_PATCH)

#define TOPOIDX_MAX_ID   65535    /* the largest id in a set, and so the largest P# of a PU */
#define TOPOIDX_MAX_PUS  16384    /* PUs, NUMA nodes or devices of one machine */
#define TOPOIDX_MAX_TEXT 1048576  /* bytes in a set, locality string or synthetic description */
#define TOPOIDX_MAX_FILE 67108864 /* bytes in XML or a snapshot */
#define TOPOIDX_MAX_NAME 255      /* bytes in the name of a device */

/* The TOPOIDX_VERSION of the library that is running. */
int topoidx_version(void);

/* Errors */

enum {
    TOPOIDX_EINVAL = -1,       /* a wrong call: a NULL pointer, an unknown flag, no such space */
    TOPOIDX_ENOMEM = -2,       /* out of memory */
    TOPOIDX_EIO = -3,          /* the system refused to read or write */
    TOPOIDX_EFORMAT = -4,      /* malformed text, XML or snapshot */
    TOPOIDX_ENOTFOUND = -5,    /* no such id, device or process, or no number in the target */
    TOPOIDX_EAMBIGUOUS = -6,   /* several answers where one was asked for */
    TOPOIDX_ENOSPACE = -7,     /* the caller's buffer is too small, or the CPUs too few */
    TOPOIDX_ELIMIT = -8,       /* past one of the TOPOIDX_MAX limits */
    TOPOIDX_EPARTIAL = -9,     /* the source holds only part of a machine */
    TOPOIDX_EUNSUPPORTED = -10 /* this machine, snapshot or hwloc cannot do what was asked */
};

/* A static description of a code. */
const char *topoidx_strerror(int code);

/* One line on the calling thread's last failure, valid until its next one. Never NULL. */
const char *topoidx_last_error(void);

/* Numberings, levels and spaces */

/* These are ints, not enum types, so that they can be or-ed and looped over in C++ too. */
typedef int topoidx_level_t;
typedef int topoidx_space_t; /* one numbering or-ed with one level */

enum {
    TOPOIDX_PU = 0,
    TOPOIDX_CORE = 1,
    TOPOIDX_L1 = 2,
    TOPOIDX_L2 = 3,
    TOPOIDX_L3 = 4,
    TOPOIDX_SOCKET = 5,
    TOPOIDX_NUMA = 6,      /* every node that a CPU is local to; nodes may overlap */
    TOPOIDX_HOME_NUMA = 7, /* the same ids, but only each CPU's nearest node */
    TOPOIDX_DIE = 8,
    TOPOIDX_BOARD = 9,

    TOPOIDX_PHYSICAL = 0x10, /* the kernel's P#: PU, core, socket, NUMA, home NUMA */
    TOPOIDX_LOGICAL = 0x20,  /* hwloc 2's L# on the whole machine: every level */
    TOPOIDX_ABSTRACT = 0x40, /* the scheduler's ids: PU, core, socket, board */
    TOPOIDX_VISIBLE = 0x80   /* hwloc's L# inside the allowed set: PU, core */
};

/* The level of a name such as "l3", "Package" or "hwloc://NUMANode", in any letter case. */
int topoidx_level_parse(const char *name);

/* The static name of a level, such as "home-numa", or NULL if there is no such level. */
const char *topoidx_level_name(topoidx_level_t level);

/* The space of a name such as "physical" or "abstract:core", in any letter case. */
int topoidx_space_parse(const char *name);

/* Flags */

enum {
    TOPOIDX_WHOLE = 1,        /* topoidx_translate_set, topoidx_pick: only what a set covers */
    TOPOIDX_SKIP_MISSING = 2, /* topoidx_translate_set: pass over ids that have no translation */
    TOPOIDX_THREAD = 4        /* topoidx_get_binding: one thread, not the whole process */
};

/* Sets */

/* Ids from 0 to TOPOIDX_MAX_ID. A set belongs to no machine. */
typedef struct topoidx_set topoidx_set_t;

typedef enum {
    TOPOIDX_LIST = 0,        /* 0-3,8 */
    TOPOIDX_MASK = 1,        /* 0x10f */
    TOPOIDX_KERNEL_MASK = 2, /* 00000001,0000010f */
    TOPOIDX_HWLOC_MASK = 3   /* 0x00000001,0x0000010f */
} topoidx_format_t;

/* An empty set for the caller to free, or NULL when out of memory. */
topoidx_set_t *topoidx_set_new(void);
void topoidx_set_free(topoidx_set_t *set);

/* Replaces the set's ids. Each of the three mask formats reads all three. */
int topoidx_set_parse(topoidx_set_t *set, const char *text, topoidx_format_t format);
int topoidx_set_format(const topoidx_set_t *set, topoidx_format_t format, char *buf, size_t size);

/*
 * Cleans a pasted line in place, and returns where its text starts. Gone are byte-order marks,
 * colour codes, mail quoting, time stamps, a Markdown fence, and spaces around it. NULL gives NULL.
 */
char *topoidx_clean_line(char *line);

int topoidx_set_clear(topoidx_set_t *set);
int topoidx_set_add(topoidx_set_t *set, int id);
int topoidx_set_add_range(topoidx_set_t *set, int first, int last); /* both ends count */
int topoidx_set_remove(topoidx_set_t *set, int id);

/* Each of these changes its first argument, which may also be the second. */
int topoidx_set_copy(topoidx_set_t *set, const topoidx_set_t *other);
int topoidx_set_union(topoidx_set_t *set, const topoidx_set_t *other);
int topoidx_set_intersect(topoidx_set_t *set, const topoidx_set_t *other);
int topoidx_set_subtract(topoidx_set_t *set, const topoidx_set_t *other);

/* These cannot fail, and read NULL as the empty set. */
int topoidx_set_count(const topoidx_set_t *set);
bool topoidx_set_contains(const topoidx_set_t *set, int id);
bool topoidx_set_equals(const topoidx_set_t *a, const topoidx_set_t *b);
bool topoidx_set_intersects(const topoidx_set_t *a, const topoidx_set_t *b);
bool topoidx_set_is_subset(const topoidx_set_t *part, const topoidx_set_t *whole);

/* The least id above `previous`, or -1 if there is none. Start from -1. */
int topoidx_set_next(const topoidx_set_t *set, int previous);

/* `cpu_set` is a cpu_set_t of `size` bytes, as for sched_setaffinity. */
int topoidx_set_from_cpu_set(topoidx_set_t *set, const void *cpu_set, size_t size);
int topoidx_set_to_cpu_set(const topoidx_set_t *set, void *cpu_set, size_t size);

/* Options */

typedef struct topoidx_options topoidx_options_t;

/* The defaults, for the caller to free, or NULL when out of memory. */
topoidx_options_t *topoidx_options_new(void);
void topoidx_options_free(topoidx_options_t *options);

/* What an abstract socket is: TOPOIDX_SOCKET (the default), TOPOIDX_NUMA or TOPOIDX_L3. */
int topoidx_options_set_socket_as(topoidx_options_t *options, topoidx_level_t level);

/* Gives Intel's efficiency cores abstract ids too. */
int topoidx_options_set_allow_ecores(topoidx_options_t *options, bool allow);

/* Gives abstract ids only to the first threads of each core; 0, the default, means all. */
int topoidx_options_set_threads_per_core(topoidx_options_t *options, int threads);

/* Physical PUs that stand in for the cpuset; NULL, the default, takes the source's. */
int topoidx_options_set_allowed(topoidx_options_t *options, const topoidx_set_t *allowed);

/* Physical NUMA nodes that stand in for cpuset.mems; NULL, the default, takes the source's. */
int topoidx_options_set_allowed_nodes(topoidx_options_t *options, const topoidx_set_t *nodes);

/* Allows every online PU, whatever the source says, unless an allowed set is given too. */
int topoidx_options_set_allow_all(topoidx_options_t *options, bool all);

/* Takes XML that was saved inside a cpuset as the whole machine. */
int topoidx_options_set_partial(topoidx_options_t *options, bool partial);

/* Also discovers GPUs, accelerators and network cards, which takes longer. */
int topoidx_options_set_devices(topoidx_options_t *options, bool devices);

/* With the devices option, a source that cannot give devices opens without them. */
int topoidx_options_set_devices_optional(topoidx_options_t *options, bool optional);

/* Opening */

/* The index of one machine. The caller closes it. NULL options are the defaults. */
typedef struct topoidx topoidx_t;

/* This machine, from the node's snapshot if that is fresh; or HWLOC_SYNTHETIC, or HWLOC_XMLFILE. */
int topoidx_open(topoidx_t **out, const topoidx_options_t *options);

/* hwloc XML, a snapshot, or the output of lscpu -e or lscpu -p. */
int topoidx_open_file(topoidx_t **out, const char *path, const topoidx_options_t *options);
int topoidx_open_buffer(topoidx_t **out, const void *data, size_t size,
                        const topoidx_options_t *options);

/* An hwloc synthetic description, such as "pack:2 numa:1 core:8 pu:2". */
int topoidx_open_synthetic(topoidx_t **out, const char *description,
                           const topoidx_options_t *options);

void topoidx_close(topoidx_t *t);

typedef enum {
    TOPOIDX_FROM_DISCOVERY = 0,
    TOPOIDX_FROM_NODE_SNAPSHOT = 1,
    TOPOIDX_FROM_SNAPSHOT = 2,
    TOPOIDX_FROM_XML = 3,
    TOPOIDX_FROM_SYNTHETIC = 4,
    TOPOIDX_FROM_LSCPU = 5,
    TOPOIDX_FROM_HWLOC = 6
} topoidx_origin_t;

/* Where the machine came from, as a topoidx_origin_t. */
int topoidx_get_origin(const topoidx_t *t);

/* Why topoidx_open passed over the node's snapshot. Empty if it did not, or there was none. */
int topoidx_why_discovered(const topoidx_t *t, char *buf, size_t size);

/* Writes a snapshot. The path holds its old content or the whole new one, never a part. */
int topoidx_save(const topoidx_t *t, const char *path);

/* Copies a snapshot and returns its size, also for a NULL buffer of size 0. */
int topoidx_save_buffer(const topoidx_t *t, void *buf, size_t size);

/* The machine */

/* The number of objects in a space; 0 for a cache level that the machine lacks. */
int topoidx_count(const topoidx_t *t, topoidx_space_t space);

/* Replaces `out` with every id of a space. */
int topoidx_get_ids(const topoidx_t *t, topoidx_space_t space, topoidx_set_t *out);

/* Physical PUs: all that are online, those in the cpuset, and those the source only names. */
int topoidx_get_online(const topoidx_t *t, topoidx_set_t *out);
int topoidx_get_allowed(const topoidx_t *t, topoidx_set_t *out);
int topoidx_get_missing(const topoidx_t *t, topoidx_set_t *out);

typedef enum {
    TOPOIDX_LAYOUT_CPUS = 0,
    TOPOIDX_LAYOUT_BOARDS = 1,
    TOPOIDX_LAYOUT_SOCKETS_PER_BOARD = 2,
    TOPOIDX_LAYOUT_CORES_PER_SOCKET = 3,
    TOPOIDX_LAYOUT_THREADS_PER_CORE = 4,
    TOPOIDX_LAYOUT_EVEN = 5,      /* 1 if the counts hold for each board, socket and core, else 0 */
    TOPOIDX_LAYOUT_SOCKET_AS = 6, /* the level that abstract sockets stand for */

    /* What slurmd itself counts on the whole machine, which may differ; 0 where it would die. */
    TOPOIDX_LAYOUT_SLURM_BOARDS = 7,
    TOPOIDX_LAYOUT_SLURM_SOCKETS = 8,
    TOPOIDX_LAYOUT_SLURM_CORES = 9
} topoidx_layout_t;

/* One figure of the scheduler's layout. On an uneven machine, counts are means rounded down. */
int topoidx_get_layout(const topoidx_t *t, topoidx_layout_t figure);

/* Memory nodes, by P#, and kinds of CPU */

int topoidx_get_allowed_nodes(const topoidx_t *t, topoidx_set_t *out);
int topoidx_numa_memory(const topoidx_t *t, int node, uint64_t *bytes);

/* The firmware's figure. Without a table it is 10 to the node itself, and 20 to any other. */
int topoidx_numa_distance(const topoidx_t *t, int from, int to);

/* Kinds count from 0, the slowest first. Where hwloc finds none, all PUs are of one. */
int topoidx_cpu_kind_count(const topoidx_t *t);
int topoidx_cpu_kind_cpus(const topoidx_t *t, int kind, topoidx_set_t *out);

/* Translating */

/* The one object that contains an id (for NUMA, the nearest); TOPOIDX_EAMBIGUOUS for several. */
int topoidx_translate(const topoidx_t *t, topoidx_space_t from, int id, topoidx_space_t to);

/* The same for `n` ids, in order. `out` may be `ids`. */
int topoidx_translate_array(const topoidx_t *t, topoidx_space_t from, const int *ids, size_t n,
                            topoidx_space_t to, int *out);

/* Replaces `out`, which may be `in`, with every object that `in` touches. */
int topoidx_translate_set(const topoidx_t *t, topoidx_space_t from, const topoidx_set_t *in,
                          topoidx_space_t to, topoidx_set_t *out, unsigned flags);

/* Locality. Sets are physical PUs. NULL, like the empty set, is an unbound process. */

enum {
    TOPOIDX_ON_PU = 1 << TOPOIDX_PU,
    TOPOIDX_ON_CORE = 1 << TOPOIDX_CORE,
    TOPOIDX_ON_L1 = 1 << TOPOIDX_L1,
    TOPOIDX_ON_L2 = 1 << TOPOIDX_L2,
    TOPOIDX_ON_L3 = 1 << TOPOIDX_L3,
    TOPOIDX_ON_SOCKET = 1 << TOPOIDX_SOCKET,
    TOPOIDX_ON_NUMA = 1 << TOPOIDX_NUMA,
    TOPOIDX_ON_HOME_NUMA = 1 << TOPOIDX_HOME_NUMA,
    TOPOIDX_ON_DIE = 1 << TOPOIDX_DIE,
    TOPOIDX_ON_BOARD = 1 << TOPOIDX_BOARD,
    TOPOIDX_ON_NODE = 0x4000
};

enum {
    TOPOIDX_NO_COLOR = -1
};

/* A TOPOIDX_ON bit for each level at which some object touches both sets. */
int topoidx_locality(const topoidx_t *t, const topoidx_set_t *a, const topoidx_set_t *b);

/* False for an error code. */
bool topoidx_shares(int locality, topoidx_level_t level);

/* A locality as pmix_locality_t or opal_hwloc_locality_t. An error code passes through. */
int topoidx_locality_to_pmix(int locality);
int topoidx_locality_to_ompi(int locality);

/* Writes the locality of sets i and j to out[i * n + j]. */
int topoidx_locality_matrix(const topoidx_t *t, const topoidx_set_t *const *sets, size_t n,
                            uint16_t *out);

/* Colours each set with the logical id of the object that holds it. Returns how many groups. */
int topoidx_split(const topoidx_t *t, topoidx_level_t level, const topoidx_set_t *const *sets,
                  size_t n, int *colors);

/* Open MPI's format, such as "SK1:L317:L270:L170:CR70:HT140-141:NM4". */
int topoidx_locality_string(const topoidx_t *t, const topoidx_set_t *set, char *buf, size_t size);

/* The locality of two strings from one node: the bits PU to NUMA, and the node's. */
int topoidx_compare_strings(const char *a, const char *b);

/* Binding */

/* Replaces `out` with the physical PUs that a process may run on. Pid 0 is the caller. */
int topoidx_get_binding(pid_t pid, unsigned flags, topoidx_set_t *out);

/* Replaces `out` with the physical PUs of a process's cpuset. `t` must be this machine's index. */
int topoidx_get_cpuset(const topoidx_t *t, pid_t pid, topoidx_set_t *out);

/* Whether a set is neither empty nor the whole machine. */
bool topoidx_is_bound(const topoidx_t *t, const topoidx_set_t *set);

/* Placement. `cpus` are physical PUs, and NULL is the allowed set. */

/* Divides the CPUs among `n` ranks, and replaces out[0] to out[n - 1]. No two sets overlap. */
int topoidx_distribute(const topoidx_t *t, const topoidx_set_t *cpus, topoidx_set_t *const *out,
                       size_t n, unsigned flags);

/* Replaces `out` with that many cores of `cpus`: those in `near`, then the nearest to it. */
int topoidx_pick(const topoidx_t *t, const topoidx_set_t *cpus, int cores,
                 const topoidx_set_t *near, topoidx_set_t *out, unsigned flags);

/* Devices. They count from 0 in PCI address order, and need the devices option. */

enum {
    TOPOIDX_GPU = 1,
    TOPOIDX_ACCELERATOR = 2,
    TOPOIDX_NIC = 4,
    TOPOIDX_ANY_DEVICE = 7,
    TOPOIDX_FABRIC = 8 /* a kind to ask for: the NICs that carry a cluster's traffic */
};

int topoidx_device_count(const topoidx_t *t);

/* The device with a PCI address in any usual spelling, or with a name or UUID. */
int topoidx_device_find(const topoidx_t *t, const char *address_or_name);

int topoidx_device_kind(const topoidx_t *t, int device);
int topoidx_device_vendor_id(const topoidx_t *t, int device);
int topoidx_device_device_id(const topoidx_t *t, int device);

/* Text such as "0000:3b:00.0". */
int topoidx_device_address(const topoidx_t *t, int device, char *buf, size_t size);

/* The names that the system or driver gives, such as "mlx5_0", "renderD128" or a UUID. */
int topoidx_device_name_count(const topoidx_t *t, int device);
int topoidx_device_name(const topoidx_t *t, int device, int index, char *buf, size_t size);

/* Replaces `out` with the physical PUs, or the physical NUMA nodes, local to a device. */
int topoidx_device_cpus(const topoidx_t *t, int device, topoidx_set_t *out);
int topoidx_device_nodes(const topoidx_t *t, int device, topoidx_set_t *out);

/* The locality of a set and a device's local CPUs. */
int topoidx_device_locality(const topoidx_t *t, int device, const topoidx_set_t *set);

/* The NUMA distances from a set to a device. An unbound set may run anywhere. */
int topoidx_device_distance(const topoidx_t *t, int device, const topoidx_set_t *set, int *least,
                            int *greatest);

/*
 * Lists the devices of some kinds from nearest to farthest, and returns how many there are, also
 * for NULL `devices` and `n` of 0. `ranks`, which may be NULL, gets 0 for each of the nearest,
 * 1 for each of the next nearest, and so on.
 */
int topoidx_nearest_devices(const topoidx_t *t, unsigned kinds, const topoidx_set_t *set,
                            int *devices, int *ranks, size_t n);

/* One of the nearest. Processes that pass their local rank as `turn` spread over those that tie. */
int topoidx_nearest_device(const topoidx_t *t, unsigned kinds, const topoidx_set_t *set,
                           unsigned turn);

/* Like topoidx_nearest_devices, from a device, which is left out: by path, then as from its CPUs.
 */
int topoidx_devices_near_device(const topoidx_t *t, unsigned kinds, int device, int *devices,
                                int *ranks, size_t n);

enum {
    TOPOIDX_PATH_SAME = 0,        /* X in nvidia-smi's terms */
    TOPOIDX_PATH_SWITCH = 1,      /* PIX: one slot, or one PCI switch */
    TOPOIDX_PATH_SWITCHES = 2,    /* PXB: a PCI bridge farther up */
    TOPOIDX_PATH_HOST_BRIDGE = 3, /* PHB */
    TOPOIDX_PATH_NUMA = 4,        /* NODE: one home node */
    TOPOIDX_PATH_SYSTEM = 5       /* SYS: only across nodes */
};

/* Where two devices meet. */
int topoidx_device_path(const topoidx_t *t, int a, int b);

/* 1, 0 or an error. */
int topoidx_device_is_fabric(const topoidx_t *t, int device);

/* The speed of the PCIe link in MB/s, as it was at discovery. */
int topoidx_device_link_speed(const topoidx_t *t, int device);

/* GPU indexes, as CUDA_VISIBLE_DEVICES or ROCR_VISIBLE_DEVICES takes them on the whole machine. */

/* Partitions count. */
int topoidx_gpu_count(const topoidx_t *t);

/* The device that holds an index, and the indexes that a device holds. */
int topoidx_gpu_device(const topoidx_t *t, int index);
int topoidx_device_gpus(const topoidx_t *t, int device, topoidx_set_t *out);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
