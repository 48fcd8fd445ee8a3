// A corpus becomes the counts stream.
#pragma once

#include "topic/count/window.h"
#include "topic/words/topics.h"

struct cooc_job {
    struct stream corpus;
    struct window_list windows;
    bool as_is; // don't refuse a corpus that looks raw
    size_t threads;
};

void count_topics(const struct cooc_job *job, const struct topic_set *topics);
