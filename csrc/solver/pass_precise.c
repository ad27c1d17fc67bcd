/* The solver's showdown, in doubles. */
typedef double real;

#include "floats_plain.h"
#include "lanes_showdown.h"

void show_down_precisely(const pass *p) { show_down(p); }
