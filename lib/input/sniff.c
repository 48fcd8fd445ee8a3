#include "input/sniff.h"

#include "base/number.h"
#include "base/words.h"
#include "input/column_names.h"
#include "io/npy.h"
#include "io/packed.h"

enum {
    NAME_WORDS_MOST = 4, // in the name of a column, such as "top words by weight"
    VECTOR_NUMBERS_LEAST = 3
};

void sniff_source(struct source *source)
{
    struct place at = {source_name(source), 0};
    if (source_is_utf16(source))
        fail_at(at, "this is UTF-16; convert it with iconv -f UTF-16 -t UTF-8");
    if (source_starts_with(source, PACKED_MAGIC))
        fail_at(at, "this is a packed index, which goes after -d; are the arguments swapped?");
    if (source_starts_with(source, NPY_MAGIC))
        fail_at(at, "this is a NumPy file, not text; to-tsv npy makes a model of one");
}

void sniff_line_ends(struct place at, struct span line)
{
    if (span_find(span_trim(line), '\r'))
        fail_at(at, "the lines end in a carriage return alone; convert them with tr '\\r' '\\n'");
}

// After "id", the only other column is the text, whatever its name.
static bool is_id_and_one_name(struct span row)
{
    struct span last = column_name(span_cut_last(&row, '\t'));
    return last.len && !span_find(last, ' ') && !span_find(row, '\t') &&
           is_id_name(column_name(row));
}

// As "Topic, Top 10 Words" and "Topic_Num, Topic_Keywords".
static bool is_topic_and_words(struct span row)
{
    struct span last = column_name(span_cut_last(&row, '\t')), first = column_name(row);
    struct span ending = span_cut_last(&last, span_find(last, ' ') ? ' ' : '_');
    struct span start = {first.data, MIN(first.len, strlen("topic"))};
    return span_equal_nocase(start, SPAN("topic")) && !span_find(row, '\t') &&
           span_without_last_digits(first).len == first.len &&
           span_choice(ending, "words|keywords|terms") >= 0;
}

// No document is the one word "text", nor two cells that name labels, so beside those any short
// name will do.
static bool heads_documents(struct span row, char separator)
{
    size_t cells = 0, labels = 0;
    bool has_text = false;
    for (struct span name; span_split(&row, separator, &name); cells++) {
        name = column_name(name);
        struct span start = name;
        span_cut_last(&start, ' ');
        if (span_find(start, ' ') || (!cells && span_without_last_digits(name).len < name.len))
            return false;
        labels += !start.len && is_label_name(name);
        has_text |= !start.len && name_is_among(name, "text|_text|content");
    }
    return cells > 1 && (has_text || (labels > 1 && separator == '\t'));
}

bool sniff_is_header(enum stream_kind kind, struct span row, char separator)
{
    if (kind == STREAM_TOPICS && (names_are_numbered(row, separator) || is_topic_and_words(row)))
        return true;
    if (is_id_and_one_name(row) || (kind == STREAM_DOCUMENTS && heads_documents(row, separator)))
        return true;
    size_t names = 0, usual = 0;
    bool label_first = false, has_text = false, has_id = false;
    for (struct span name; span_split(&row, separator, &name); names += name.len || !names) {
        name = column_name(name);
        // pandas leaves its column of row numbers unnamed.
        bool label = is_label_name(name) || (!names && !name.len), text = is_text_name(name);
        usual += label || text;
        label_first |= label && !names;
        has_text |= text && (names || !label);
        has_id |= span_without_last_digits(name).len < name.len;
    }
    // A topic's words may happen to hold two such names, but a row of cells starts with its label.
    bool is_mostly_usual = 2 * usual >= names;
    if (kind == STREAM_TOPICS &&
        !(separator == '\t' ? label_first || is_mostly_usual : label_first && is_mostly_usual))
        return false;
    return names > 1 && has_text && (label_first || (usual > 1 && !has_id));
}

bool sniff_is_record(struct span row, struct span text)
{
    struct span label = row, word;
    size_t words = 0;
    while (words <= NAME_WORDS_MOST && take_word(&text, &word))
        words++;
    span_split(&row, '\t', &label);
    label = column_name(label);
    bool has_id = span_without_last_digits(label).len < label.len;
    return words > (!row.data || has_id ? 1 : NAME_WORDS_MOST);
}

bool sniff_is_title(struct span row)
{
    struct span first;
    span_split(&row, '\t', &first);
    return !span_trim(row).len;
}

bool sniff_is_row_name(struct span header_line, struct span row_line, struct span last)
{
    double number;
    last = span_trim(last);
    return span_starts_with(header_line, SPAN("\"")) && span_starts_with(row_line, SPAN("\"")) &&
           (span_ends_with(row_line, SPAN("\""))
                ? last.len
                : parse_real(last, &number) || span_choice(last, "NA|TRUE|FALSE") >= 0);
}

bool sniff_is_csv_header(enum stream_kind kind, struct span line)
{
    for (const char *separator = ",;"; *separator; separator++)
        if (!memmem(line.data, line.len, (char[]){*separator, ' '}, 2) &&
            sniff_is_header(kind, line, *separator))
            return true;
    return false;
}

