/* The rules that turn a tree into facts. No option has a say in them. */
#ifndef TOPOIDX_MACHINE_FROM_TREE_H
#define TOPOIDX_MACHINE_FROM_TREE_H

#include "machine/column.h"
#include "machine/tree.h"

/* Adds to the facts that discovery has already set. */
int tix_facts_from_tree(struct arena *arena, const struct tree *tree, struct facts *facts);

/* Sets the allowed nodes to those of the machine's that are in a bitmap of P#, or all for NULL. */
int tix_allow_nodes(struct arena *arena, const uint64_t *words, size_t word_count,
                    struct facts *facts);

struct pu_order {
    struct pu_list logical;
    uint32_t *object; /* by P# */
};

/* The steps of tix_facts_from_tree, in their order. */
int tix_number_logical(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                       struct facts *facts);
int tix_number_nodes(struct arena *arena, const struct tree *tree, const struct pu_order *pus,
                     const uint32_t *nodes, size_t node_count, struct facts *facts);
int tix_place_devices(struct arena *arena, const struct tree *tree, struct facts *facts);

#endif
