#include "topic/align/label_match.h"

#include <math.h>

#include "base/portable_math.h"
#include "base/strtab_sort.h"

static void add_pair(struct label_counts *counts, struct span pair, uint64_t documents)
{
    uint32_t id = strtab_add(&counts->pairs, pair);
    if (id == counts->documents.len)
        ARRAY_PUSH(counts->documents, 0);
    counts->documents.items[id] += documents;
}

static bool is_missing(struct span name)
{
    return !name.len || span_is(name, "NA");
}

void label_counts_add(struct label_counts *counts, struct span class, struct span cluster)
{
    class = span_trim(class);
    cluster = span_trim(cluster);
    if (is_missing(class)) {
        counts->without_class++;
        return;
    }
    counts->without_cluster += is_missing(cluster);
    counts->key.len = 0;
    buf_add_field(&counts->key, class, '\t');
    buf_add(&counts->key, is_missing(cluster) ? SPAN("") : cluster);
    add_pair(counts, buf_span(&counts->key), 1);
}

void label_counts_merge(struct label_counts *counts, const struct label_counts *more)
{
    for (uint32_t id = 0; id < more->pairs.count; id++)
        add_pair(counts, strtab_key(&more->pairs, id), more->documents.items[id]);
    counts->without_class += more->without_class;
    counts->without_cluster += more->without_cluster;
}

void label_counts_release(struct label_counts *counts)
{
    strtab_release(&counts->pairs);
    free(counts->documents.items);
    buf_release(&counts->key);
}

// The classes, the clusters or the cells: each divides the documents into parts.
struct partition {
    struct strtab names;
    ARRAY(struct partition_part) parts;
};

struct partition_part {
    double size, largest_cell;
};

struct partition_sums {
    double entropy;
    double pairs;  // of documents that share a part
    double purity; // the share of documents in their part's largest cell
};

static void add_cell(struct partition *partition, struct span name, double size)
{
    uint32_t id = strtab_add(&partition->names, name);
    if (id == partition->parts.len)
        ARRAY_PUSH(partition->parts, (struct partition_part){0});
    struct partition_part *part = &partition->parts.items[id];
    part->size += size;
    part->largest_cell = MAX(part->largest_cell, size);
}

static struct partition_sums sum_and_release(struct partition *partition, double documents)
{
    struct partition_sums sums = {0};
    for (size_t i = 0; i < partition->parts.len; i++) {
        struct partition_part part = partition->parts.items[i];
        sums.entropy -= part.size / documents * portable_log(part.size / documents);
        sums.pairs += part.size * (part.size - 1) / 2;
        sums.purity += part.largest_cell;
    }
    sums.purity /= documents;
    strtab_release(&partition->names);
    free(partition->parts.items);
    return sums;
}

struct label_match label_match_of(const struct label_counts *counts)
{
    struct label_match match = {.purity = NAN, .inverse_purity = NAN, .nmi = NAN, .ari = NAN};
    if (!counts->pairs.count)
        return match;

    // Cells are taken in byte order, which fixes the order of every sum.
    struct partition cells = {0}, classes = {0}, clusters = {0};
    uint32_t *position = strtab_sorted_copy(&counts->pairs, &cells.names);
    ARRAY_RESERVE(cells.parts, cells.names.count);
    for (; cells.parts.len < cells.names.count; cells.parts.len++) {
        uint64_t size = counts->documents.items[cells.parts.len];
        cells.parts.items[position[cells.parts.len]] =
            (struct partition_part){.size = (double)size};
        match.documents += size;
    }
    free(position);
    for (uint32_t id = 0; id < cells.names.count; id++) {
        struct span class = strtab_key(&cells.names, id), cluster = span_cut_last(&class, '\t');
        add_cell(&classes, class, cells.parts.items[id].size);
        add_cell(&clusters, cluster, cells.parts.items[id].size);
    }
    match.classes = classes.names.count;
    match.clusters = clusters.names.count;
    bool identical = match.classes == cells.names.count && match.clusters == cells.names.count;
    bool undivided = match.classes == 1 || match.clusters == 1;

    double n = (double)match.documents;
    struct partition_sums cell = sum_and_release(&cells, n), class = sum_and_release(&classes, n),
                          cluster = sum_and_release(&clusters, n);
    match.purity = cluster.purity;
    match.inverse_purity = class.purity;
    // These hold exactly, also where the formulas below come to 0 / 0.
    if (identical || undivided) {
        match.nmi = match.ari = identical;
        return match;
    }
    double entropies = class.entropy + cluster.entropy;
    double by_chance = class.pairs * cluster.pairs / (n * (n - 1) / 2);
    match.nmi = MAX(0, entropies - cell.entropy) / (entropies / 2);
    match.ari = (cell.pairs - by_chance) / ((class.pairs + cluster.pairs) / 2 - by_chance);
    return match;
}
