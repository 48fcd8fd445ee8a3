// The one place that picks a CPU path. Each NAME_kernels.c is compiled once for every path, and
// its header's SIMD_DISPATCH(NAME) gives NAME_kernels(), the table for this CPU.
#pragma once

enum cpu_path {
    CPU_PORTABLE, // 16-byte vectors: SSE2, NEON, or plain C
    CPU_AVX2,
    CPU_AVX512 // F, BW, DQ, VL and VNNI
};

// The best path that this CPU runs, or the one that LEXPIPE_CPU names.
enum cpu_path cpu_path(void);

#ifdef __x86_64__
#define SIMD_TABLES(name) &name##_portable, &name##_avx2, &name##_avx512
#else
#define SIMD_TABLES(name) &name##_portable
#endif

#define SIMD_DISPATCH(name)                                                         \
    extern const struct name##_kernels name##_portable, name##_avx2, name##_avx512; \
    static inline const struct name##_kernels *name##_kernels(void)                 \
    {                                                                               \
        static const struct name##_kernels *const tables[] = {SIMD_TABLES(name)};   \
        return tables[cpu_path()];                                                  \
    }                                                                               \
    struct name##_kernels
