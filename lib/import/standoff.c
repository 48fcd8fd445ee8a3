#include "import/standoff.h"

#include <ctype.h>

#include "base/unicode.h"

enum {
    GAP_MOST = 64, // spaces kept between passages; a longer gap is text that was left out
    BYTE_ORDER_MARK = 0xfeff
};

// What a file's offsets may count, the likeliest first.
enum counting {
    CODE_POINTS,
    TEXT_MODE, // the same, but not a byte order mark or the CR of CRLF, which are then dropped
    BYTES,
    UTF16_UNITS,
    COUNTINGS
};

// A place in the joined text in three measures. From one anchor up to the next character that has
// its own, all three grow alike, so ASCII needs no anchors.
struct standoff_anchor {
    uint64_t offset, byte, point;
};

struct standoff_string standoff_keep(struct standoff *document, struct span text)
{
    buf_add(&document->strings, text);
    return standoff_since(document, document->strings.len - text.len);
}

void standoff_locate(struct standoff_mention *mention, uint64_t start, uint64_t end)
{
    mention->has_gaps = mention->end > 0;
    mention->start = mention->has_gaps ? MIN(mention->start, start) : start;
    mention->end = MAX(mention->end, end);
}

static void advance(struct standoff_anchor *now, size_t plain_bytes)
{
    now->offset += plain_bytes;
    now->byte += plain_bytes;
    now->point += plain_bytes;
}

static void join_passage(struct standoff *document, struct span text, enum counting counting,
                         struct standoff_anchor *now)
{
    for (const char *at = text.data, *end = span_end(text); at < end;) {
        const char *plain = at;
        while (at < end && (uint8_t)*at < 0x80 && *at != '\r')
            at++;
        buf_add(&document->joined, span_between(plain, at));
        advance(now, (size_t)(at - plain));
        if (at == end)
            return;
        const char *character = at;
        uint32_t point = utf8_next(&at);
        size_t bytes = (size_t)(at - character);
        if (counting == TEXT_MODE &&
            (point == BYTE_ORDER_MARK || (point == '\r' && at < end && *at == '\n')))
            continue;
        buf_add_bytes(&document->joined, character, bytes);
        now->offset += counting == BYTES ? bytes : counting == UTF16_UNITS && bytes == 4 ? 2 : 1;
        now->byte += bytes;
        now->point++;
        ARRAY_PUSH(document->anchors, *now);
    }
}

// Spaces fill the gaps between passages, so that offsets in code points stay as the file has them.
static void join_passages(struct standoff *document, enum counting counting)
{
    struct standoff_anchor now = {0};
    document->joined.len = document->anchors.len = 0;
    ARRAY_PUSH(document->anchors, now);
    uint64_t file_end = 0; // of the passage before
    for (size_t i = 0; i < document->passages.len; i++) {
        struct standoff_passage *passage = &document->passages.items[i];
        size_t gap = passage->offset > file_end ? MIN(passage->offset - file_end, GAP_MOST) : i > 0;
        memset(buf_reserve(&document->joined, gap), ' ', gap);
        document->joined.len += gap;
        advance(&now, gap);
        passage->laid_at = now.offset;
        join_passage(document, standoff_span(document, passage->text), counting, &now);
        file_end = passage->offset + (now.offset - passage->laid_at);
    }
}

// The place of an offset that the file gives for a mention; false if no character starts there.
static bool find_offset(const struct standoff *document, const struct standoff_mention *mention,
                        uint64_t offset, bool is_end, struct standoff_anchor *place)
{
    // The last passage that starts by there.
    const struct standoff_passage *passages = document->passages.items;
    size_t low = mention->first_passage;
    size_t high = mention->passage_count ? low + mention->passage_count : document->passages.len;
    if (low >= high || offset < passages[low].offset)
        return false;
    for (size_t middle; (middle = low + (high - low) / 2) > low;)
        *(passages[middle].offset + is_end <= offset ? &low : &high) = middle;
    if (offset - passages[low].offset > document->joined.len)
        return false;
    offset += passages[low].laid_at - passages[low].offset;

    // And the last anchor.
    const struct standoff_anchor *anchors = document->anchors.items;
    low = 0, high = document->anchors.len;
    for (size_t middle; (middle = low + (high - low) / 2) > low;)
        *(anchors[middle].offset <= offset ? &low : &high) = middle;
    *place = anchors[low];
    advance(place, offset - place->offset);
    return place->byte == document->joined.len ||
           (place->byte < document->joined.len &&
            !is_utf8_tail(document->joined.data[place->byte]));
}

