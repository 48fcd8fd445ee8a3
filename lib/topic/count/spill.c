#include "topic/count/spill.h"

#include "base/progress.h"
#include "base/strtab_sort.h"
#include "io/output.h"
#include "io/temporary.h"
#include "topic/count/row_sum.h"

enum {
    BYTES_PER_WORD = 120,
    READ_BYTES_LEAST = 1 << 10,
    READ_BYTES_MOST = 256 << 10
};

// A run is a cell for each word, with the number of its pairs, and then a cell for each of those.
struct spill_cell {
    uint32_t word, count;
};

struct run {
    uint64_t offset, end; // of what is not yet read
    struct spill_cell *cells;
    size_t used, len;
};

struct spilt_window {
    struct window window;
    uint64_t windows;
    ARRAY(uint64_t) of_word;
    ARRAY(struct run) runs;
};

struct spill {
    struct temporary file;
    struct strtab words; // numbered as first met
    struct spilt_window sections[WINDOWS_MOST];
    size_t section_count;
};

struct adding {
    struct spill *spill;
    struct spilt_window *section;
    const uint32_t *numbers; // by word of the segment
    size_t word_count;
};

struct merging {
    const struct temporary *file;
    const struct strtab *sorted;
    const uint32_t *rank;
    size_t cells_per_run;
    struct row_sum *row;
};

struct spill *spill_new(const struct window_list *windows)
{
    struct spill *spill = NEW(struct spill);
    temporary_open(&spill->file);
    spill->section_count = windows->len;
    for (size_t i = 0; i < windows->len; i++)
        spill->sections[i].window = windows->items[i];
    return spill;
}

void spill_free(struct spill *spill)
{
    for (size_t i = 0; i < spill->section_count; i++) {
        free(spill->sections[i].of_word.items);
        free(spill->sections[i].runs.items);
    }
    temporary_close(&spill->file);
    strtab_release(&spill->words);
    free(spill);
}

size_t spill_bytes(const struct spill *spill)
{
    return spill->words.count * (BYTES_PER_WORD + spill->section_count * sizeof(uint64_t)) +
           spill->words.bytes.len * 2;
}

static void add_words(void *context, const uint64_t *counts, uint64_t windows)
{
    const struct adding *adding = context;
    struct spilt_window *section = adding->section;
    section->windows += windows;
    while (section->of_word.len < adding->spill->words.count)
        ARRAY_PUSH(section->of_word, 0);
    for (size_t word = 0; word < adding->word_count; word++)
        section->of_word.items[adding->numbers[word]] += counts[word];
}

// A segment has fewer than 2^32 windows, so its counts fit in cells.
static void add_pairs(void *context, struct pair_rows rows, struct buf *out)
{
    const uint32_t *numbers = ((const struct adding *)context)->numbers;
    size_t bytes = (1 + rows.len) * sizeof(struct spill_cell);
    struct spill_cell *cells = (void *)buf_reserve(out, bytes);
    out->len += bytes;
    *cells++ = (struct spill_cell){numbers[rows.word], (uint32_t)rows.len};
    for (size_t i = 0; i < rows.len; i++)
        cells[i] = (struct spill_cell){numbers[rows.partners[i]], (uint32_t)rows.counts[i]};
}

static void store(void *context, struct span cells)
{
    temporary_append(&((struct adding *)context)->spill->file, cells);
}

void spill_add(struct spill *spill, const struct segment *segment, size_t threads)
{
    uint32_t *numbers = strtab_add_all(&spill->words, &segment->words);
    for (size_t i = 0; i < spill->section_count; i++) {
        struct spilt_window *section = &spill->sections[i];
        struct adding adding = {spill, section, numbers, segment->words.count};
        uint64_t start = spill->file.size;
        segment_count(segment, section->window,
                      &(struct segment_sink){&adding, add_words, add_pairs, store}, threads);
        ARRAY_PUSH(section->runs, (struct run){.offset = start, .end = spill->file.size});
    }
    free(numbers);
}

