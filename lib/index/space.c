#include "index/space.h"

#define SPACES_WITH_COLUMNS(X)                                                                     \
    X(TOPOIDX_LOGICAL | TOPOIDX_PU, TOPOIDX_PU)                                                    \
    X(TOPOIDX_LOGICAL | TOPOIDX_CORE, TOPOIDX_CORE)                                                \
    X(TOPOIDX_LOGICAL | TOPOIDX_L1, TOPOIDX_L1)                                                    \
    X(TOPOIDX_LOGICAL | TOPOIDX_L2, TOPOIDX_L2)                                                    \
    X(TOPOIDX_LOGICAL | TOPOIDX_L3, TOPOIDX_L3)                                                    \
    X(TOPOIDX_LOGICAL | TOPOIDX_SOCKET, TOPOIDX_SOCKET)                                            \
    X(TOPOIDX_LOGICAL | TOPOIDX_NUMA, TOPOIDX_NUMA)                                                \
    X(TOPOIDX_LOGICAL | TOPOIDX_HOME_NUMA, TOPOIDX_HOME_NUMA)                                      \
    X(TOPOIDX_LOGICAL | TOPOIDX_DIE, TOPOIDX_DIE)                                                  \
    X(TOPOIDX_LOGICAL | TOPOIDX_BOARD, TOPOIDX_BOARD)                                              \
    X(TOPOIDX_PHYSICAL | TOPOIDX_PU, COLUMN_PHYSICAL_PU)                                           \
    X(TOPOIDX_ABSTRACT | TOPOIDX_PU, COLUMN_ABSTRACT_PU)                                           \
    X(TOPOIDX_ABSTRACT | TOPOIDX_CORE, COLUMN_ABSTRACT_CORE)                                       \
    X(TOPOIDX_ABSTRACT | TOPOIDX_SOCKET, COLUMN_ABSTRACT_SOCKET)                                   \
    X(TOPOIDX_ABSTRACT | TOPOIDX_BOARD, COLUMN_ABSTRACT_BOARD)                                     \
    X(TOPOIDX_VISIBLE | TOPOIDX_PU, COLUMN_VISIBLE_PU)                                             \
    X(TOPOIDX_VISIBLE | TOPOIDX_CORE, COLUMN_VISIBLE_CORE)

#define BY_SPACE(space, column)  [space] = {space, column, NO_LABEL},
#define BY_COLUMN(space, column) [column] = (space),
#define LABELLED(level, label)                                                                     \
    [TOPOIDX_PHYSICAL | (level)] = {TOPOIDX_PHYSICAL | (level), level, label}

const struct space tix_spaces[SPACE_END] = {
    LABELLED(TOPOIDX_CORE, LABEL_CORE), LABELLED(TOPOIDX_SOCKET, LABEL_SOCKET),
    LABELLED(TOPOIDX_NUMA, LABEL_NUMA), LABELLED(TOPOIDX_HOME_NUMA, LABEL_NUMA),
    SPACES_WITH_COLUMNS(BY_SPACE)};

const uint8_t tix_space_of_column[COLUMN_WIDEST_NUMA] = {SPACES_WITH_COLUMNS(BY_COLUMN)};