// Exports often change white space and quotes within an annotation's text, so those may differ.
static bool is_same_text(struct span found, struct span given)
{
    for (size_t at = 0, other = 0;; at++, other++) {
        while (at < found.len && (uint8_t)found.data[at] < 0x80 && !isalnum(found.data[at]))
            at++;
        while (other < given.len && (uint8_t)given.data[other] < 0x80 &&
               !isalnum(given.data[other]))
            other++;
        if (at == found.len || other == given.len)
            return at == found.len && other == given.len;
        if (found.data[at] != given.data[other])
            return false;
    }
}

// How well a mention fits its offsets.
enum fit {
    MISFIT,
    LOOSE_FIT,
    EXACT_FIT
};

static enum fit place_mention(const struct standoff *document, struct standoff_mention *mention)
{
    struct standoff_anchor from, to;
    if (!find_offset(document, mention, mention->start, false, &from) ||
        !find_offset(document, mention, mention->end, true, &to) || to.byte <= from.byte)
        return MISFIT;
    mention->from = from.byte, mention->to = to.byte;
    mention->first_point = from.point, mention->end_point = to.point;
    struct span found = {document->joined.data + from.byte, to.byte - from.byte};
    struct span given = standoff_span(document, mention->text);
    if (!given.len || span_equal(found, given))
        return EXACT_FIT;
    if (!mention->has_gaps)
        return is_same_text(found, given) ? LOOSE_FIT : MISFIT;
    // Of one with gaps, only the two ends are known to be the text's.
    bool ends_fit = found.data[0] == given.data[0] && span_end(found)[-1] == span_end(given)[-1];
    return ends_fit ? EXACT_FIT : LOOSE_FIT;
}

struct trial {
    enum counting counting;
    size_t misfits, loose_fits;
    const struct standoff_mention *first_misfit;
};

static struct trial try_counting(struct standoff *document, enum counting counting)
{
    struct trial trial = {.counting = counting};
    join_passages(document, counting);
    for (size_t i = 0; i < document->mentions.len; i++) {
        enum fit fit = place_mention(document, &document->mentions.items[i]);
        trial.loose_fits += fit == LOOSE_FIT;
        if (fit == MISFIT && !trial.misfits++)
            trial.first_misfit = &document->mentions.items[i];
    }
    return trial;
}

// Places the mentions by the counting under which they fit best.
static void place_mentions(struct standoff *document)
{
    struct trial best = try_counting(document, CODE_POINTS);
    if (!best.misfits && !best.loose_fits)
        return;
    for (enum counting counting = CODE_POINTS + 1; counting < COUNTINGS; counting++) {
        struct trial trial = try_counting(document, counting);
        if (trial.misfits != best.misfits ? trial.misfits < best.misfits
                                          : trial.loose_fits < best.loose_fits)
            best = trial;
    }
    const struct standoff_mention *misfit = try_counting(document, best.counting).first_misfit;
    if (misfit && !document->joined.len)
        fail_at(misfit->at, "document %s has annotations, but no text in a passage or .txt file",
                quoted(standoff_span(document, document->id)).text);
    if (misfit)
        fail_at(misfit->at,
                "%s is not at offsets %ju to %ju of document %s, in characters or in bytes; "
                "was the text changed after it was annotated?",
                quoted(standoff_span(document, misfit->text)).text, (uintmax_t)misfit->start,
                (uintmax_t)misfit->end, quoted(standoff_span(document, document->id)).text);
}

void standoff_write(struct standoff *document, struct mention_rows *rows)
{
    place_mentions(document);
    struct span id = span_trim(standoff_span(document, document->id));
    // White space at the end goes, unless it is part of a mention.
    struct span text = buf_span(&document->joined);
    size_t marked = 0;
    for (size_t i = 0; i < document->mentions.len; i++) {
        const struct standoff_mention *mention = &document->mentions.items[i];
        struct mention_row row = {
            .doc = id,
            .start = mention->first_point,
            .end = mention->end_point,
            .type = span_trim(standoff_span(document, mention->type)),
            .ids = standoff_span(document, mention->ids),
            .text = {text.data + mention->from, mention->to - mention->from},
        };
        if (mention->has_gaps && mention->text.len)
            row.text = standoff_span(document, mention->text);
        mention_rows_add(rows, &row);
        marked = MAX(marked, mention->to);
    }
    while (text.len > marked && is_ascii_space(text.data[text.len - 1]))
        text.len--;
    mention_rows_add_document(rows, id, text);
    document->strings.len = document->passages.len = document->mentions.len = 0;
    document->id = (struct standoff_string){0};
}

void standoff_release(struct standoff *document)
{
    buf_release(&document->strings);
    buf_release(&document->joined);
    free(document->passages.items);
    free(document->mentions.items);
    free(document->anchors.items);
}
