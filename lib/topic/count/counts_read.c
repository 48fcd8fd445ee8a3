#include "topic/count/counts_read.h"

#include <inttypes.h>

#include "base/number.h"
#include "base/strtab_sort.h"
#include "topic/count/count_rows.h"
#include "topic/count/pair_list.h"

#define TOO_LARGE "the counts add up to more than 64 bits hold"

struct sum {
    uint64_t count, rows;
    uint64_t shard; // of a word's last row, counted from 1 by the totals before it
};

// What has come for one window. Pairs are kept only for the one wanted.
struct window_section {
    struct window window;
    struct sum total;
    bool all_pairs;
    bool open;           // rows have come since the last total
    struct place repeat; // of the first word to come twice with no total between
    struct strtab words;
    ARRAY(struct sum) of_word;
};

struct counts_reader {
    struct window wanted;
    struct place whole;
    struct strtab names;
    ARRAY(struct window_section) sections; // by name
    struct pair_list pairs;
    struct window_section *section; // of the last row
    uint32_t word;                  // its first
    struct count_row_sink sink;
    struct strtab known; // the wanted window's words, as they were at its first pair
};

static _Noreturn void fail_not_counts(const struct record *record)
{
    fail_at(record->at,
            "%s is not a row of counts, which has a window, two words and a count, split by tabs; "
            "are the arguments swapped?",
            quoted(record->line).text);
}

static void add_row(struct sum *sum, uint64_t count, struct place at)
{
    sum->rows++;
    if (__builtin_add_overflow(sum->count, count, &sum->count))
        fail_at(at, TOO_LARGE);
}

static uint32_t word_number(struct window_section *section, struct span word)
{
    uint32_t number = strtab_add(&section->words, word);
    if (number == section->of_word.len)
        ARRAY_PUSH(section->of_word, (struct sum){0});
    return number;
}

static void read_lead(struct counts_reader *reading, const struct record *record)
{
    struct span name = record_field(record, 0), word = record_field(record, 1);
    struct window window;
    if (!window_parse(span_trim(name), &window))
        fail_not_counts(record);
    struct window_name canonical = window_name(window);
    uint32_t number = strtab_add(&reading->names, span_of(canonical.text));
    if (number == reading->sections.len)
        ARRAY_PUSH(reading->sections, (struct window_section){.window = window});
    reading->section = &reading->sections.items[number];
    reading->word = word.len ? word_number(reading->section, word) : STRTAB_NONE;
}

static void read_total(struct window_section *section, struct span kind, uint64_t count,
                       const struct record *record)
{
    bool all_pairs = span_is(kind, "all");
    if (kind.len && !all_pairs)
        fail_not_counts(record);
    if (section->total.rows && all_pairs != section->all_pairs)
        fail_at(record->at, "counts of all pairs can't be joined to counts made for topics");
    section->all_pairs = all_pairs;
    add_row(&section->total, count, record->at);
}

static void read_word(struct window_section *section, uint32_t word, uint64_t count,
                      struct place at)
{
    struct sum *sum = &section->of_word.items[word];
    if (sum->shard > section->total.rows && !section->repeat.line)
        section->repeat = at;
    sum->shard = section->total.rows + 1;
    add_row(sum, count, at);
}

static void read_pair(void *context, struct follower second, struct place at)
{
    struct counts_reader *reading = context;
    struct window_section *section = reading->section;
    if (!window_equal(section->window, reading->wanted))
        return;
    if (!reading->known.count) {
        free(strtab_add_all(&reading->known, &section->words));
        reading->sink.known = &reading->known;
    }
    uint32_t partner =
        second.number != STRTAB_NONE ? second.number : word_number(section, second.word);
    if (partner == reading->word)
        fail_at(at, "a word is paired with itself");
    if (!pair_list_add(&reading->pairs, reading->word, partner, second.count, section->words.count))
        fail_at(at, TOO_LARGE);
}

static void read_row(void *context, const struct record *record)
{
    struct counts_reader *reading = context;
    if (record->fields != 4)
        fail_not_counts(record);
    read_lead(reading, record);
    uint64_t count;
    if (!parse_count(span_trim(record->text), &count))
        fail_at(record->at, "the count %s is not a whole number in plain digits",
                quoted(record->text).text);
    struct window_section *section = reading->section;
    struct span second = record_field(record, 2);
    section->open = reading->word != STRTAB_NONE;
    if (reading->word == STRTAB_NONE)
        read_total(section, second, count, record);
    else if (!second.len)
        read_word(section, reading->word, count, record->at);
    else
        read_pair(reading, (struct follower){second, STRTAB_NONE, count}, record->at);
}

static bool fits_shards(const struct window_section *section, uint64_t rows)
{
    return rows == section->total.rows ||
           (section->all_pairs && rows && rows < section->total.rows);
}

// The key is a word, or with `second` a pair.
static _Noreturn void fail_shards(const struct counts_reader *reading,
                                  const struct window_section *section, uint64_t rows,
                                  struct span first, const struct span *second)
{
    fail_at(reading->whole,
            "window %s has %" PRIu64 " total%s but %" PRIu64 " row%s for %s%s%s: a shard is cut "
            "off%s",
            window_name(section->window).text, section->total.rows,
            section->total.rows == 1 ? "" : "s", rows, rows == 1 ? "" : "s", quoted(first).text,
            second ? " with " : "", second ? quoted(*second).text : "",
            rows < section->total.rows ? ", or was made for other topics" : "");
}

