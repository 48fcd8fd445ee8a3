#include "topic/model/vocabulary.h"

#include "base/number.h"
#include "input/python_string.h"
#include "input/reader.h"
#include "topic/words/saved_object.h"

enum {
    TABLE_LINES_LEAST = 3
};

void buf_add_word(struct buf *out, struct span word)
{
    char *at = buf_reserve(out, word.len);
    for (size_t i = 0; i < word.len; i++)
        at[i] = (char)(word.data[i] == ' ' ? '_' : word.data[i]);
    out->len += word.len;
}

static bool is_separator(char byte)
{
    return byte == ' ' || byte == ',' || byte == ';';
}

// Quoted, or with a number in a cell before or after the word.
static bool is_table_row(struct span line)
{
    size_t start = span_leading_digits(line), end = span_without_last_digits(line).len;
    return (start > 0 && start < line.len && is_separator(line.data[start])) ||
           (end > 0 && end < line.len && is_separator(line.data[end - 1])) ||
           (line.len > 2 && line.data[0] == '"' && line.data[line.len - 1] == '"');
}

// The words as a file gives them, before they are put in order.
struct listing {
    struct place file;
    bool numbered;
    struct buf text;
    ARRAY(struct listed_word) words;
};

struct listed_word {
    uint64_t number, line;
    size_t start, end; // in the listing's text
};

// The word is what the listing's text has gained since `start`.
static void end_word(struct listing *listing, size_t start, uint64_t number, uint64_t line)
{
    ARRAY_PUSH(listing->words, (struct listed_word){number, line, start, listing->text.len});
}

static void list_plain(struct listing *listing, struct span lines)
{
    struct place at = listing->file, gap = {0};
    size_t table_rows = 0;
    for (struct span line; span_split(&lines, '\n', &line);) {
        at.line++;
        line = span_trim(line);
        if (!line.len) {
            gap = gap.line ? gap : at;
            continue;
        }
        if (span_find(line, '\t'))
            fail_at(at,
                    "a vocabulary has one word a line, but this has a tab; %spick the words' field "
                    "with cut",
                    listing->numbered ? "sort the rows by the words' numbers, then " : "");
        if (listing->numbered && gap.line)
            fail_at(gap, "a blank line, where lines number the words; remove it, or name its word");
        table_rows += is_table_row(line);
        buf_add(&listing->text, line);
        end_word(listing, listing->text.len - line.len, listing->words.len, at.line);
    }
    if (table_rows >= TABLE_LINES_LEAST && table_rows + 1 >= listing->words.len)
        fail_at(listing->file,
                "a vocabulary has one word a line, but this has numbers or quotes too; pick the "
                "words with cut or to-tsv csv");
}

// A row of Dictionary.save_as_text: the word's number, the word, and its count of documents.
static bool split_gensim_row(struct span row, uint64_t *number, struct span *word)
{
    uint64_t documents;
    if (!parse_count(span_trim(span_cut_last(&row, '\t')), &documents))
        return false;
    *word = span_cut_last(&row, '\t');
    return parse_count(row, number);
}

// False unless the first line, or the next after the count of documents, is such a row.
static bool list_gensim(struct listing *listing, struct span lines)
{
    struct place at = listing->file;
    for (struct span line, word; span_split(&lines, '\n', &line);) {
        uint64_t number;
        if ((++at.line == 1 && parse_count(span_trim(line), &number)) || line_is_blank(line))
            continue;
        if (!split_gensim_row(line, &number, &word)) {
            if (listing->words.len)
                fail_at(at, "a row of gensim's dictionary has a number, a word and a count");
            break;
        }
        buf_add(&listing->text, word);
        end_word(listing, listing->text.len - word.len, number, at.line);
    }
    return listing->words.len;
}

// Moves past white space and, if it comes next, this byte.
static bool take_byte(struct span *json, char byte)
{
    *json = span_trim(*json);
    bool found = json->len && json->data[0] == byte;
    *json = span_skip(*json, found);
    return found;
}

