#include "place/report.h"

#include <limits.h>

#include "io/messages.h"
#include "io/sets.h"
#include "io/table.h"
#include "picture/picture.h"

static json_t *json_of_address(const topoidx_t *t, int device)
{
    char address[TOPOIDX_MAX_NAME + 1];
    return device < 0 || topoidx_device_address(t, device, address, sizeof address) < 0
               ? json_null()
               : json_string(address);
}

static int least_distance(const topoidx_t *t, int device, const topoidx_set_t *cpus)
{
    int least, greatest;
    return topoidx_device_distance(t, device, cpus, &least, &greatest) < 0 ? -1 : least;
}

/* Of the NICs that some CPU of the rank is nearest to, those nearest to its GPU, then to all its
 * CPUs, and of those the next in turn. */
static int nic_of_rank(const struct job *job, size_t rank, int gpu)
{
    const topoidx_t *t = job->t;
    int count = topoidx_nearest_devices(t, TOPOIDX_FABRIC, job->sets[rank], nullptr, nullptr, 0);
    if (count <= 0)
        return -1;
    AUTO_FREE int *nics = must_have(calloc(2 * (size_t)count, sizeof *nics));
    int *tiers = nics + count, best = INT_MAX;
    if (topoidx_nearest_devices(t, TOPOIDX_FABRIC, job->sets[rank], nics, tiers, (size_t)count) < 0)
        return -1;
    size_t ties = 0;
    int nearest = least_distance(t, nics[0], job->sets[rank]);
    for (int i = 0; i < count && least_distance(t, nics[i], job->sets[rank]) == nearest; i++) {
        int path = gpu < 0 ? 0 : topoidx_device_path(t, gpu, nics[i]);
        int cost = (path < 0 ? TOPOIDX_PATH_SYSTEM : path) * count + tiers[i];
        if (cost < best) {
            best = cost;
            ties = 0;
        }
        if (cost == best)
            nics[ties++] = nics[i];
    }
    return ties ? nics[rank % ties] : -1;
}

static json_t *describe(const struct job *job, size_t rank, topoidx_format_t format)
{
    struct gpu_entry gpu = job->gpus.count ? gpu_of_rank(&job->gpus, rank, job->rank_count)
                                           : (struct gpu_entry){-1, -1};
    json_t *row = must_have(json_object());
    put(row, "rank", json_of_id((int)rank));
    put(row, "cpus", json_of(job->sets[rank], format));
    put(row, "nodes",
        json_of_touched(job->t, job->sets[rank], TOPOIDX_PHYSICAL | TOPOIDX_HOME_NUMA, format));
    put(row, "gpu", json_of_address(job->t, gpu.device));
    put(row, "gpu_index", json_of_id(gpu.index));
    put(row, "nic", json_of_address(job->t, nic_of_rank(job, rank, gpu.device)));
    return row;
}

static void drop_if_unknown(json_t *rows, const char *key)
{
    size_t rank;
    json_t *row;
    json_array_foreach (rows, rank, row)
        if (!json_is_null(json_object_get(row, key)))
            return;
    json_array_foreach (rows, rank, row)
        json_object_del(row, key);
}

static void draw(const struct job *job)
{
    AUTO_FREE struct picture_row *rows = must_have(calloc(job->rank_count + 1, sizeof *rows));
    AUTO_FREE char (*labels)[32] = must_have(calloc(job->rank_count + 1, sizeof *labels));
    for (size_t rank = 0; rank < job->rank_count; rank++) {
        snprintf(labels[rank], sizeof *labels, "rank %zu", rank);
        rows[rank] = (struct picture_row){.label = labels[rank], .pus = job->sets[rank]};
    }
    print_picture(job->t, job->cpus, rows, job->rank_count);
}

void report_placement(const struct job *job, const struct arguments *arguments)
{
    AUTO_JSON rows = must_have(json_array());
    for (size_t rank = 0; rank < job->rank_count; rank++)
        append(rows, describe(job, rank, arguments->out));
    if (arguments->json) {
        print_json(json_incref(rows));
        return;
    }
    drop_if_unknown(rows, "gpu");
    drop_if_unknown(rows, "gpu_index");
    drop_if_unknown(rows, "nic");
    print_table(rows);
    putchar('\n');
    draw(job);
}
