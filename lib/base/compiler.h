/* Hints that keep the hot paths short. */
#ifndef TOPOIDX_BASE_COMPILER_H
#define TOPOIDX_BASE_COMPILER_H

#include <stdcountof.h>

#define ALWAYS_INLINE       inline __attribute__((always_inline))
#define NEVER_INLINE        __attribute__((noinline))
#define COLD                __attribute__((cold, noinline))
#define LIKELY(condition)   __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define QUOTE(text)    #text
#define TEXT_OF(macro) QUOTE(macro)

#endif
