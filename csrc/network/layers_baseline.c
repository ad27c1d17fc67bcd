/* The layers for the vectors that every CPU of an architecture has. */
#define TABLE layers_baseline
#define USE_BASELINE
#include "lanes_layers.h"
