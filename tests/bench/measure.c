#include <math.h>
#include <time.h>

#include "bench.h"

static constexpr double RUN_NS = 5e5; /* short enough that some runs are not interrupted */
static constexpr int ROUNDS = 25;
static constexpr double SIDE_NS =
    1e8; /* a slow side stops after this, once it has had two rounds */
static constexpr double CHECK_NS = 5e6;

static struct answers *ours_out, *peer_out;

double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void reset(struct answers **answers)
{
    if (!*answers)
        *answers = new_answers();
    topoidx_set_clear((*answers)->set);
    hwloc_bitmap_zero((*answers)->bitmap);
    memset((*answers)->numbers, 0, sizeof **answers - offsetof(struct answers, numbers));
}

static bool answers_agree(const struct machine *m)
{
    topoidx_set_from_hwloc(peer_out->set, peer_out->bitmap);
    for (int i = 0; i < m->rank_count * m->rank_count && ours_out->cells[0]; i++)
        if (topoidx_locality_to_pmix(ours_out->cells[i]) != peer_out->cells[i])
            return false;
    return topoidx_set_equals(ours_out->set, peer_out->set) &&
           !strcmp(ours_out->text, peer_out->text) && !ours_out->cells[0] == !peer_out->cells[0] &&
           !memcmp(ours_out->numbers, peer_out->numbers, sizeof ours_out->numbers) &&
           !memcmp(ours_out->cpu_set, peer_out->cpu_set, sizeof ours_out->cpu_set);
}

void check_row(const struct row *row, const struct machine *m)
{
    reset(&ours_out);
    reset(&peer_out);
    double start = now_ns();
    for (int i = 0; i < CASES && (!i || now_ns() - start < CHECK_NS); i++) {
        long answer = row->ours(m, ours_out, i, i + 1);
        if (answer < 0 ||
            (row->peer && (answer != row->peer(m, peer_out, i, i + 1) || !answers_agree(m))))
            give_up(row->name);
    }
}

/* Goes through all cases, or as many as fit, and repeats that for about RUN_NS. */
static double run(work *side, const struct machine *m, struct answers *out, double expected_ns)
{
    double fitting = RUN_NS / expected_ns;
    int cases = fitting >= CASES / 64.0 ? CASES : fitting < 1 ? 1 : (int)fitting;
    int passes = fitting > cases ? (int)(fitting / cases) : 1;
    double start = now_ns();
    for (int pass = 0; pass < passes; pass++)
        side(m, out, 0, cases);
    return (now_ns() - start) / cases / passes;
}

void time_row(const struct row *row, const struct machine *m, double *ours, double *peer)
{
    work *sides[] = {row->ours, row->peer};
    struct answers *outs[] = {ours_out, peer_out};
    double best[] = {INFINITY, INFINITY}, expected[] = {RUN_NS, RUN_NS};
    for (int round = 0; round < ROUNDS; round++) {
        for (int side = 0; side < 2 && sides[side]; side++) {
            if (round > 1 && expected[side] * round > SIDE_NS)
                continue;
            /* The first runs only find out how many cases fit, unless one is already too many. */
            bool counts = round > 1 || expected[side] > RUN_NS;
            expected[side] = run(sides[side], m, outs[side], expected[side]);
            if (counts && expected[side] < best[side])
                best[side] = expected[side];
        }
    }
    *ours = best[0];
    *peer = best[1];
}
