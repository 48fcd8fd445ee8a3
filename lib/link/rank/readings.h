// The ways to read a mention: as its document means it, as written, and as each part of a list
// such as "breast and ovarian cancer".
#pragma once

#include "base/strtab.h"

enum {
    READINGS_MOST = 24
};

enum reading_kind {
    READING_MEANT,
    READING_WRITTEN,
    READING_PART
};

// Ready when zeroed.
struct readings {
    struct strtab texts;
    enum reading_kind kinds[READINGS_MOST];
    struct buf joined;
};

void readings_find(struct readings *readings, struct span written, struct span meant);
void readings_release(struct readings *readings);
