/* The layers in plain C. */
#define TABLE layers_plain
#include "lanes_layers.h"
