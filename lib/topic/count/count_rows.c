#include "topic/count/count_rows.h"

#include "base/number.h"
#include "run/map.h"

// A worker writes each row that is no follower as this, then its line, then its followers. Each of
// those is a `struct follower`, then its word if that has no number.
struct led_rows {
    struct record record;
    size_t followers;
};

// The window and the first word, each with its tab; empty if no row can follow this one.
static struct span lead_of(const struct record *record)
{
    struct span word = record->fields == 4 ? record_field(record, 1) : SPAN("");
    return word.len ? span_between(record->line.data, span_end(word) + 1) : word;
}

static bool parse_follower(const struct record *record, struct span lead, struct follower *follower)
{
    if (!lead.len || record->fields != 4 || record->labels.len <= lead.len + 1 ||
        !span_starts_with(record->labels, lead))
        return false;
    follower->word = span_between(record->line.data + lead.len, record->text.data - 1);
    return parse_count(record->text, &follower->count);
}

static void parse_batch(void *context, void *scratch, struct batch *batch)
{
    (void)scratch;
    struct count_row_sink *sink = context;
    struct buf *out = &batch->out;
    struct led_rows stretch = {0};
    struct span lead = {0};
    const struct strtab *known = NULL;
    size_t start = 0;
    for (struct record record; chunk_next(&batch->chunk, &record);) {
        struct follower follower;
        if (record.at.line == stretch.record.at.line + stretch.followers + 1 &&
            parse_follower(&record, lead, &follower)) {
            follower.number = known ? strtab_find(known, follower.word) : STRTAB_NONE;
            follower.word.len *= follower.number == STRTAB_NONE;
            buf_add_bytes(out, &follower, sizeof follower);
            buf_add(out, follower.word);
            stretch.followers++;
            memcpy(out->data + start + offsetof(struct led_rows, followers), &stretch.followers,
                   sizeof stretch.followers);
            continue;
        }
        batch_answered(batch);
        start = out->len;
        stretch = (struct led_rows){record, 0};
        buf_add_bytes(out, &stretch, sizeof stretch);
        buf_add(out, record.line);
        lead = lead_of(&record);
        known = span_equal(record_field(&record, 0), sink->window) ? sink->known : NULL;
    }
}

static void hand_on(void *context, struct span parsed)
{
    const struct count_row_sink *sink = context;
    for (const char *at = parsed.data; at < span_end(parsed);) {
        struct led_rows stretch;
        memcpy(&stretch, at, sizeof stretch);
        struct record *record = &stretch.record;
        record->line.data = record->labels.data = at + sizeof stretch;
        record->text.data = span_end(record->labels);
        at = span_end(record->line);
        sink->row(sink->context, record);
        for (size_t i = 0; i < stretch.followers; i++) {
            struct follower follower;
            memcpy(&follower, at, sizeof follower);
            follower.word.data = at + sizeof follower;
            at = span_end(follower.word);
            record->at.line++;
            sink->follower(sink->context, follower, record->at);
        }
    }
}

void count_rows_read(struct reader *reader, struct count_row_sink *sink, size_t threads)
{
    map_run(&(struct map_job){.context = sink, .each_batch = parse_batch, .consume = hand_on},
            reader, threads);
}
