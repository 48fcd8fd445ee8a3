// What was found is read into sets, and each gold mention is then looked up in them.
#include "link/coverage/span_score.h"

#include "io/output.h"
#include "link/coverage/id_concepts.h"
#include "link/coverage/precision.h"
#include "link/coverage/span_rows.h"
#include "link/mention/gold.h"
#include "link/terms/terminology_file.h"

// What is true of a span, or of a concept in a document. Being a bit, each counts once.
enum {
    IS_FOUND = 1,
    IS_GOLD = 2,
    IS_ANSWERED = 4,   // found with an id
    HAS_GOLD_ID = 8,   // gold with an id
    IS_LINKED = 16,    // found with one of its gold ids
    IS_ANNOTATED = 32, // gold with an id or with no match
};

// Numbers distinct keys, and keeps a value for each.
struct keyed {
    struct strtab keys;
    ARRAY(uint32_t) values;
};

struct span_scoring {
    struct id_concepts ids; // the terminology's, and then the others that were found
    struct strtab unfound_ids, documents;
    struct keyed spans, concepts; // the bits above, by (document, start, end) and (document, id)
    struct keyed listers;         // by (document, id): the found concept that lists the id
    struct strtab answers;        // (span, id), for each id and concept that a span was given
    struct gold gold;
    bool has_terminology, shares_document;
};

#define KEY(...) \
    ((struct span){(const char *)(uint64_t[]){__VA_ARGS__}, sizeof(uint64_t[]){__VA_ARGS__}})

// The pointer lasts until the next call.
static uint32_t *value_of(struct keyed *table, struct span key)
{
    uint32_t number = strtab_add(&table->keys, key);
    if (number == table->values.len)
        ARRAY_PUSH(table->values, 0);
    return &table->values.items[number];
}

static uint32_t found_id(struct span_scoring *scoring, struct span id, struct place at)
{
    uint32_t number =
        scoring->has_terminology ? id_set_find(&scoring->ids.set, id, at) : STRTAB_NONE;
    return number == STRTAB_NONE ? id_concepts_add(&scoring->ids, id) : number;
}

// `ids` are those of one concept.
static void add_answer(struct span_scoring *scoring, uint32_t document, uint32_t span,
                       struct span ids, struct place at)
{
    uint32_t owner = STRTAB_NONE;
    for (struct span id; span_next_word(&ids, '|', &id);) {
        uint32_t number = found_id(scoring, span_trim(id), at);
        if (owner == STRTAB_NONE) {
            owner = scoring->ids.of_id.items[number].concept;
            scoring->spans.values.items[span] |= IS_ANSWERED;
            *value_of(&scoring->concepts, KEY(document, owner)) |= IS_FOUND;
            strtab_add(&scoring->answers, KEY(span, owner));
        }
        *value_of(&scoring->listers, KEY(document, number)) = owner;
        strtab_add(&scoring->answers, KEY(span, number));
    }
}

static uint32_t add_span(struct span_scoring *scoring, uint32_t document,
                         const struct span_row *row, uint32_t bits)
{
    uint32_t *value = value_of(&scoring->spans, KEY(document, row->start, row->end));
    *value |= bits;
    return (uint32_t)(value - scoring->spans.values.items);
}

static void read_found(struct span_scoring *scoring, struct span_rows *rows)
{
    for (struct span_row row; span_rows_next(rows, &row);) {
        uint32_t document = strtab_add(&scoring->documents, row.document);
        uint32_t span = add_span(scoring, document, &row, IS_FOUND);
        if (rows->are_candidates) {
            add_answer(scoring, document, span, row.ids, row.at);
            continue;
        }
        gold_read(&scoring->gold, row.ids, scoring->has_terminology ? &scoring->ids.set : NULL,
                  row.at);
        for (uint32_t i = 0; i < scoring->gold.ids.count; i++)
            add_answer(scoring, document, span, strtab_key(&scoring->gold.ids, i), row.at);
    }
}

static bool has(const struct strtab *set, struct span key)
{
    return strtab_find(set, key) != STRTAB_NONE;
}

static void add_gold_id(struct span_scoring *scoring, uint32_t document, uint32_t span,
                        struct span id)
{
    uint32_t number = strtab_find(&scoring->ids.set.ids, id);
    if (number == STRTAB_NONE) {
        number = scoring->ids.set.ids.count + strtab_add(&scoring->unfound_ids, id);
        *value_of(&scoring->concepts, KEY(document, number)) |= IS_GOLD;
        return;
    }
    uint32_t owner = scoring->ids.of_id.items[number].concept;
    if (has(&scoring->answers, KEY(span, number)) || has(&scoring->answers, KEY(span, owner)))
        scoring->spans.values.items[span] |= IS_LINKED;
    // Several concepts may list an id. If its own was not found, another of those may have been.
    uint32_t lister = strtab_find(&scoring->listers.keys, KEY(document, number));
    if (lister != STRTAB_NONE && !(*value_of(&scoring->concepts, KEY(document, owner)) & IS_FOUND))
        owner = scoring->listers.values.items[lister];
    *value_of(&scoring->concepts, KEY(document, owner)) |= IS_GOLD;
}

