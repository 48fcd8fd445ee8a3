// An ontology in the OBO flat file format, 1.0 to 1.4: stanzas of "tag: value {modifiers} !
// comment".
#include "import/job.h"
#include "import/obo_terms.h"
#include "import/rows.h"

#define SCOPES "EXACT|BROAD|NARROW|RELATED"

struct obo {
    const struct import_job *job;
    struct obo_terms *terms;
    struct place term; // line 0 outside a [Term]
    bool any_term, obsolete;
    struct buf id, alt_ids, parents;
    // Each ends in a newline. A synonym starts with '=' if it is exact, and else with '~'.
    struct buf names, synonyms;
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

// The word after a synonym's text: its scope, its type, or nothing.
static struct span word_after(struct span text, size_t quote)
{
    struct span after = span_trim(span_skip(text, quote + 1)), word = {after.data, 0};
    while (word.len < after.len && !strchr(" \t[{!\"", after.data[word.len]))
        word.len++;
    return word;
}

// Published files leave quotes within a synonym unescaped, as in 2,2',2"-nitrilotriacetic acid. So
// the text ends at the quote before the scope; with no scope, before the references or the end.
static size_t find_closing_quote(struct span text)
{
    size_t unscoped = text.len;
    for (size_t at = 0; (at += find_unescaped(span_skip(text, at), '"')) < text.len; at++) {
        struct span word = word_after(text, at);
        const char *next = span_end(word);
        while (next < span_end(text) && is_ascii_space(*next))
            next++;
        bool ends_there = next == span_end(text) || strchr("[{!", *next);
        bool stands_apart = word.data > text.data + at + 1;
        if (span_choice(word, SCOPES) >= 0 && (ends_there || (stands_apart && *next != '"')))
            return at;
        if (unscoped == text.len && ends_there && (stands_apart || !word.len))
            unscoped = at;
    }
    return unscoped;
}

// The scope is the word after the text; or in OBO 1.0, part of the tag; or else RELATED.
static void read_synonym(struct obo *obo, struct span scope, struct span value, struct place at)
{
    value = span_trim(value);
    bool opens = span_starts_with(value, SPAN("\""));
    value = span_skip(value, opens);
    size_t len = find_closing_quote(value);
    if (!opens || len == value.len)
        fail_at(at, "a synonym's text must be in quotes, followed by its scope or references");
    if (span_choice(word_after(value, len), SCOPES) >= 0)
        scope = word_after(value, len);
    if (!filter_passes(obo->job->scopes, scope))
        return;
    buf_add_char(&obo->synonyms, span_equal_nocase(scope, SPAN("EXACT")) ? '=' : '~');
    buf_add_field(&obo->synonyms, unescape(obo, (struct span){value.data, len}), '\n');
}

static void read_tag(struct obo *obo, struct span tag, struct span value, struct place at)
{
    struct span scope = tag, last_word = span_cut_last(&scope, '_');
    if (span_is(last_word, "synonym") && (!scope.len || span_choice(scope, SCOPES) >= 0)) {
        read_synonym(obo, scope.len ? scope : SPAN("RELATED"), value, at);
    } else if (span_is(tag, "name")) {
        buf_add_field(&obo->names, unescape(obo, bare_value(value)), '\n');
    } else if (span_is(tag, "id")) {
        if (obo->id.len)
            fail_at(at, "a second id in one term; is a [Term] line missing?");
        ids_add(&obo->id, unescape(obo, bare_value(value)));
    } else if (span_is(tag, "alt_id")) {
        ids_add(&obo->alt_ids, unescape(obo, bare_value(value)));
    } else if (span_is(tag, "is_a")) {
        ids_add(&obo->parents, unescape(obo, bare_value(value)));
    } else if (span_is(tag, "is_obsolete")) {
        obo->obsolete = span_equal_nocase(bare_value(value), SPAN("true"));
    }
}

static void add_term(struct obo *obo)
{
    ids_add(&obo->id, buf_span(&obo->alt_ids));
    struct span ids = buf_span(&obo->id), rest, piece;
    for (rest = buf_span(&obo->names); span_next_word(&rest, '\n', &piece);)
        obo_terms_add_name(obo->terms, ids, piece, false);
    for (rest = buf_span(&obo->synonyms); span_next_word(&rest, '\n', &piece);)
        obo_terms_add_name(obo->terms, ids, span_skip(piece, 1), piece.data[0] == '~');
    if (!obo->job->roots.len)
        return;
    struct hierarchy *hierarchy = &obo->terms->hierarchy;
    hierarchy_add_concept(hierarchy, ids);
    for (rest = buf_span(&obo->parents); span_next_word(&rest, '|', &piece);)
        hierarchy_add_child(hierarchy, piece, first_id(ids));
    // A child may name its parent by an alternative id.
    for (rest = buf_span(&obo->alt_ids); span_next_word(&rest, '|', &piece);)
        hierarchy_add_child(hierarchy, first_id(ids), piece);
}

static void end_stanza(struct obo *obo)
{
    if (obo->term.line && !obo->id.len)
        fail_at(obo->term, "the term has no id");
    if (obo->term.line && !obo->obsolete)
        add_term(obo);
    obo->id.len = obo->alt_ids.len = obo->parents.len = obo->names.len = obo->synonyms.len = 0;
    obo->term.line = 0;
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

static void read_file(const char *path, const struct import_job *job, struct obo_terms *terms)
{
    struct obo obo = {.job = job, .terms = terms};
    struct buf joined = {0};
    struct lines *file = lines_open_saved(source_open(path), job->encoding);
    struct record record = {0};
    while (lines_next(file, &record)) {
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
        fail_at((struct place){lines_name(file), 0}, "there is no [Term]; is this an OBO file?");
    lines_close(file);
    struct buf *used[] = {&joined,    &obo.id,       &obo.alt_ids, &obo.parents,
                          &obo.names, &obo.synonyms, &obo.value};
    for (size_t i = 0; i < COUNT_OF(used); i++)
        buf_release(used[i]);
}

void import_obo(const struct import_job *job)
{
    for (struct span rest = job->scopes, scope; span_next_word(&rest, ',', &scope);)
        if (span_choice(span_trim(scope), SCOPES) < 0)
            fail_usage("--scope takes " SCOPES ", not %s", quoted(scope).text);
    struct obo_terms terms = {0};
    for (size_t i = 0; import_input(job, i); i++)
        read_file(import_input(job, i), job, &terms);
    obo_terms_write(&terms, job->roots);
}
