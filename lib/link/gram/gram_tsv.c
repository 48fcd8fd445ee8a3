#include "link/gram/gram_tsv.h"

#include <math.h>

#include "base/hash.h"
#include "base/number.h"
#include "base/progress.h"
#include "run/threads.h"
#include "simd/mark_kernels.h"

enum {
    FEATURES_PER_TASK = 64,
    TASKS_AT_ONCE = 8, // the rows that wait in memory to be written
    DIGITS_MOST = 10
};

// Names are known by their place in folded order, which depends on the Unicode tables.
static uint64_t checksum_of(const struct string_list *names)
{
    return hash_bytes(names->bytes, names->starts[names->count], names->count);
}

// The names of a feature, ascending.
static void list_names(const struct gram_index *index, const struct gram_feature *feature,
                       uint32_t *names)
{
    const uint8_t *postings = gram_index_postings(index, feature);
    if (feature->is_bitmap)
        mark_kernels()->list_bitmap(postings, gram_index_lines(index), names);
    else
        memcpy(names, postings, feature->name_count * sizeof *names);
}

struct row_writing {
    const struct gram_index *index;
    size_t first_feature;
    struct buf lines[TASKS_AT_ONCE];
};

// A line for each of the task's features: its names, from 1, each as the step from the one before.
static void write_steps(void *context, size_t task, size_t thread)
{
    (void)thread;
    struct row_writing *writing = context;
    const struct gram_index *index = writing->index;
    struct buf out = writing->lines[task];
    ARRAY(uint32_t) names = {0};
    size_t first = writing->first_feature + task * FEATURES_PER_TASK;
    out.len = 0;
    for (size_t i = first; i < MIN(first + FEATURES_PER_TASK, gram_index_feature_count(index));
         i++) {
        const struct gram_feature *feature = &index->features[i];
        ARRAY_RESERVE(names, feature->name_count + LISTED_AT_ONCE);
        list_names(index, feature, names.items);
        for (uint32_t at = 0, next = 0; at < feature->name_count; next = names.items[at++] + 1) {
            buf_add_count(&out, names.items[at] + 1 - next);
            buf_add_char(&out, at + 1 < feature->name_count ? ' ' : '\n');
        }
    }
    writing->lines[task] = out;
    free(names.items);
}

static void write_grams(struct index_writer *writer, const struct gram_index *index, size_t threads)
{
    struct row_writing writing = {.index = index};
    struct buf text = {0};
    size_t key_words = index->spec.key_words, feature = 0, next_gram = 0;
    while (feature < gram_index_feature_count(index)) {
        progress_show(feature, gram_index_feature_count(index), "rows written");
        writing.first_feature = feature;
        parallel_for(threads, TASKS_AT_ONCE, write_steps, &writing);
        for (size_t task = 0; task < TASKS_AT_ONCE; task++) {
            struct span lines = buf_span(&writing.lines[task]), steps;
            for (; span_next_word(&lines, '\n', &steps); feature++) {
                bool is_first = feature == index->first_features[next_gram];
                if (is_first) {
                    text.len = 0;
                    gram_write(index->grams.keys.items + next_gram++ * key_words, key_words, &text);
                }
                index_writer_add(writer, is_first ? SPAN("gram") : SPAN("again"), buf_span(&text),
                                 steps);
            }
        }
    }
    for (size_t task = 0; task < TASKS_AT_ONCE; task++)
        buf_release(&writing.lines[task]);
    buf_release(&text);
    progress_clear();
}

void gram_tsv_write(const char *path, struct terminology *terms, const struct gram_index *indexes,
                    size_t count, size_t threads)
{
    struct index_writer *writer = index_writer_open(path, terms);
    struct buf settings = {0}, checksum = {0};
    buf_add_count(&checksum, checksum_of(terminology_folded(terms)));
    for (size_t i = 0; i < count; i++) {
        settings.len = 0;
        gram_spec_write(&indexes[i].spec, &settings);
        index_writer_add(writer, SPAN("settings"), buf_span(&settings), buf_span(&checksum));
        write_grams(writer, &indexes[i], threads);
    }
    index_writer_close(writer);
    buf_release(&settings);
    buf_release(&checksum);
}

static _Noreturn void fail_damaged(struct place at, const char *cause)
{
    fail_at(at, "the index is damaged: %s; build it again", cause);
}

static void start_rows(struct gram_tsv *tsv, struct span settings, struct span checksum,
                       struct place at)
{
    struct gram_spec spec;
    if (!gram_spec_read(&spec, settings) || tsv->kinds[spec.is_skip].found)
        fail_damaged(at, "its settings make no sense");
    struct gram_rows *rows = tsv->current = &tsv->kinds[spec.is_skip];
    *rows = (struct gram_rows){.found = true, .spec = spec, .at = at};
    if (!parse_count(checksum, &rows->names_checksum))
        fail_damaged(at, "a checksum is not a number");
}

