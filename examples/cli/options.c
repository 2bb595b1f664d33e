#include "options.h"

#include <stdcountof.h>

#include "arguments.h"

#define AT(field) offsetof(struct arguments, field)

const char level_names[] = "pu core l1 l2 l3 socket numa home-numa die board";
static const char numberings[] = "physical logical abstract visible";
static const char formats[] = "list mask kernel-mask hwloc-mask";

const struct known_option known_options[] = {
    {"input", "SOURCE", AT(source), .letter = 'i',
     .help = "XML, lscpu -e, a snapshot or a synthetic machine"},
    {"socket-as", "LEVEL", AT(socket_as), .help = "the scheduler's socket: package, numa or l3",
     .choices = "package numa l3"},
    {"allow-ecores", nullptr, AT(allow_ecores), .help = "the scheduler uses efficiency cores too"},
    {"threads-per-core", "N", AT(threads_per_core),
     .help = "the scheduler uses N threads of each core"},
    {"allowed", "SET", AT(allowed), .help = "stand in for a cpuset of these physical CPUs"},
    {"allowed-nodes", "SET", AT(allowed_nodes), .help = "and of these physical NUMA nodes"},
    {"partial", nullptr, AT(partial), .help = "take XML saved inside a cpuset as the machine"},
    {"json", nullptr, AT(json), .help = "print JSON"},
    {"help", nullptr, AT(help), .letter = 'h', .help = "this text; after a command, its options"},
    {"version", nullptr, AT(version), .letter = 'V', .help = "print the version"},

    {"from", "SPACE", AT(from_name), TAKES_FROM, .help = "what the sets are numbered in",
     .choices = numberings},
    {"to", "SPACE", AT(to_name), TAKES_TO, .help = "what to translate them to",
     .choices = numberings},
    {"whole", nullptr, AT(whole), TAKES_WHOLE, .help = "keep only the objects that a set covers"},
    {"skip-missing", nullptr, AT(skip_missing), TAKES_SKIP_MISSING,
     .help = "pass over ids that have no translation"},
    {"by", "LEVEL", AT(by_name), TAKES_BY, .help = "what the sets of one colour share",
     .choices = level_names},
    {"in", "FORMAT", AT(in_name), TAKES_IN, .help = "read a list, mask, kernel-mask or hwloc-mask",
     .choices = formats},
    {"out", "FORMAT", AT(out_name), TAKES_OUT,
     .help = "write a list, mask, kernel-mask or hwloc-mask", .choices = formats},
    {"threads", nullptr, AT(threads), TAKES_THREADS, .help = "show each thread of the process"},
    {"matrix", nullptr, AT(matrix), TAKES_MATRIX, .help = "draw the paths between the devices"},
    {"kind", "KIND", AT(kind), TAKES_KIND, .help = "only gpu, accelerator, nic or fabric",
     .choices = "gpu accelerator nic fabric"},
    {"ranks", "RANKS", AT(ranks), TAKES_RANKS, 'n', .help = "how many ranks the host gets"},
    {"cores", "CORES", AT(cores), TAKES_CORES, 'c', .help = "how many cores each rank gets"},
    {"gpus", "LIST", AT(gpus), TAKES_GPUS, .help = "the ranks' GPU indexes in order, all, or pci",
     .choices = "all pci"},
    {"for", "LAUNCHER", AT(launcher), TAKES_FOR,
     .help = "print what srun, openmpi, mpich or openmp takes",
     .choices = "srun openmpi mpich openmp"},
    {"pid", nullptr, AT(pid), TAKES_PID, .help = "the operands are running processes"},
    {"nvidia-smi", "FILE", AT(nvidia_smi), TAKES_NVIDIA_SMI,
     .help = "take the GPUs from 'nvidia-smi topo -m' output"},
    {"node", "NAME", AT(node), TAKES_NODE, .help = "the host that the lines are for"},
    {"type", "NAME", AT(type), TAKES_TYPE, .help = "the Type= of the GPUs"},
};

static_assert(countof(known_options) == OPTION_COUNT);

bool is_offered(const struct known_option *option, unsigned taken)
{
    return !option->bit || option->bit & taken;
}