// Makes sure that a cell is in memory, unless the run has ended.
static bool fill(const struct merging *merging, struct run *run)
{
    if (run->used < run->len)
        return true;
    run->used = 0;
    run->len = MIN(merging->cells_per_run, (run->end - run->offset) / sizeof *run->cells);
    temporary_read(merging->file, run->offset, run->cells, run->len * sizeof *run->cells);
    run->offset += run->len * sizeof *run->cells;
    return run->len > 0;
}

static void add_row_of_run(const struct merging *merging, struct run *run)
{
    struct row_sum sum = *merging->row; // a copy, which can stay in registers
    for (size_t left = run->cells[run->used++].count; left && fill(merging, run);) {
        size_t ready = MIN(left, run->len - run->used);
        const struct spill_cell *cells = run->cells + run->used;
        for (size_t i = 0; i < ready; i++)
            row_sum_add(&sum, merging->rank[cells[i].word], cells[i].count);
        run->used += ready;
        left -= ready;
    }
    *merging->row = sum;
}

// Each word has a list of the runs whose next row is its own, linked by numbers from 1.
struct waiting_runs {
    size_t *first; // by word
    size_t *next;  // by run
};

static void enlist(const struct merging *merging, struct waiting_runs waiting, struct run *runs,
                   size_t number)
{
    struct run *run = &runs[number - 1];
    if (!fill(merging, run))
        return;
    size_t *first = &waiting.first[merging->rank[run->cells[run->used].word]];
    waiting.next[number] = *first;
    *first = number;
}

static void write_pairs(const struct merging *merging, const struct spilt_window *section)
{
    struct run *runs = section->runs.items;
    uint32_t word_count = merging->sorted->count;
    struct window_name name = window_name(section->window);
    struct spill_cell *cells =
        NEW_ARRAY(struct spill_cell, section->runs.len * merging->cells_per_run);
    struct waiting_runs waiting = {NEW_ARRAY(size_t, word_count),
                                   NEW_ARRAY(size_t, section->runs.len + 1)};
    for (size_t i = 0; i < section->runs.len; i++) {
        runs[i].cells = cells + i * merging->cells_per_run;
        enlist(merging, waiting, runs, i + 1);
    }
    for (uint32_t word = 0; word < word_count; word++) {
        for (size_t number; (number = waiting.first[word]);) {
            waiting.first[word] = waiting.next[number];
            add_row_of_run(merging, &runs[number - 1]);
            enlist(merging, waiting, runs, number);
        }
        pair_rows_add(output_buf(), &name, merging->sorted, row_sum_take(merging->row, word));
        output_rows_done();
        if (word % 256 == 0)
            progress_show(word, word_count, "words merged");
    }
    free(waiting.first);
    free(waiting.next);
    free(cells);
}

void spill_write(struct spill *spill, size_t memory)
{
    struct strtab sorted = {0};
    uint32_t *rank = strtab_sorted_copy(&spill->words, &sorted);
    strtab_release(&spill->words);
    size_t share = memory / spill->sections[0].runs.len;
    size_t cells = MAX(MIN(share, READ_BYTES_MOST), READ_BYTES_LEAST) / sizeof(struct spill_cell);
    struct merging merging = {&spill->file, &sorted, rank, cells, row_sum_new(sorted.count)};
    uint64_t *counts = NEW_ARRAY(uint64_t, sorted.count);
    for (size_t i = 0; i < spill->section_count; i++) {
        const struct spilt_window *section = &spill->sections[i];
        for (uint32_t word = 0; word < sorted.count; word++)
            counts[rank[word]] = section->of_word.items[word];
        word_rows_write(section->window, &sorted, counts);
        write_pairs(&merging, section);
    }
    for (size_t i = 0; i < spill->section_count; i++)
        total_row_write(spill->sections[i].window, spill->sections[i].windows, true);
    free(counts);
    row_sum_free(merging.row);
    free(rank);
    strtab_release(&sorted);
}
