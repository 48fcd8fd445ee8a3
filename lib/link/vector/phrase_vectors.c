#include "link/vector/phrase_vectors.h"

#include "base/pages.h"
#include "base/portable_math.h"
#include "run/threads.h"

enum {
    REMEMBERED_BYTES_MOST = 4 << 20,
    UNITS_PER_TASK = 256,
    WORD_PIECES_MOST = 16
};

static void add_unit(struct phrase_scratch *scratch, uint32_t unit)
{
    if (unit == STRTAB_NONE) {
        scratch->unknown++;
    } else {
        scratch->known++;
        ARRAY_PUSH(scratch->units, unit);
    }
}

static void add_subwords(const struct phrase_vectors *phrases, struct phrase_scratch *scratch,
                         struct span token)
{
    if (scratch->split_tokens.bytes.len > REMEMBERED_BYTES_MOST) {
        strtab_clear(&scratch->split_tokens);
        scratch->split_ends.len = scratch->split_units.len = 0;
    }
    uint32_t number = strtab_add(&scratch->split_tokens, token);
    if (number == scratch->split_ends.len) {
        scratch->pieces.len = 0;
        bpe_split(&phrases->bpe, &scratch->bpe, token, &scratch->pieces);
        size_t first = scratch->split_units.len;
        bool has_meaning = false; // which the mark for a space lacks
        for (struct span rest = buf_span(&scratch->pieces), piece;
             span_next_word(&rest, ' ', &piece);) {
            uint32_t unit = strtab_find(&phrases->units, piece);
            has_meaning |= unit != STRTAB_NONE && !span_is(piece, "\u2581");
            ARRAY_PUSH(scratch->split_units, unit);
        }
        if (!has_meaning && scratch->split_units.len > first)
            scratch->split_units.items[first] = STRTAB_NONE;
        ARRAY_PUSH(scratch->split_ends, scratch->split_units.len);
    }
    const size_t *ends = scratch->split_ends.items;
    for (size_t i = number ? ends[number - 1] : 0; i < ends[number]; i++)
        add_unit(scratch, scratch->split_units.items[i]);
}

// Takes off `run` the longest word with a vector that its next pieces make, or else one piece.
static uint32_t take_longest_word(const struct strtab *units, struct span *run, struct span *pieces)
{
    uint32_t longest = STRTAB_NONE;
    struct span word = {run->data, 0}, whole = *run, ahead = *pieces, piece;
    for (size_t i = 0; i < WORD_PIECES_MOST && span_next_word(&ahead, ' ', &piece); i++) {
        word.len = MIN(word.len + piece.len, whole.len);
        uint32_t unit = strtab_find(units, word);
        if (i == 0 || unit != STRTAB_NONE) {
            longest = unit;
            *run = span_skip(whole, word.len);
            *pieces = ahead;
        }
    }
    return longest;
}

// In a script without spaces a run may be several words, which the vectors' keys tell apart.
static void add_words(const struct phrase_vectors *phrases, struct phrase_scratch *scratch,
                      struct span run)
{
    uint32_t unit = strtab_find(&phrases->units, run);
    if (unit != STRTAB_NONE || span_code_points(run) == run.len) {
        add_unit(scratch, unit);
        return;
    }
    scratch->pieces.len = 0;
    split_tokens(&scratch->run_splitter, run, &scratch->pieces);
    for (struct span pieces = buf_span(&scratch->pieces); pieces.len;)
        add_unit(scratch, take_longest_word(&phrases->units, &run, &pieces));
}

