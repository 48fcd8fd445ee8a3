// What from-tsv asks of an exporter, and the exporters.
#pragma once

#include "input/reader.h"

struct export_job {
    struct stream input;
    struct stream documents, gold, terminology; // each only if it has a path
    size_t threads;
    const char *type, *folder;              // pubtator, brat
    const char *subject, *set_id, *license; // sssom
    const char *const *prefixes;            // sssom: each is NAME=ADDRESS
    size_t prefix_count;
    const char *delimiter; // csv
    bool byte_order_mark;
};

void export_pubtator(const struct export_job *job);
void export_brat(const struct export_job *job);
void export_html(const struct export_job *job);
void export_sssom(const struct export_job *job);
void export_csv(const struct export_job *job);
