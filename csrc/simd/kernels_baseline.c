/* The kernels for the vectors that every CPU of an architecture has. */
#include "kernels.h"

#if defined(CPU_X86_64)
#define PATH "sse2"
#include "sse2.h"
#elif defined(CPU_ARM64)
#define PATH "neon"
#include "neon.h"
#endif

#ifdef PATH
#define TABLE kernels_baseline
#include "lanes.h"
#endif
