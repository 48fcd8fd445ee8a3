#include "io/sniff.h"

#include <math.h>

#include "base/number.h"
#include "io/packed.h"
#include "io/sniff_header.h"

void sniff_source(struct source *source)
{
    struct place at = {source_name(source), 0};
    if (source_starts_with(source, SPAN("\xff\xfe")) ||
        source_starts_with(source, SPAN("\xfe\xff")))
        fail_at(at, "this is UTF-16; convert it with iconv -f UTF-16 -t UTF-8");
    if (source_starts_with(source, PACKED_MAGIC))
        fail_at(at, "this is a packed index, which goes after -d; are the arguments swapped?");
    if (source_starts_with(source, SPAN("\x93NUMPY")))
        fail_at(at, "this is a NumPy file, not text; to-tsv npy makes a model of one");
}

void sniff_line_ends(struct place at, struct span line)
{
    if (span_find(span_trim(line), '\r'))
        fail_at(at, "the lines end in a carriage return alone; convert them with tr '\\r' '\\n'");
}

static bool named_csv(const char *file)
{
    struct span name = span_of(file), extension = span_cut_last(&name, '.');
    if (span_is(extension, "gz"))
        extension = span_cut_last(&name, '.');
    return name.len && span_equal_nocase(extension, SPAN("csv"));
}

static bool is_csv(const struct stream *stream, const struct record *record)
{
    struct span line = record->line;
    if (record->fields > 1 || (!span_find(line, ',') && !span_find(line, ';')))
        return false;
    // A topic may be typed with commas, so there a first label must give the table away.
    size_t digits = span_leading_digits(line);
    bool numbered_row =
        digits && digits + 1 < line.len && strchr(",;", line.data[digits]) &&
        (line.data[digits + 1] == '"' || (stream->kind == STREAM_TOPICS && line.data[0] == '0'));
    bool unnamed_index = line.len > 1 && line.data[0] == ',' && line.data[1] != ' ';
    return named_csv(record->at.file) || numbered_row || unnamed_index ||
           sniff_is_csv_header(stream, line, ',') || sniff_is_csv_header(stream, line, ';');
}

static bool is_counts(const struct record *record)
{
    uint64_t number;
    struct span window = record_field(record, 0);
    return record->fields == 4 && parse_count(record->text, &number) &&
           (!record_field(record, 1).len || !record_field(record, 2).len) &&
           (span_is(window, "doc") || span_starts_with(window, SPAN("gensim:")) ||
            parse_count(window, &number));
}

static bool is_model(const struct record *record)
{
    double weight;
    if (record->fields != 3)
        return false;
    if (!record_field(record, 1).len)
        return span_starts_with(record->text, SPAN("alpha ")) ||
               span_starts_with(record->text, SPAN("default ")) ||
               span_starts_with(record->text, SPAN("mean "));
    return parse_real(record->text, &weight) && isfinite(weight);
}

// One text may be a number by chance. Counts and models have one, or no word, in every line.
static bool texts_are_numbers(struct span lines)
{
    for (struct span line; span_split(&lines, '\n', &line);) {
        double number;
        if (!line_is_blank(line) && !parse_real(span_trim(span_cut_last(&line, '\t')), &number) &&
            span_cut_last(&line, '\t').len)
            return false;
    }
    return true;
}

static bool is_candidates(const struct record *record)
{
    struct span tail[4];
    double score;
    if (record->fields < 5)
        return false;
    record_tail(record, 4, tail);
    if (span_is(tail[0], "0"))
        return !tail[1].len && !tail[2].len && !tail[3].len;
    return span_is(tail[0], "1") && parse_real(tail[1], &score) && score <= 1;
}

static const char *outside_format(const struct stream *stream, const struct record *record)
{
    struct span line = span_trim(record->line);
    if (span_starts_with(line, SPAN("{\"")) || span_starts_with(line, SPAN("[{\"")) ||
        span_is(line, "{"))
        return "JSON; convert it with to-tsv jsonl or to-tsv bertopic";
    if (span_starts_with(line, SPAN("<?xml")) || span_is(line, "<feed>"))
        return "XML; to-tsv wiki-abstracts converts Wikipedia's abstracts";
    if (span_starts_with(line, SPAN("format-version:")))
        return "an ontology; convert it with to-tsv obo";
    if (span_starts_with(line, SPAN("# The Comparative Toxicogenomics")) ||
        span_starts_with(line, SPAN("# Fields:")) || span_starts_with(line, SPAN("# DiseaseName")))
        return "a CTD vocabulary; convert it with to-tsv ctd";
    if (span_starts_with(line, SPAN("#doc source pos")))
        return "a MALLET state; convert it with to-tsv mallet-state";
    if (stream->kind == STREAM_TOPICS && memmem(line.data, line.len, "*\"", 2))
        return "what gensim prints; convert it with to-tsv gensim-topics";
    const char *bar = span_find(line, '|');
    uint64_t pmid;
    if (bar && parse_count(span_between(line.data, bar), &pmid) &&
        span_starts_with(span_between(bar, span_end(line)), SPAN("|t|")))
        return "a PubTator file; convert it with to-tsv pubtator";
    if (stream->kind == STREAM_TERMINOLOGY && record->fields == 1 && line.len > 2 &&
        memmem(line.data + 1, line.len - 1, "||", 2))
        return span_ends_with(line, SPAN("|"))
                   ? "UMLS's MRCONSO; convert it with to-tsv mrconso"
                   : "a BioSyn dictionary; convert it with to-tsv biosyn";
    return is_csv(stream, record) ? "CSV, but a stream's fields are split by tabs; convert it with "
                                    "to-tsv csv --columns A,B"
                                  : NULL;
}

static const char *other_stream(const struct stream *stream, const struct record *record,
                                struct span early)
{
    if (stream->kind == STREAM_TABLE || stream->text_field)
        return NULL;
    if (is_counts(record) && texts_are_numbers(early))
        return "counts";
    if (span_starts_with(record->line, SPAN("lexpipe-index\t")))
        return stream->kind == STREAM_TERMINOLOGY ? NULL : "an index";
    if (stream->kind != STREAM_MENTIONS && is_model(record) && texts_are_numbers(early))
        return "a model (top-words makes topics of one)";
    if (stream->kind != STREAM_DOCUMENTS && stream->kind != STREAM_TOPICS && is_candidates(record))
        return "candidates";
    return NULL;
}

static bool has_two_spaces(struct span text)
{
    struct span first;
    span_split(&text, ' ', &first);
    return text.len && span_find(text, ' ');
}

void sniff_first_line(const struct stream *stream, const struct record *record, struct span early)
{
    static const char *const expected[] = {
        [STREAM_TERMINOLOGY] = "a terminology",
        [STREAM_DOCUMENTS] = "documents",
        [STREAM_TOPICS] = "topics",
        [STREAM_MENTIONS] = "mentions",
    };
    if (stream->kind != STREAM_TABLE && !span_find(early, '\n'))
        sniff_line_ends(record->at, record->labels);
    const char *found = outside_format(stream, record);
    if (found)
        fail_at(record->at, "this looks like %s", found);
    found = other_stream(stream, record, early);
    if (found && is_model(record) && has_two_spaces(record_field(record, 1)))
        fail_at(record->at, "the last field is a number, not the text; remove it with cut -f 1,2");
    if (found)
        fail_at(record->at, "this looks like %s, not %s; are the arguments swapped?", found,
                expected[stream->kind]);
    if (stream->kind != STREAM_TABLE)
        sniff_header(stream, record, early);
}