static void read_gold(struct span_scoring *scoring, struct span_rows *rows)
{
    static const uint32_t bits_of_kind[] = {
        [GOLD_NO_MATCH] = IS_ANNOTATED, [GOLD_IDS] = IS_ANNOTATED | HAS_GOLD_ID};
    uint32_t found_documents = scoring->documents.count;
    struct gold *gold = &scoring->gold;
    for (struct span_row row; span_rows_next(rows, &row);) {
        uint32_t document = strtab_add(&scoring->documents, row.document);
        scoring->shares_document |= document < found_documents;
        gold_read(gold, row.ids, &scoring->ids.set, row.at);
        uint32_t span = add_span(scoring, document, &row, IS_GOLD | bits_of_kind[gold->kind]);
        for (uint32_t i = 0; i < gold->ids.count; i++)
            add_gold_id(scoring, document, span, strtab_key(&gold->ids, i));
    }
}

static struct precision_counts count_shared(const struct keyed *table)
{
    struct precision_counts counts = {0};
    for (size_t i = 0; i < table->values.len; i++) {
        bool found = table->values.items[i] & IS_FOUND, gold = table->values.items[i] & IS_GOLD;
        counts.right += found && gold;
        counts.found += found;
        counts.gold += gold;
    }
    return counts;
}

// An answer at a gold span whose id was not annotated is neither right nor wrong.
static struct precision_counts count_links(const struct keyed *spans)
{
    struct precision_counts counts = {0};
    for (size_t i = 0; i < spans->values.len; i++) {
        uint32_t bits = spans->values.items[i];
        counts.right += !!(bits & IS_LINKED);
        counts.found += bits & IS_ANSWERED && (bits & (IS_GOLD | IS_ANNOTATED)) != IS_GOLD;
        counts.gold += !!(bits & HAS_GOLD_ID);
    }
    return counts;
}

static void write_row(const char *level, struct precision_counts counts, bool known,
                      struct score_format format)
{
    struct buf *out = output_buf();
    buf_add_field(out, span_of(level), '\t');
    precision_add(out, known ? counts : (struct precision_counts){0}, format);
    buf_printf(out, "\t%ju\t%ju\t%ju\n", (uintmax_t)counts.right, (uintmax_t)counts.found,
               (uintmax_t)counts.gold);
}

static void write_scores(const struct span_scoring *scoring, const struct span_rows *gold,
                         const struct span_rows *found, struct score_format format)
{
    struct precision_counts spans = count_shared(&scoring->spans),
                            links = count_links(&scoring->spans);
    bool have_ids = links.gold && found->have_ids;
    write_row("spans", spans, true, format);
    write_row("links", links, have_ids, format);
    write_row("concepts", count_shared(&scoring->concepts), have_ids, format);
    if (!have_ids)
        note("links and concepts are NA, since %s has no ids",
             reader_name((links.gold ? found : gold)->reader));
    if (!spans.found || (have_ids && !links.found))
        note("precision is NA where nothing was found");
    if (spans.found && !scoring->shares_document)
        note("no document is in both files; the first field names it");
}

static void keyed_release(struct keyed *table)
{
    strtab_release(&table->keys);
    free(table->values.items);
}

static void release(struct span_scoring *scoring)
{
    id_concepts_release(&scoring->ids);
    strtab_release(&scoring->unfound_ids);
    strtab_release(&scoring->documents);
    keyed_release(&scoring->spans);
    keyed_release(&scoring->concepts);
    keyed_release(&scoring->listers);
    strtab_release(&scoring->answers);
    gold_release(&scoring->gold);
}

void span_score(const struct span_score_options *options, struct score_format format,
                size_t threads)
{
    struct span_scoring scoring = {.has_terminology = options->terminology.path};
    if (scoring.has_terminology) {
        struct terminology terms;
        terminology_open(&terms, options->terminology, NULL, threads);
        id_concepts_build(&scoring.ids, &terms);
        terminology_release(&terms);
    }
    struct span_rows gold, found;
    span_rows_open(&gold, options->gold, options->gold_field);
    const struct record *first = reader_first(gold.reader);
    if (!first)
        fail_at((struct place){reader_name(gold.reader), 0}, "there are no gold mentions");
    if (gold.are_candidates)
        fail_at(first->at, "these are candidates; the gold mentions come first");
    span_rows_open(&found, options->found, NULL);
    read_found(&scoring, &found);
    read_gold(&scoring, &gold);
    if (!options->no_header)
        buf_add(output_buf(), SPAN("level\tprecision\trecall\tf1\tright\tfound\tgold\n"));
    write_scores(&scoring, &gold, &found, format);
    span_rows_close(&gold);
    span_rows_close(&found);
    release(&scoring);
}
