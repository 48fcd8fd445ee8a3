#include "input/column_plan.h"

#include "base/number.h"
#include "input/column_names.h"

#define NO_COLUMN SIZE_MAX

enum {
    TIERS_MOST = 6,
    LIST_BYTES_MOST = 600
};

// The names that a column may have, in tiers: the first tier that the header has a name of counts.
struct role {
    const char *doubt; // the message when two columns have names of that tier
    const char *tiers[TIERS_MOST];
};

#define TEXT_DOUBT "it is unclear which column is the text; name it with --text, or pick columns"
static const struct role text_roles[] = {
    [STREAM_TERMINOLOGY] = {"it is unclear which column is the name; pick the ids and the name",
                            {"name|diseasename", "str|term", "_name", "label|_label"}},
    [STREAM_DOCUMENTS] = {TEXT_DOUBT,
                          {"text|body|content|contents|abstract", "_text", "words|tokens|sentence",
                           "description"}},
    [STREAM_TOPICS] = {TEXT_DOUBT,
                       {"words|top_words|top words|terms|keywords|representation", "tokens|text"}},
    [STREAM_MENTIONS] = {TEXT_DOUBT, {"mention", "surface", "text", "_text", "entity"}},
};
static const struct role gold_role = {
    "it is unclear which column has the gold ids; name it with --gold, or pick columns",
    {"gold|gold_id|gold_ids", "cui|concept_id|diseaseid", "concept|code"}};
static const struct role ids_role = {
    "it is unclear which column has the ids; pick the ids and the name",
    {"id|ids|cui|concept_id|diseaseid", "code|concept|key", "_id"}};

struct header {
    const struct record *row;
    size_t width;
    struct span *names; // a column that has been picked loses its name
};

void fail_with_columns(const struct record *row, const char *cause)
{
    struct buf list = {0};
    for (struct span rest = row->line, cell;
         list.len < LIST_BYTES_MOST && span_split(&rest, '\t', &cell);)
        buf_printf(&list, " %s", quoted(column_name(cell)).text);
    fail_at(row->at, "%s. This row has %zu:%s", cause, row->fields, list.data);
}

static _Noreturn void fail_doubt(const struct header *header, const struct role *role)
{
    struct buf cause = {0};
    buf_printf(&cause, "%s with to-tsv csv --columns", role->doubt);
    fail_with_columns(header->row, cause.data);
}

size_t column_position(const struct record *row, bool is_header, const char *option,
                       const char *field)
{
    uint64_t number;
    if (parse_count(span_of(field), &number)) {
        if (number < 1 || number > row->fields)
            fail_at(row->at, "%s %s: the fields are numbered 1 to %zu", option, field, row->fields);
        return number - 1;
    }
    if (!is_header)
        fail_usage("%s takes a field's number, or its name in a header; with other names than the "
                   "usual ones, give -H",
                   option);
    size_t position = 0;
    for (struct span rest = row->line, cell; span_split(&rest, '\t', &cell); position++)
        if (span_equal_nocase(column_name(cell), span_of(field)))
            return position;
    struct buf cause = {0};
    buf_printf(&cause, "%s: the header has no field %s", option, quoted(span_of(field)).text);
    fail_with_columns(row, cause.data);
}

static size_t take(struct header *header, size_t column)
{
    if (column != NO_COLUMN)
        header->names[column] = SPAN("");
    return column;
}

// The column that has the role. `usual`, if it has one of the names, settles a doubt.
static size_t pick(struct header *header, const struct role *role, size_t usual)
{
    for (size_t tier = 0; tier < TIERS_MOST && role->tiers[tier]; tier++) {
        size_t found = NO_COLUMN, count = 0;
        for (size_t i = 0; i < header->width; i++)
            if (name_is_among(header->names[i], role->tiers[tier])) {
                found = found == usual && count ? usual : i;
                count++;
            }
        if (count > 1 && found != usual)
            fail_doubt(header, role);
        if (count)
            return take(header, found);
    }
    return NO_COLUMN;
}

static size_t find_name(const struct header *header, const char *names)
{
    for (size_t i = 0; i < header->width; i++)
        if (name_is_among(header->names[i], names))
            return i;
    return NO_COLUMN;
}

