// MALLET's --output-state: a header with alpha and beta, then "doc source pos typeindex type topic"
// for each token. A word's weight in a topic is its count there plus beta.
#include <inttypes.h>

#include "import/model_files.h"

struct topic_count {
    uint32_t topic, word;
    uint64_t type_index; // MALLET's number for the word
    uint64_t count;
};

struct state {
    ARRAY(double) alpha;
    double beta;
    struct strtab words;
    uint64_t types;     // one more than the highest type index
    struct strtab keys; // the topic and word of each cell
    ARRAY(struct topic_count) cells;
    uint64_t document, next_position;
};

// Returns what follows `start` on the next line.
static struct span header_line(struct reader *reader, const char *start, struct place *at)
{
    struct record record;
    if (!reader_next(reader, &record))
        fail_at((struct place){reader_name(reader), 0}, "the line '%s' is missing", start);
    if (!span_starts_with(record.line, span_of(start)))
        fail_at(record.at, "expected '%s', as in the file of MALLET's train-topics --output-state",
                start);
    *at = record.at;
    return span_skip(record.line, strlen(start));
}

static void read_header(struct state *state, struct reader *reader)
{
    struct place at;
    header_line(reader, "#doc source pos typeindex type topic", &at);
    for (struct span rest = header_line(reader, "#alpha :", &at), number;
         take_word(&rest, &number);)
        ARRAY_PUSH(state->alpha, model_prior_value(number, at));
    struct span beta = span_trim(header_line(reader, "#beta :", &at));
    state->beta = model_prior_value(beta, at);
}

static struct topic_count *cell_of(struct state *state, uint32_t topic, uint32_t word,
                                   uint64_t type_index)
{
    uint32_t key[] = {topic, word};
    uint32_t id = strtab_add(&state->keys, (struct span){(const char *)key, sizeof key});
    if (id == state->cells.len)
        ARRAY_PUSH(state->cells, (struct topic_count){topic, word, type_index, 0});
    return &state->cells.items[id];
}

struct token {
    uint64_t position, type_index, topic;
    struct span word;
};

// The source and the word may both hold spaces and numbers. The word starts after the first two
// numbers that begin with the position expected, or failing that, after the last two.
static bool split_token(struct span line, uint64_t expected, struct token *token)
{
    *token = (struct token){0};
    if (!parse_count(span_cut_last(&line, ' '), &token->topic))
        return false;
    const char *end = span_end(line);
    span_cut_last(&line, ' ');
    for (struct span index = span_cut_last(&line, ' '), before; line.len; index = before) {
        before = span_cut_last(&line, ' ');
        struct token read = {.topic = token->topic};
        if (!line.len || !parse_count(before, &read.position) ||
            !parse_count(index, &read.type_index))
            continue;
        read.word = span_trim(span_between(span_end(index), end));
        if (!token->word.data || (read.position == expected && span_find(line, ' ')))
            *token = read;
    }
    return token->word.len && !span_find(token->word, '\t') && token->type_index < UINT32_MAX;
}

// Positions count from 0 in each document.
static uint64_t expected_position(struct state *state, struct span line)
{
    struct span first;
    uint64_t document = 0;
    take_word(&line, &first);
    parse_count(first, &document);
    bool is_same = document == state->document;
    state->document = document;
    return is_same ? state->next_position : 0;
}

static void count_token(struct state *state, const struct record *record)
{
    struct span line = span_trim(record->line);
    struct token token;
    if (record->line.data[0] == '#')
        fail_at(record->at, "a second header; a model is made from one state");
    if (!split_token(line, expected_position(state, line), &token))
        fail_at(record->at,
                "expected 'doc source pos typeindex type topic'; is the file cut short?");
    if (token.topic >= state->alpha.len)
        fail_at(record->at, "topic %" PRIu64 ", but the header has alpha for %zu topics",
                token.topic, state->alpha.len);
    uint32_t known = state->words.count, word = strtab_add(&state->words, token.word);
    // The first topic lists every word, which gives the model MALLET's order of words.
    if (word == known)
        cell_of(state, 0, word, token.type_index);
    cell_of(state, (uint32_t)token.topic, word, token.type_index)->count++;
    state->types = MAX(state->types, token.type_index + 1);
    state->next_position = token.position + 1;
}

static int compare_cells(const void *a, const void *b)
{
    const struct topic_count *left = a, *right = b;
    if (left->topic != right->topic)
        return left->topic < right->topic ? -1 : 1;
    if (left->type_index != right->type_index)
        return left->type_index < right->type_index ? -1 : 1;
    return (left->word > right->word) - (left->word < right->word);
}

static void write_model(struct state *state)
{
    qsort(state->cells.items, state->cells.len, sizeof *state->cells.items, compare_cells);
    const struct topic_count *cell = state->cells.items, *end = cell + state->cells.len;
    for (size_t topic = 0; topic < state->alpha.len; topic++) {
        model_write_parameter(topic, "default", &state->beta, 1);
        for (; cell < end && cell->topic == topic; cell++)
            model_write_weight(topic, strtab_key(&state->words, cell->word),
                               (double)cell->count + state->beta);
    }
    // All together, so that a copy that is cut off lacks its prior.
    for (size_t topic = 0; topic < state->alpha.len; topic++)
        model_write_parameter(topic, "alpha", &state->alpha.items[topic], 1);
}

void import_mallet_state(const struct import_job *job)
{
    struct reader *reader = reader_open(job->input);
    struct state state = {0};
    read_header(&state, reader);
    for (struct record record; reader_next(reader, &record);)
        count_token(&state, &record);
    struct place file = {reader_name(reader), 0};
    if (!state.cells.len)
        fail_at(file, "the state has no tokens");
    if (state.types > state.words.count)
        note_at(file,
                "MALLET knew at least %" PRIu64 " words, but the state has only %u, so the "
                "probabilities differ a little from its own",
                state.types, state.words.count);
    write_model(&state);
    reader_close(reader);
    free(state.alpha.items);
    free(state.cells.items);
    strtab_release(&state.words);
    strtab_release(&state.keys);
}
