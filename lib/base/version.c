#include <topoidx.h>

int topoidx_version(void)
{
    return TOPOIDX_VERSION;
}
