#include "topic/model/vocabulary.h"

#include "io/reader.h"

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

void vocabulary_read(struct strtab *words, const char *path, bool numbered)
{
    struct reader *reader =
        reader_open((struct stream){.kind = STREAM_LINES, .path = path, .keep_blank = true});
    struct buf word = {0};
    struct place gap = {0};
    size_t table_rows = 0;
    for (struct record record; reader_next(reader, &record);) {
        struct span line = span_trim(record.line);
        if (!line.len) {
            gap = gap.line ? gap : record.at;
            continue;
        }
        if (span_find(line, '\t'))
            fail_at(record.at,
                    "a vocabulary has one word a line, but this has a tab; %spick the words' field "
                    "with cut",
                    numbered ? "sort the rows by the words' numbers, then " : "");
        if (numbered && gap.line)
            fail_at(gap, "a blank line, where lines number the words; remove it, or name its word");
        table_rows += is_table_row(line);
        word.len = 0;
        buf_add_word(&word, line);
        if (!strtab_add_new(words, buf_span(&word)) && numbered)
            fail_at(record.at, "%s is listed twice", quoted(line).text);
    }
    if (!words->count)
        fail_at((struct place){reader_name(reader), 0}, "the vocabulary has no words");
    if (table_rows >= TABLE_LINES_LEAST && table_rows + 1 >= words->count)
        fail_at((struct place){reader_name(reader), 0},
                "a vocabulary has one word a line, but this has numbers or quotes too; pick the "
                "words with cut or to-tsv csv");
    buf_release(&word);
    reader_close(reader);
}
