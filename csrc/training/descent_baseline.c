/* Learning with the vectors that every CPU of an architecture has. */
#define DESCEND descend_baseline
#include "lanes_descent.h"
