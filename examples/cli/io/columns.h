/*
 * Text in aligned columns. libsmartcols would do this, but loading it takes a tenth of a command's
 * time, and its cells made `show` twice as slow at 256 PUs.
 */
#ifndef CLI_IO_COLUMNS_H
#define CLI_IO_COLUMNS_H

#include <stddef.h>

struct columns;

/* Headings come first, then the cells row by row. */
struct columns *begin_columns(size_t count);

/* A JSON key, such as "abstract_core", is shown as ABSTRACT-CORE. */
void add_heading(struct columns *columns, const char *key);

/* A column with no text is aligned to the right. A negative number is shown as '-'. */
void add_number(struct columns *columns, long long number);
void add_text(struct columns *columns, const char *text);

/* Prints and frees them. */
void end_columns(struct columns *columns);

#endif