static bool take_string(struct span *json, struct buf *value)
{
    *json = span_trim(*json);
    return span_starts_with(*json, SPAN("\"")) && python_string_read(json, value);
}

// "word" in a list; in an object, "word": 7 or "7": "word".
static bool take_json_word(struct listing *listing, struct span *json, bool in_object)
{
    size_t start = listing->text.len;
    uint64_t number = listing->words.len;
    if (!take_string(json, &listing->text) || (in_object && !take_byte(json, ':')))
        return false;
    struct span digits = span_trim(*json);
    digits.len = span_leading_digits(digits);
    if (in_object && parse_count(digits, &number)) {
        *json = span_between(span_end(digits), span_end(*json));
    } else if (in_object) {
        bool is_numbered = parse_count(span_skip(buf_span(&listing->text), start), &number);
        listing->text.len = start;
        if (!is_numbered || !take_string(json, &listing->text))
            return false;
    }
    end_word(listing, start, number, 0);
    return true;
}

// False unless the text opens a list or an object with a string.
static bool list_json(struct listing *listing, struct span json)
{
    bool is_object = take_byte(&json, '{');
    if ((!is_object && !take_byte(&json, '[')) || !span_starts_with(span_trim(json), SPAN("\"")))
        return false;
    bool good;
    do
        good = take_json_word(listing, &json, is_object);
    while (good && take_byte(&json, ','));
    if (!good || !take_byte(&json, is_object ? '}' : ']') || json.len)
        fail_at(listing->file,
                "a JSON vocabulary is a list of words, or an object of words and their numbers; "
                "after %zu words this has %s",
                listing->words.len, json.len ? quoted(json).text : "ended");
    return true;
}

static int compare_numbers(const void *a, const void *b)
{
    const struct listed_word *left = a, *right = b;
    return (left->number > right->number) - (left->number < right->number);
}

static void add_listed(struct strtab *words, const struct listing *listing, size_t position,
                       struct buf *scratch)
{
    struct listed_word listed = listing->words.items[position];
    struct place at = {listing->file.file, listed.line};
    const char *text = buf_span(&listing->text).data;
    struct span word = span_trim(span_between(text + listed.start, text + listed.end));
    if (listing->numbered && listed.number != position)
        fail_at(at, "the words must be numbered from 0, each once, but %s is %ju where %zu is next",
                quoted(word).text, (uintmax_t)listed.number, position);
    bool is_usable =
        word.len && !span_find(word, '\t') && !span_find(word, '\n') && !span_find(word, '\0');
    if (listing->numbered && !is_usable)
        fail_at(at, "word %zu is blank or holds a control character; give it a name", position);
    scratch->len = 0;
    buf_add_word(scratch, word);
    if (is_usable && !strtab_add_new(words, buf_span(scratch)) && listing->numbered)
        fail_at(at, "%s is listed twice", quoted(word).text);
}

void vocabulary_read(struct strtab *words, const char *path, bool numbered)
{
    struct reader *reader =
        reader_adopt(open_unless_saved_object(path),
                     (struct stream){.kind = STREAM_LINES, .path = path, .keep_blank = true});
    struct listing listing = {.file = {reader_name(reader), 0}, .numbered = numbered};
    struct buf lines = {0}, scratch = {0};
    for (struct record record; reader_next(reader, &record);)
        buf_add_field(&lines, record.line, '\n');

    if (list_json(&listing, buf_span(&lines)) || list_gensim(&listing, buf_span(&lines)))
        qsort(listing.words.items, listing.words.len, sizeof *listing.words.items, compare_numbers);
    else
        list_plain(&listing, buf_span(&lines));
    for (size_t position = 0; position < listing.words.len; position++)
        add_listed(words, &listing, position, &scratch);
    if (!words->count)
        fail_at(listing.file, "the vocabulary has no words");
    buf_release(&lines);
    buf_release(&scratch);
    buf_release(&listing.text);
    free(listing.words.items);
    reader_close(reader);
}