// Two counts, as word2vec starts, or a word and then nothing but numbers, some with a fraction.
static bool is_word_vectors(struct span line)
{
    struct span first, word;
    uint64_t count;
    double number;
    size_t numbers = 0;
    take_word(&line, &first);
    bool has_fraction = span_find(line, '.');
    if (parse_count(first, &count) && parse_count(span_trim(line), &count))
        return true;
    for (; take_word(&line, &word); numbers++)
        if (!parse_real(word, &number))
            return false;
    return has_fraction && numbers >= VECTOR_NUMBERS_LEAST;
}

static const char *outside_format(enum stream_kind kind, const struct record *record)
{
    static const struct {
        const char *start, *format;
    } signatures[] = {
        {"{\"", "JSON; convert it with to-tsv jsonl, or BERTopic's with to-tsv bertopic"},
        {"[{\"", "a JSON array; convert it with jq -c '.[]' and to-tsv jsonl"},
        {"<?xml", "XML; to-tsv converts bioc and wiki-abstracts"},
        {"<feed>", "XML; convert it with to-tsv wiki-abstracts"},
        {"format-version:", "an ontology; convert it with to-tsv obo"},
        {"# The Comparative Toxicogenomics", "a CTD vocabulary; convert it with to-tsv ctd"},
        {"# Fields:", "a CTD vocabulary; convert it with to-tsv ctd"},
        {"# DiseaseName", "a CTD vocabulary; convert it with to-tsv ctd"},
        {"#doc source pos", "a MALLET state; convert it with to-tsv mallet-state"},
    };
    struct span line = span_trim(record->line), rest = span_skip(line, span_leading_digits(line));
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (span_starts_with(span_is(line, "{") ? SPAN("{\"") : line, span_of(signatures[i].start)))
            return signatures[i].format;
    if (rest.len < line.len && span_starts_with(rest, SPAN("|t|")))
        return "a PubTator file; convert it with to-tsv pubtator";
    if (kind == STREAM_TOPICS && memmem(line.data, line.len, "*\"", 2))
        return "what gensim prints; convert it with to-tsv gensim-topics";
    if (record->fields > 1)
        return NULL;
    if (kind == STREAM_TERMINOLOGY && line.len > 2 && memmem(line.data + 1, line.len - 1, "||", 2))
        return span_ends_with(line, SPAN("|"))
                   ? "UMLS's MRCONSO; convert it with to-tsv mrconso"
                   : "a BioSyn dictionary; convert it with to-tsv biosyn";
    if (kind == STREAM_TERMINOLOGY && is_word_vectors(line))
        return "word vectors, which go after -v";
    if (kind != STREAM_TOPICS && sniff_is_csv_header(kind, line))
        return "CSV; name the file *.csv, or convert it with to-tsv csv --columns A,B";
    return NULL;
}

static const char *other_stream(enum stream_kind kind, const struct record *record)
{
    struct span first = record_field(record, 0), second = record_field(record, 1), tail[4];
    uint64_t count;
    double score;
    if (record->fields == 4 &&
        (span_is(first, "doc") || span_starts_with(first, SPAN("gensim:"))) &&
        !record_field(record, 2).len && parse_count(record->text, &count))
        return "counts; are the arguments swapped?";
    if (span_is(first, "lexpipe-index"))
        return "an index, which goes after -d";
    struct span value = record->text, parameter;
    if (record->fields == 3 && !second.len && take_word(&value, &parameter) &&
        span_choice(parameter, "alpha|default|mean") >= 0 && parse_real(span_trim(value), &score))
        return "a model, which goes after -m; top-words makes topics of one";
    if (record->fields < 5 || kind == STREAM_DOCUMENTS || kind == STREAM_TOPICS)
        return NULL;
    record_tail(record, 4, tail);
    bool is_ranked = span_is(tail[0], "1") && parse_real(tail[1], &score) && score <= 1;
    bool is_unanswered = span_is(tail[0], "0") && !tail[1].len && !tail[2].len && !tail[3].len;
    return is_ranked || is_unanswered ? "candidates; are the arguments swapped?" : NULL;
}

void sniff_weighted_words(const struct record *first)
{
    static const char *const roles[] = {"topic", "word|term", "weight|beta|prob|probability|score"};
    struct buf columns = {0};
    size_t found = 0;
    for (size_t i = 0; i == found && i < COUNT_OF(roles); i++)
        for (struct span rest = first->line, cell; i == found && span_split(&rest, '\t', &cell);)
            if (span_choice(column_name(cell), roles[i]) >= 0)
                buf_add_field(&columns, column_name(cell), ++found < COUNT_OF(roles) ? ',' : '\0');
    if (found == COUNT_OF(roles))
        fail_at(first->at,
                "each row has one word and its weight, as in a model; make topics of it with "
                "to-tsv csv --columns %s | top-words",
                columns.data);
    buf_release(&columns);
}

void sniff_format(enum stream_kind kind, const struct record *first)
{
    const char *found = outside_format(kind, first);
    if (!found && kind != STREAM_TABLE)
        found = other_stream(kind, first);
    if (found)
        fail_at(first->at, "this looks like %s%s", found,
                kind >= STREAM_TERMINOLOGY ? " (if it is text, give --as-text)" : "");
}
