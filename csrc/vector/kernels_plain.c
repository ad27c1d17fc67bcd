/* The kernels in plain C, for any CPU. */
#include "kernels.h"

#define TABLE kernels_plain
#define LEVEL LEVEL_PLAIN
#define PATH "plain"
#include "simd_plain.h"

#include "lanes.h"