static int compare_units(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// Adds the known units, sorted, so that the order of the words can't change how a sum rounds.
static void add_units(const struct phrase_vectors *phrases, struct phrase_scratch *scratch,
                      struct span text)
{
    size_t first = scratch->units.len;
    scratch->tokens.len = 0;
    scratch->splitter.segmented = true;
    split_tokens(&scratch->splitter, text, &scratch->tokens);
    for (struct span rest = buf_span(&scratch->tokens), token; span_next_word(&rest, ' ', &token);)
        if (phrases->bpe.kind == BPE_NONE)
            add_words(phrases, scratch, token);
        else
            add_subwords(phrases, scratch, token);
    if (scratch->units.len > first + 1)
        qsort(scratch->units.items + first, scratch->units.len - first, sizeof(uint32_t),
              compare_units);
}

static void note_unknown_units(const struct phrase_vectors *phrases, bool some_known)
{
    const struct strtab *keys = &phrases->units;
    struct place file = {phrases->file.name, 0};
    if (!keys->count) {
        note_at(file,
                "no vector has a key of one word, so nothing will match; a line is a word and "
                "its values, with no row number and no commas");
        return;
    }
    bool by_words = phrases->bpe.kind == BPE_NONE;
    note_at(file, "%s %s of the names have no vector, and the keys look like %s; %s",
            some_known ? "most" : "all", by_words ? "words" : "subword units",
            quoted(strtab_key(keys, keys->count / 2)).text,
            by_words ? "if those are subwords, they need --bpe" : "is --bpe the model of these?");
}

static void list_name_units(struct phrase_vectors *phrases, const struct string_list *names,
                            struct name_units *found)
{
    struct phrase_scratch scratch = {0};
    ARRAY_RESERVE(scratch.units, names->count);
    uint32_t *counts = NEW_ARRAY(uint32_t, phrases->units.count);
    size_t *starts = NEW_ARRAY(size_t, names->count + 1);
    for (size_t name = 0; name < names->count; name++) {
        add_units(phrases, &scratch, string_at(names, name));
        starts[name + 1] = scratch.units.len;
        const uint32_t *units = scratch.units.items;
        for (size_t i = starts[name]; i < starts[name + 1]; i++)
            counts[units[i]] += i == starts[name] || units[i] != units[i - 1];
    }
    if (scratch.unknown > scratch.known)
        note_unknown_units(phrases, scratch.known > 0);
    phrases->name_counts =
        (struct section){(const char *)counts, phrases->units.count * sizeof *counts, NULL};
    *found = (struct name_units){scratch.units, starts};
    scratch.units = (struct unit_list){0};
    phrase_scratch_release(&scratch);
}

struct holding {
    const struct phrase_vectors *phrases;
    float *vectors;
    uint32_t *first_bad; // for each task, a unit plus 1
};

static void hold_some(void *context, size_t task, size_t thread)
{
    (void)thread;
    const struct holding *holding = context;
    const struct phrase_vectors *phrases = holding->phrases;
    struct buf bytes = {0};
    size_t end = MIN((task + 1) * UNITS_PER_TASK, phrases->units.count);
    for (uint32_t unit = (uint32_t)(task * UNITS_PER_TASK); unit < end; unit++) {
        size_t row = phrases->held_rows[unit];
        if (row != STRTAB_NONE && !holding->first_bad[task] &&
            !vector_file_read(&phrases->file, unit, &bytes, holding->vectors + row * phrases->dims))
            holding->first_bad[task] = unit + 1;
    }
    buf_release(&bytes);
}

static void hold_vectors(struct phrase_vectors *phrases, bool all, size_t threads)
{
    const uint32_t *counts = (const void *)phrases->name_counts.data;
    uint32_t rows = 0;
    phrases->held_rows = NEW_ARRAY(uint32_t, phrases->units.count);
    for (uint32_t unit = 0; unit < phrases->units.count; unit++)
        phrases->held_rows[unit] = all || counts[unit] ? rows++ : STRTAB_NONE;
    size_t size = rows * phrases->dims * sizeof(float);
    size_t tasks = ((size_t)phrases->units.count + UNITS_PER_TASK - 1) / UNITS_PER_TASK;
    struct holding holding = {phrases, pages_new(size), NEW_ARRAY(uint32_t, tasks)};
    parallel_for(threads, tasks, hold_some, &holding);
    for (size_t task = 0; task < tasks; task++)
        if (holding.first_bad[task])
            vector_file_fail(&phrases->file, holding.first_bad[task] - 1);
    free(holding.first_bad);
    phrases->held = (struct section){(const char *)holding.vectors, size, NULL};
}

void phrase_vectors_load(struct phrase_vectors *phrases, const char *path,
                         const struct string_list *names, bool hold_all, size_t threads,
                         struct name_units *found)
{
    vector_file_open(&phrases->file, path, false, &phrases->units);
    phrases->dims = phrases->file.dims;
    list_name_units(phrases, names, found);
    hold_vectors(phrases, hold_all, threads);
}

void phrase_vectors_release(struct phrase_vectors *phrases)
{
    if (phrases->held_rows) {
        free((void *)phrases->name_counts.data);
        pages_free((void *)phrases->held.data, phrases->held.size);
        free(phrases->held_rows);
    }
    bpe_release(&phrases->bpe);
    strtab_release(&phrases->units);
    vector_file_close(&phrases->file);
}

static const float *held_vector(const struct phrase_vectors *phrases, uint32_t unit)
{
    size_t row = phrases->held_rows ? phrases->held_rows[unit] : unit;
    if (row == STRTAB_NONE)
        return NULL;
    return SECTION_ITEMS(&phrases->held, float, row * phrases->dims, phrases->dims);
}

static void add_to_sum(const struct phrase_vectors *phrases, uint32_t unit, const float *vector,
                       double *sum)
{
    double weight = 1;
    if (phrases->pool == POOL_IDF) {
        double names_with_unit = *SECTION_ITEMS(&phrases->name_counts, uint32_t, unit, 1);
        weight += portable_log((1.0 + phrases->name_count) / (1 + names_with_unit));
    }
    size_t i = 0, dims = phrases->dims;
    for (; i + 4 <= dims; i += 4) // a loop of fixed length, which compilers vectorise
        for (size_t lane = 0; lane < 4; lane++)
            sum[i + lane] += weight * vector[i + lane];
    for (; i < dims; i++)
        sum[i] += weight * vector[i];
}

void phrase_vector(const struct phrase_vectors *phrases, struct phrase_scratch *scratch,
                   struct span text, double *sum)
{
    scratch->units.len = 0;
    add_units(phrases, scratch, text);
    ARRAY_RESERVE(scratch->vector, phrases->dims);
    memset(sum, 0, phrases->dims * sizeof *sum);
    for (size_t i = 0; i < scratch->units.len; i++) {
        uint32_t unit = scratch->units.items[i];
        const float *held = held_vector(phrases, unit);
        if (!held &&
            !vector_file_read(&phrases->file, unit, &scratch->bytes, scratch->vector.items))
            vector_file_fail(&phrases->file, unit);
        add_to_sum(phrases, unit, held ? held : scratch->vector.items, sum);
    }
}

void name_vector(const struct phrase_vectors *phrases, const struct name_units *found,
                 uint32_t name, double *sum)
{
    const uint32_t *units = found->units.items;
    memset(sum, 0, phrases->dims * sizeof *sum);
    for (size_t i = found->starts[name]; i < found->starts[name + 1]; i++)
        add_to_sum(phrases, units[i], held_vector(phrases, units[i]), sum);
}

void phrase_scratch_release(struct phrase_scratch *scratch)
{
    splitter_release(&scratch->splitter);
    splitter_release(&scratch->run_splitter);
    bpe_splitter_release(&scratch->bpe);
    buf_release(&scratch->tokens);
    buf_release(&scratch->pieces);
    buf_release(&scratch->bytes);
    free(scratch->units.items);
    free(scratch->vector.items);
    strtab_release(&scratch->split_tokens);
    free(scratch->split_ends.items);
    free(scratch->split_units.items);
}
