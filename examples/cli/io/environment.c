#include "io/environment.h"

#include <stdlib.h>
#include <unistd.h>

const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

bool wants_colour(void)
{
    return isatty(STDOUT_FILENO) && !variable("NO_COLOR");
}
