/* Finds out at run time which kernels this CPU can run. */
#include "kernels.h"

#ifdef CPU_X86_64
#ifdef _MSC_VER
#include <intrin.h>
static void cpuid(int leaf, unsigned out[4]) { __cpuidex((int *)out, leaf, 0); }
static uint64_t saved_registers(void) { return _xgetbv(0); }
#else
#include <cpuid.h>
static void cpuid(int leaf, unsigned out[4]) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}
static uint64_t saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

/* The CPU must have the instructions, and the operating system must save their registers. */
static bool has_avx2(void) {
    enum { FMA_OSXSAVE_AVX = 1 << 12 | 3 << 27, XMM_AND_YMM = 6, AVX2 = 1 << 5 };
    unsigned vendor[4], features[4], extended[4];
    cpuid(0, vendor);
    cpuid(1, features);
    if (vendor[0] < 7 || (features[2] & FMA_OSXSAVE_AVX) != FMA_OSXSAVE_AVX)
        return false;
    cpuid(7, extended);
    return (saved_registers() & XMM_AND_YMM) == XMM_AND_YMM && (extended[1] & AVX2);
}

static bool has_avx512(void) {
    const unsigned masks_and_zmm = 7 << 5, f_dq_bw_and_vl = 3 << 16 | 3u << 30;
    unsigned extended[4];
    if (!has_avx2() || (saved_registers() & masks_and_zmm) != masks_and_zmm)
        return false;
    cpuid(7, extended);
    return (extended[1] & f_dq_bw_and_vl) == f_dq_bw_and_vl;
}
#endif

const kernel_table *cpu_path(int index) {
    const kernel_table *paths[4];
    int count = 0;
#ifdef CPU_X86_64
    if (has_avx512())
        paths[count++] = &kernels_avx512;
    if (has_avx2())
        paths[count++] = &kernels_avx2;
#endif
#if defined(CPU_X86_64) || defined(CPU_ARM64)
    paths[count++] = &kernels_baseline;
#endif
    paths[count++] = &kernels_plain;
    return 0 <= index && index < count ? paths[index] : NULL;
}
