#include "simd/cpu.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/diag.h"

static enum cpu_path best_path(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("fma"))
        return CPU_PORTABLE;
#ifndef SIMD_EMULATE_AVX512
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512vnni"))
        return CPU_AVX2;
#endif
    return CPU_AVX512;
#else
    return CPU_PORTABLE;
#endif
}

static int choose_path(void)
{
    const char *name = getenv("LEXPIPE_CPU");
    if (!name || !*name)
        return best_path();
    int path = span_choice(span_of(name), "portable|avx2|avx512");
    if (path < 0)
        fail_usage("LEXPIPE_CPU must be portable, avx2 or avx512");
    if (path > (int)best_path())
        fail_usage("LEXPIPE_CPU: this CPU has no %s", name);
    return path;
}

enum cpu_path cpu_path(void)
{
    static atomic_int chosen = -1;
    if (chosen < 0)
        chosen = choose_path();
    return (enum cpu_path)chosen;
}
