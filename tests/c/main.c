/* Lists the paths that this CPU can run or, given the name of one, runs the checks on it. */
#include <string.h>

#include "check.h"

int main(int argc, char **argv) {
    const kernel_table *kernels;
    for (int i = 0; (kernels = cpu_path(i)) != NULL; i++) {
        if (argc < 2) {
            puts(kernels->name);
        } else if (strcmp(argv[1], kernels->name) == 0) {
            check_random_numbers();
            check_deals();
            check_evaluator(kernels);
            check_equity(kernels);
            check_network(kernels);
            check_solver(kernels);
            return 0;
        }
    }
    REQUIRE(argc < 2);
    return 0;
}
