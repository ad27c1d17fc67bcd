/* The kernels in plain C, for any CPU. */
#include "kernels.h"

#define TABLE kernels_plain
#define PATH "plain"
#include "simd_plain.h"

#include "lanes.h"
