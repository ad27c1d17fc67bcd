/* The solver's kernels for the vectors that every CPU of an architecture has. */
#include "vector/kernels.h"

#if defined(CPU_X86_64) || defined(CPU_ARM64)
#include "floats_baseline.h"
#include "lanes_showdown.h"
#include "lanes_walks.h"

const pass_kernels pass_baseline = {spread, show_down, gather};
#endif
