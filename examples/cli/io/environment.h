/* What the command's surroundings ask of it. */
#ifndef CLI_IO_ENVIRONMENT_H
#define CLI_IO_ENVIRONMENT_H

/* An environment variable, or NULL if it is unset or empty. */
const char *variable(const char *name);

/* Whether the output goes to a terminal, and NO_COLOR does not forbid colour. */
bool wants_colour(void);

#endif
