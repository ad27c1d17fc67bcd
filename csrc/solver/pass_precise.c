/* The solver's showdown, in doubles. */
#define IN_DOUBLES
#include "simd/plain.h"

#include "simd/floats.h"

#include "lanes_showdown.h"

void show_down_precisely(const pass *p) { show_down(p); }
