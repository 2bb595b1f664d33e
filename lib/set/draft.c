#include "set/draft.h"

#include <string.h>

void tix_draft_widen(struct draft *draft, size_t at)
{
    size_t gap = at < draft->first ? at : draft->end;
    size_t gap_end = at < draft->first ? draft->first : at + 1;
    memset(draft->words + gap, 0, (gap_end - gap) * sizeof *draft->words);
    if (at < draft->first)
        draft->first = at;
    else
        draft->end = at + 1;
}
