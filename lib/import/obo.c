// An ontology in the OBO flat file format, 1.0 to 1.4: stanzas of "tag: value {modifiers} !
// comment".
#include "import/job.h"
#include "import/rows.h"
#include "import/text_file.h"
#include "io/output.h"

#define SCOPES "EXACT|BROAD|NARROW|RELATED"

struct obo {
    struct span scopes;
    struct place term; // line 0 outside a [Term]
    bool any_term, obsolete;
    struct buf id, alt_ids;
    struct buf name, synonyms; // each ends in a newline
    struct buf value;
};

// The offset of the first `byte` that no backslash escapes, or the length.
static size_t find_unescaped(struct span text, char byte)
{
    size_t at = 0;
    while (at < text.len && text.data[at] != byte)
        at += text.data[at] == '\\' ? 2 : 1;
    return MIN(at, text.len);
}

// Braces are common in chemical names, so modifiers are those that stand apart and hold a '='.
static struct span without_modifiers(struct span value)
{
    if (!span_ends_with(value, SPAN("}")))
        return value;
    for (size_t at = 1; at < value.len; at++) {
        if (value.data[at] != '{' || !is_ascii_space(value.data[at - 1]))
            continue;
        size_t end = at + 1;
        while (end < value.len && !strchr("={}", value.data[end]))
            end++;
        if (end < value.len && value.data[end] == '=')
            return (struct span){value.data, at};
    }
    return value;
}

static struct span bare_value(struct span text)
{
    return span_trim(
        without_modifiers(span_trim((struct span){text.data, find_unescaped(text, '!')})));
}

// Lasts until the next call.
static struct span unescape(struct obo *obo, struct span text)
{
    obo->value.len = 0;
    for (size_t at = 0; at < text.len; at++) {
        bool escaped = text.data[at] == '\\' && at + 1 < text.len;
        char byte = text.data[at += escaped];
        buf_add_char(&obo->value, (char)(escaped && strchr("nWt", byte) ? ' ' : byte));
    }
    return buf_span(&obo->value);
}

// The scope is the word after the text; or in OBO 1.0, part of the tag; or else RELATED.
static void read_synonym(struct obo *obo, struct span scope, struct span value, struct place at)
{
    value = span_trim(value);
    bool opens = span_starts_with(value, SPAN("\""));
    value = span_skip(value, opens);
    size_t len = find_unescaped(value, '"');
    if (!opens || len == value.len)
        fail_at(at, "a synonym's text must be in quotes");
    struct span after = span_trim(span_skip(value, len + 1)), word = {after.data, 0};
    while (word.len < after.len && !strchr(" \t[{!", after.data[word.len]))
        word.len++;
    if (filter_passes(obo->scopes, span_choice(word, SCOPES) >= 0 ? word : scope))
        buf_add_field(&obo->synonyms, unescape(obo, (struct span){value.data, len}), '\n');
}

static void read_tag(struct obo *obo, struct span tag, struct span value, struct place at)
{
    struct span scope = tag, last_word = span_cut_last(&scope, '_');
    if (span_is(last_word, "synonym") && (!scope.len || span_choice(scope, SCOPES) >= 0)) {
        read_synonym(obo, scope.len ? scope : SPAN("RELATED"), value, at);
    } else if (span_is(tag, "name")) {
        buf_add_field(&obo->name, unescape(obo, bare_value(value)), '\n');
    } else if (span_is(tag, "id")) {
        if (obo->id.len)
            fail_at(at, "a second id in one term; is a [Term] line missing?");
        ids_add(&obo->id, unescape(obo, bare_value(value)));
    } else if (span_is(tag, "alt_id")) {
        ids_add(&obo->alt_ids, unescape(obo, bare_value(value)));
    } else if (span_is(tag, "is_obsolete")) {
        obo->obsolete = span_equal_nocase(bare_value(value), SPAN("true"));
    }
}

static void end_stanza(struct obo *obo)
{
    if (obo->term.line && !obo->id.len)
        fail_at(obo->term, "the term has no id");
    ids_add(&obo->id, buf_span(&obo->alt_ids));
    buf_add(&obo->name, buf_span(&obo->synonyms));
    for (struct span rest = buf_span(&obo->name), name;
         !obo->obsolete && span_split(&rest, '\n', &name); output_rows_done())
        row_add_name(output_buf(), buf_span(&obo->id), name);
    obo->term.line = obo->id.len = obo->alt_ids.len = obo->name.len = obo->synonyms.len = 0;
    obo->obsolete = false;
}

static void read_line(struct obo *obo, struct span line, struct place at)
{
    line = span_trim(line);
    if (!line.len || line.data[0] == '!')
        return;
    if (line.data[0] == '[' && span_ends_with(bare_value(line), SPAN("]"))) {
        end_stanza(obo);
        if (span_equal_nocase(bare_value(line), SPAN("[Term]")))
            obo->term = at;
        obo->any_term |= obo->term.line > 0;
        return;
    }
    size_t colon = find_unescaped(line, ':');
    if (colon == line.len)
        fail_at(at, "not a line of OBO, which is [Term] or tag: value");
    if (obo->term.line)
        read_tag(obo, span_trim((struct span){line.data, colon}), span_skip(line, colon + 1), at);
}

// A backslash that is not itself escaped, or in a comment, escapes the line end.
static bool is_continued(struct span line)
{
    size_t backslashes = 0;
    while (backslashes < line.len && line.data[line.len - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2 && find_unescaped(line, '!') == line.len;
}

static void convert_file(const char *path, const struct import_job *job)
{
    struct obo obo = {.scopes = job->scopes};
    struct buf joined = {0};
    struct text_file *file = text_file_open(path, job->encoding);
    struct record record = {0};
    while (text_file_next(file, &record)) {
        bool goes_on = is_continued(record.line);
        buf_add_bytes(&joined, record.line.data, record.line.len - goes_on);
        if (goes_on)
            continue;
        read_line(&obo, buf_span(&joined), record.at);
        joined.len = 0;
    }
    read_line(&obo, buf_span(&joined), record.at);
    end_stanza(&obo);
    if (!obo.any_term)
        fail_at((struct place){text_file_name(file), 0},
                "there is no [Term]; is this an OBO file?");
    text_file_close(file);
    struct buf *used[] = {&joined, &obo.id, &obo.alt_ids, &obo.name, &obo.synonyms, &obo.value};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        buf_release(used[i]);
}

void import_obo(const struct import_job *job)
{
    for (struct span rest = job->scopes, scope; span_next_word(&rest, ',', &scope);)
        if (span_choice(span_trim(scope), SCOPES) < 0)
            fail_usage("--scope takes " SCOPES ", not %s", quoted(scope).text);
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job);
}
