/* Undoing what terminals, mail, web pages and loggers do to a line of a program's output. */
#ifndef TOPOIDX_BASE_PASTE_H
#define TOPOIDX_BASE_PASTE_H

/*
 * Cleans one line, without its LF, in place and in linear time. The result points into it.
 *
 * Gone are byte-order marks and colour codes; a mail's quoting, time stamps and a Markdown fence
 * before the text; and spaces around it. No-break spaces and CRs count as spaces. Tabs stay, as do
 * the labels that launchers and parallel shells put before a line ("3: ", "node1: ").
 */
[[nodiscard, gnu::returns_nonnull]] char *tix_clean_pasted_line(char *line);

#endif