// A name such as "title" picks the text only if no other column might be it.
static size_t pick_text(struct header *header, const struct stream *stream)
{
    const struct role *role = &text_roles[stream->kind];
    size_t last = header->width - 1, count = 0;
    struct span last_name = header->names[last];
    size_t found = pick(header, role, name_is_among(last_name, "text") ? last : NO_COLUMN);
    if (found != NO_COLUMN)
        return found;
    for (size_t i = 0; i <= last; i++)
        if (is_text_name(header->names[i])) {
            found = i;
            count++;
        }
    bool last_may_be_text = last_name.len && !is_label_name(last_name);
    // Where no name is a text's and the last is a label's, "document" is no label.
    if (!count && !stream->header && stream->kind == STREAM_DOCUMENTS && is_label_name(last_name)) {
        found = find_name(header, "document");
        if (found == NO_COLUMN && last > 1)
            fail_doubt(header, role);
        return take(header, found);
    }
    if (!count || (stream->header && last_may_be_text))
        return NO_COLUMN;
    if (count > 1 || (found != last && last_may_be_text))
        fail_doubt(header, role);
    return take(header, found);
}

static void add_column(struct column_plan *plan, size_t column)
{
    if (column != NO_COLUMN)
        ARRAY_PUSH(plan->order, column);
}

// Other columns, such as a definition, are left out.
static void plan_terminology(struct column_plan *plan, const struct stream *stream,
                             struct header *header)
{
    ARRAY(size_t) synonyms = {0};
    for (size_t i = 0; i < header->width; i++)
        if (is_synonyms_name(header->names[i]))
            ARRAY_PUSH(synonyms, take(header, i));
    size_t ids = pick(header, &ids_role, NO_COLUMN), name = pick_text(header, stream);
    size_t others = 0, other = NO_COLUMN;
    for (size_t i = 0; i < header->width; i++)
        if (header->names[i].len && !is_text_name(header->names[i])) {
            other = i;
            others++;
        }
    // With two columns, the one that no name has picked takes the role that is left.
    if (name == NO_COLUMN && !synonyms.len) {
        if (others + (ids != NO_COLUMN) > 2 || !others)
            fail_doubt(header, &text_roles[STREAM_TERMINOLOGY]);
        name = other;
        ids = ids == NO_COLUMN && others == 2 ? 0 : ids;
    } else if (ids == NO_COLUMN && others) {
        if (others > 1)
            fail_doubt(header, &ids_role);
        ids = other;
    }
    add_column(plan, ids);
    add_column(plan, name);
    for (size_t i = 0; i < synonyms.len; i++)
        add_column(plan, synonyms.items[i]);
    plan->has_ids = ids != NO_COLUMN;
    plan->has_name = name != NO_COLUMN;
    plan->has_synonyms = synonyms.len;
    free(synonyms.items);
}

static void plan_labels(struct column_plan *plan, const struct stream *stream,
                        struct header *header, bool is_header)
{
    const struct record *row = header->row;
    bool is_bertopic = stream->kind == STREAM_TOPICS && find_name(header, "count") != NO_COLUMN &&
                       find_name(header, "representation") != NO_COLUMN;
    // pandas writes its row numbers before the real ids.
    size_t first = plan->width > 2 && !header->names[0].len &&
                   name_is_among(header->names[1], "id|doc|doc_id|docid|pmid|topic|model");
    size_t gold = NO_COLUMN, text;
    if (stream->gold_field)
        gold = take(header, column_position(row, is_header, "--gold", stream->gold_field));
    if (stream->text_field)
        text = take(header, column_position(row, is_header, "--text", stream->text_field));
    else
        text = pick_text(header, stream);
    plan->text_is_picked = text != NO_COLUMN;
    if (text == NO_COLUMN)
        text = take(header, plan->width - 1);
    if (gold == text)
        fail_at(row->at, "--gold names the field of the text; name the text's own field too");
    if (stream->kind == STREAM_MENTIONS && gold == NO_COLUMN)
        gold = pick(header, &gold_role, plan->width - 1 - (text == plan->width - 1));
    plan->has_outliers = is_bertopic && find_name(header, "topic") != NO_COLUMN;
    for (size_t i = first; i < plan->width; i++)
        if (plan->has_outliers ? i == find_name(header, "topic") : i != text && i != gold)
            add_column(plan, i);
    add_column(plan, gold);
    add_column(plan, text);
}

void column_plan_make(struct column_plan *plan, const struct stream *stream,
                      const struct record *row, bool is_header)
{
    struct header header = {row, is_header ? 1 : row->fields, NEW_ARRAY(struct span, row->fields)};
    struct span rest = row->line, cell;
    for (size_t i = 0; span_split(&rest, '\t', &cell); i++) {
        header.names[i] = is_header ? column_name(cell) : SPAN("");
        header.width = header.names[i].len ? i + 1 : header.width;
    }
    plan->width = header.width;
    if (stream->kind == STREAM_TERMINOLOGY && is_header)
        plan_terminology(plan, stream, &header);
    else if (stream->kind > STREAM_TERMINOLOGY && !stream->in_order)
        plan_labels(plan, stream, &header, is_header);
    else
        for (size_t i = 0; i < plan->width; i++)
            add_column(plan, i);
    free(header.names);
}
