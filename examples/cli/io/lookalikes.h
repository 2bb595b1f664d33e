/* Text that people give as a set, and that is something else. */
#ifndef CLI_IO_LOOKALIKES_H
#define CLI_IO_LOOKALIKES_H

/* What the text is and what to do with it, or NULL. It lasts until the next call. */
const char *advice_on(const char *text);

/* Why the library has just refused a text as a set, with such advice. It lasts as long. */
const char *why_not_a_set(const char *text);

/* Whether the text could be a list of Slurm's masks, as well as one of hwloc's. */
bool is_several_masks(const char *text);

extern const char advice_on_masks[];

#endif