void gram_tsv_visit(void *context, struct span kind, struct span key, struct span value,
                    struct place at)
{
    struct gram_tsv *tsv = context;
    if (span_is(kind, "settings")) {
        start_rows(tsv, key, value, at);
        return;
    }
    struct gram_rows *rows = tsv->current;
    bool is_first = span_is(kind, "gram");
    if (!rows || !(is_first || span_is(kind, "again")))
        fail_damaged(at, "a row is out of place");
    if (!tsv->wanted[rows->spec.is_skip])
        return;
    if (is_first) {
        ARRAY_RESERVE(rows->keys, rows->keys.len + rows->spec.key_words);
        if (!gram_read(rows->keys.items + rows->keys.len, rows->spec.key_words, key))
            fail_damaged(at, "a gram does not fit the settings");
        rows->keys.len += rows->spec.key_words;
        ARRAY_PUSH(rows->first_features, (uint32_t)rows->features.len);
    }
    if (!rows->keys.len || rows->features.len == INT32_MAX)
        fail_damaged(at, "a row is out of place");
    uint32_t names = (uint32_t)text_kernels()->count_byte(value.data, value.len, ' ') + 1;
    ARRAY_PUSH(rows->features, (struct gram_feature){.name_count = names});
    ARRAY_PUSH(rows->starts, rows->text.len);
    buf_add_field(&rows->text, value, ' ');
}

struct row_reading {
    const struct gram_rows *rows;
    const struct gram_index *index;
    uint32_t *postings;
    const double *norm_terms;
    double *squares;
    atomic_bool damaged;
};

// Reads a number and the space after it. Anything else gives 0.
static const char *read_step(const char *at, uint64_t *step)
{
    const char *start = at;
    for (*step = 0; is_ascii_digit(*at); at++)
        *step = *step * 10 + (uint64_t)(*at - '0');
    if (*at != ' ' || at - start > DIGITS_MOST)
        *step = 0;
    return at + 1;
}

static bool read_steps(const struct row_reading *reading, size_t number)
{
    const struct gram_feature feature = reading->index->features[number];
    const char *at = reading->rows->text.data + reading->rows->starts.items[number];
    uint32_t *postings = reading->postings + feature.offset;
    uint64_t next = 0, name_count = reading->index->name_count;
    double *squares = reading->squares;
    for (uint32_t i = 0; i < feature.name_count; i++) {
        uint64_t step;
        at = read_step(at, &step);
        next += step;
        if (!step || next > name_count)
            return false;
        uint32_t name = (uint32_t)next - 1;
        if (feature.is_bitmap)
            ((uint8_t *)postings)[bitmap_byte(name)] |= 1U << bitmap_bit(name);
        else
            postings[i] = name;
        if (squares)
            squares[name] += reading->norm_terms[number];
    }
    return true;
}

static void read_features(void *context, size_t task, size_t thread)
{
    (void)thread;
    struct row_reading *reading = context;
    size_t first = task * FEATURES_PER_TASK;
    for (size_t i = first; i < MIN(first + FEATURES_PER_TASK, reading->rows->features.len); i++)
        if (!read_steps(reading, i))
            reading->damaged = true;
}

static void load_grams(struct gram_index *index, struct gram_rows *rows)
{
    size_t count = rows->first_features.len;
    uint32_t *numbers = NEW_ARRAY(uint32_t, count);
    gram_table_add(&index->grams, rows->keys.items, count, numbers);
    if (index->grams.count != count)
        fail_damaged(rows->at, "a gram is listed twice");
    for (size_t i = 0; i < rows->features.len; i++)
        if (rows->features.items[i].name_count > index->name_count)
            fail_damaged(rows->at, "a gram is in more names than there are");
    ARRAY_PUSH(rows->first_features, (uint32_t)rows->features.len);
    free(numbers);
    free(rows->keys.items);
}

void gram_tsv_load(struct gram_index *index, struct gram_rows *rows,
                   const struct string_list *names, bool weighted, size_t threads)
{
    if (rows->names_checksum != checksum_of(names))
        fail_at(rows->at, "this lexpipe folds the index's names otherwise than the one that built "
                          "it; pass it through ngram-index");
    gram_index_start(index, &rows->spec, names, false);
    load_grams(index, rows);
    struct row_reading reading = {.rows = rows, .index = index};
    reading.postings = gram_index_lay_out(index, rows->first_features.items, rows->features.items);
    if (weighted) {
        reading.norm_terms = gram_index_norm_terms(index);
        reading.squares = NEW_ARRAY(double, index->name_count);
    }
    // Any feature may add to any name's square, so those leave no work for a second thread.
    parallel_for(weighted ? 1 : threads, rows->features.len / FEATURES_PER_TASK + 1, read_features,
                 &reading);
    gram_index_end_lists(index);
    if (reading.damaged)
        fail_damaged(rows->at, "a list of names after this row makes no sense");
    if (weighted) {
        for (size_t name = 0; name < index->name_count; name++)
            reading.squares[name] = sqrt(reading.squares[name]);
        gram_index_set_norms(index, reading.squares);
    }
    free((void *)reading.norm_terms);
    free(rows->starts.items);
    buf_release(&rows->text);
}