// Every window is checked, as a shard may be cut off before it comes to the one wanted.
static void check_words(const struct counts_reader *reading, const struct window_section *section)
{
    if (!section->total.rows || (section->all_pairs && section->open))
        fail_at(reading->whole, "the counts are cut off: window %s does not end in its total",
                window_name(section->window).text);
    // Shards of all pairs differ in their keys, so only their order can show a lost total.
    if (section->all_pairs && section->repeat.line)
        fail_at(section->repeat, "this word came before, with no total since: a shard is cut off");
    for (uint32_t word = 0; word < section->words.count; word++) {
        struct sum sum = section->of_word.items[word];
        if (!fits_shards(section, sum.rows))
            fail_shards(reading, section, sum.rows, strtab_key(&section->words, word), NULL);
        if (sum.count > section->total.count)
            fail_at(reading->whole,
                    "%s is in more windows than there are: the counts are cut off or damaged",
                    quoted(strtab_key(&section->words, word)).text);
    }
}

static _Noreturn void fail_no_window(const struct counts_reader *reading)
{
    if (!reading->names.count)
        fail_at(reading->whole, "there are no counts");
    struct window_name wanted = window_name(reading->wanted);
    struct buf present = {0};
    for (uint32_t i = 0; i < MIN(reading->names.count, WINDOWS_MOST); i++) {
        buf_printf(&present, "%s", i ? "," : "");
        buf_add(&present, strtab_key(&reading->names, i));
    }
    fail_at(reading->whole,
            "the counts lack window %s: run cooc-count -w %s, or give -w one that they have (%.*s)",
            wanted.text, wanted.text, (int)present.len, present.data);
}

static void take_pairs(const struct counts_reader *reading, const struct window_section *section,
                       struct counts *counts, struct count_keys *keys)
{
    size_t len = reading->pairs.pairs.len;
    keys->first_pair = NEW_ARRAY(size_t, keys->words.count + 1);
    keys->partner = NEW_ARRAY(uint32_t, len);
    counts->of_pair = NEW_ARRAY(uint64_t, len);
    for (size_t i = 0; i < len; i++) {
        const struct listed_pair *pair = &reading->pairs.pairs.items[i];
        uint32_t a = pair->words[0], b = pair->words[1];
        struct span first = strtab_key(&keys->words, a), second = strtab_key(&keys->words, b);
        if (!fits_shards(section, pair->rows))
            fail_shards(reading, section, pair->rows, first, &second);
        if (pair->count > MIN(counts->of_word[a], counts->of_word[b]))
            fail_at(reading->whole,
                    "%s and %s are in more windows together than alone: the counts are damaged",
                    quoted(first).text, quoted(second).text);
        keys->first_pair[a + 1]++;
        keys->partner[i] = b;
        counts->of_pair[i] = pair->count;
    }
    for (uint32_t word = 0; word < keys->words.count; word++)
        keys->first_pair[word + 1] += keys->first_pair[word];
}

static void take_counts(struct counts_reader *reading, const struct window_section *section,
                        struct counts *counts, struct count_keys *keys)
{
    *keys = (struct count_keys){0};
    uint32_t *rank = strtab_sorted_copy(&section->words, &keys->words);
    *counts = (struct counts){
        .keys = keys,
        .window = section->window,
        .all_pairs = section->all_pairs,
        .windows = section->total.count,
        .of_word = NEW_ARRAY(uint64_t, keys->words.count),
    };
    for (uint32_t word = 0; word < keys->words.count; word++)
        counts->of_word[rank[word]] = section->of_word.items[word].count;
    if (!pair_list_finish(&reading->pairs, rank, keys->words.count))
        fail_at(reading->whole, TOO_LARGE);
    free(rank);
    take_pairs(reading, section, counts, keys);
}

void counts_read(struct stream stream, struct window window, struct counts *counts,
                 struct count_keys *keys, size_t threads)
{
    stream.needs_last_newline = true;
    struct reader *reader = reader_open(stream);
    struct window_name name = window_name(window);
    struct counts_reader reading = {
        .wanted = window, .sink = {&reading, read_row, read_pair, .window = span_of(name.text)}};
    count_rows_read(reader, &reading.sink, threads);
    bool is_one_file = stream.path || stream.path_count < 2;
    reading.whole.file = is_one_file ? reader_name(reader) : "(the files of counts)";
    const struct window_section *wanted = NULL;
    for (size_t i = 0; i < reading.sections.len; i++) {
        const struct window_section *section = &reading.sections.items[i];
        check_words(&reading, section);
        wanted = window_equal(section->window, window) ? section : wanted;
    }
    if (!wanted)
        fail_no_window(&reading);
    take_counts(&reading, wanted, counts, keys);
    for (size_t i = 0; i < reading.sections.len; i++) {
        strtab_release(&reading.sections.items[i].words);
        free(reading.sections.items[i].of_word.items);
    }
    free(reading.sections.items);
    free(reading.pairs.pairs.items);
    strtab_release(&reading.names);
    strtab_release(&reading.known);
    reader_close(reader);
}
