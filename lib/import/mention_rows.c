#include "import/mention_rows.h"

#include <ctype.h>

#include "import/rows.h"
#include "io/output.h"

static size_t bar_length(struct span text)
{
    return span_starts_with(text, SPAN(BROKEN_BAR)) ? strlen(BROKEN_BAR)
                                                    : span_starts_with(text, SPAN("|"));
}

// tmVar spells a variant in parts split by bars, as in p|SUB|V|600|E, and since its second version
// lists its properties after that, as in tmVar:p|SUB|V|600|E;VariantGroup:1.
bool starts_with_variant(struct span ids)
{
    // What it is a change in, as p for a protein; a bar; the kind of change; and a bar.
    struct span change = ids;
    while (change.len && ids.len - change.len < 2 && change.data[0] >= 'a' && change.data[0] <= 'z')
        change = span_skip(change, 1);
    size_t bar = bar_length(change), len = 0;
    change = span_skip(change, bar);
    while (len < change.len && isalpha((uint8_t)change.data[len]))
        len++;
    if (bar && bar_length(span_skip(change, len)))
        return span_choice((struct span){change.data, len},
                           "SUB|DEL|INS|INDEL|DELINS|DUP|FS|Allele|AcidChange") >= 0;
    struct span property = {0};
    span_split(&ids, ':', &property);
    return ids.data &&
           span_choice(property, "tmVar|HGVS|RS#|CA#|VariantGroup|CorrespondingGene") >= 0;
}

// Takes a variant off the list. A comma is part of it unless another variant follows.
static void take_variant(struct span *rest, struct buf *gold)
{
    enum {
        LOOK_AHEAD = 24
    };
    if (gold->len)
        buf_add_char(gold, '|');
    for (bool has_broken_bar = false; rest->len; *rest = span_skip(*rest, 1)) {
        char byte = rest->data[0];
        struct span next = {rest->data + 1, MIN(rest->len - 1, LOOK_AHEAD)};
        has_broken_bar |= span_starts_with(*rest, SPAN(BROKEN_BAR));
        if (byte == '|' && has_broken_bar)
            return;
        if (byte == ',' && (starts_with_variant(next) || span_starts_with(next, SPAN("rs"))))
            return;
        buf_add(gold, byte == '|' ? SPAN(BROKEN_BAR) : (struct span){rest->data, 1});
    }
}

// BioRED joins ids by commas, and genes have semicolons. PubTator 3 has "-" or "None" for no id.
static void add_gold(struct buf *gold, struct span ids)
{
    for (struct span rest = span_trim(ids); rest.len; rest = span_skip(rest, rest.len > 0)) {
        struct span part = {rest.data, 0};
        while (part.len < rest.len && rest.data[part.len] != ',' && rest.data[part.len] != ';')
            part.len++;
        if (starts_with_variant(span_trim(part))) {
            rest = span_trim(rest);
            take_variant(&rest, gold);
            continue;
        }
        if (span_choice(span_trim(part), "-|None") < 0)
            ids_add(gold, part);
        rest = span_skip(rest, part.len);
    }
}

// In MedMentions a mention may have several, split by commas.
static bool has_wanted_type(struct span wanted, struct span types)
{
    for (struct span type; span_split(&types, ',', &type);)
        if (filter_passes(wanted, span_trim(type)))
            return true;
    return false;
}

void row_add_offsets(struct buf *out, uint64_t start, uint64_t end)
{
    buf_add_count(out, start);
    buf_add_char(out, '\t');
    buf_add_count(out, end);
    buf_add_char(out, '\t');
}

struct mention_rows mention_rows_start(const struct import_job *job)
{
    if (job->documents && job->types.len)
        fail_usage("--type picks mentions, so it does not go with --documents");
    row_write_header(job, job->documents ? "doc\ttext" : "doc\tstart\tend\ttype\tgold\ttext");
    return (struct mention_rows){.job = job};
}

void mention_rows_add_document(const struct mention_rows *rows, struct span doc, struct span text)
{
    if (!rows->job->documents)
        return;
    field_add_plain(output_buf(), doc, '\t');
    field_add_plain(output_buf(), text, '\n');
    output_rows_done();
}

void mention_rows_add(struct mention_rows *rows, const struct mention_row *mention)
{
    rows->mentions++;
    if (rows->job->documents || !has_wanted_type(rows->job->types, mention->type))
        return;
    rows->kept++;
    rows->gold.len = 0;
    add_gold(&rows->gold, mention->ids);
    struct buf *out = output_buf();
    field_add_plain(out, mention->doc, '\t');
    row_add_offsets(out, mention->start, mention->end);
    field_add_plain(out, mention->type, '\t');
    field_add_plain(out, buf_span(&rows->gold), '\t');
    field_add_plain(out, mention->text, '\n');
    output_rows_done();
}

void mention_rows_finish(struct mention_rows *rows)
{
    if (rows->job->types.len && rows->mentions && !rows->kept)
        note("none of the %ju mentions has the type that --type names", (uintmax_t)rows->mentions);
    buf_release(&rows->gold);
}
