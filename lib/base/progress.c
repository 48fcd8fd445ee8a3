#include "base/progress.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    QUIET_MS = 2000,
    REFRESH_MS = 250
};

static const char *tool_name;
static _Atomic int64_t due_ms;
static atomic_bool visible;

void progress_init(const char *tool)
{
    tool_name = tool;
}

void progress_show(uint64_t done, uint64_t total, const char *unit)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    int64_t now = clock.tv_sec * 1000 + clock.tv_nsec / 1000000;
    int64_t due = due_ms;
    if (now < due)
        return;
    due_ms = now + (due ? REFRESH_MS : QUIET_MS);
    if (!due || !isatty(STDERR_FILENO))
        return;
    char share[32] = "";
    if (total)
        snprintf(share, sizeof share, " of %ju", (uintmax_t)total);
    fprintf(stderr, "\033[K%s: %ju%s %s\r", tool_name, (uintmax_t)done, share, unit);
    visible = true;
}

void progress_clear(void)
{
    if (atomic_exchange(&visible, false))
        fputs("\033[K", stderr);
}
