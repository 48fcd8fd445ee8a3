#include "text/stop_words.h"

#include <unistd.h>

#include "io/lines.h"
#include "text/stop_lists.h"
#include "text/tokens.h"

#define ALL_CELLS SIZE_MAX

enum {
    HEADER_CELLS_MOST = 4 // a longer first line is a list on one line
};

static uint64_t length_bit(size_t len)
{
    return (uint64_t)1 << MIN(len, 63);
}

// Entries are split by white space, commas and semicolons.
static void add_entries(struct stop_list *list, struct splitter *splitter, struct span text)
{
    struct buf padded = {0}, folded = {0}, tokens = {0};
    buf_add(&padded, text);
    fold_name(&splitter->folder, buf_span(&padded), &folded);
    for (size_t i = 0; i < folded.len; i++)
        if (folded.data[i] == ',' || folded.data[i] == ';')
            folded.data[i] = ' ';
        else if (span_starts_with(span_skip(buf_span(&folded), i), SPAN("\u3001")))
            memset(folded.data + i, ' ', strlen("\u3001"));
    for (struct span rest = buf_span(&folded), entry; span_next_word(&rest, ' ', &entry);) {
        tokens.len = 0;
        split_tokens(splitter, entry, &tokens);
        if (tokens.len)
            strtab_add(&list->entries, buf_span(&tokens));
    }
    buf_release(&padded);
    buf_release(&folded);
    buf_release(&tokens);
}

// Snowball's lists have comments after '|', and most others after a '#' that starts a word.
static struct span without_comment(struct span line)
{
    size_t len = 0;
    while (len < line.len && line.data[len] != '|' &&
           !(line.data[len] == '#' && (!len || is_ascii_space(line.data[len - 1]))))
        len++;
    return (struct span){line.data, len};
}

// Takes the next cell off a row of a table, without its quotes.
static bool next_cell(struct span *rest, struct span *cell)
{
    if (!rest->data)
        return false;
    size_t len = 0;
    while (len < rest->len && !strchr(",;\t", rest->data[len]))
        len++;
    *cell = (struct span){rest->data, len};
    *rest = len < rest->len ? span_skip(*rest, len + 1) : (struct span){0};
    if (len > 1 && cell->data[0] == '"' && cell->data[len - 1] == '"')
        *cell = (struct span){cell->data + 1, len - 2};
    return true;
}

static struct span cell_at(struct span row, size_t column)
{
    for (struct span cell; next_cell(&row, &cell); column--)
        if (!column)
            return cell;
    return SPAN("");
}

// If the first line is the header of a table, as R, pandas or a spreadsheet saves one, the column
// of the words. A header of one name needs its quotes, or a file named .csv.
static size_t header_column(struct span line, const char *path)
{
    size_t cells = 0, named = ALL_CELLS;
    bool has_row_names = false;
    for (struct span rest = line, cell; next_cell(&rest, &cell); cells++) {
        if (span_find(cell, ' '))
            return ALL_CELLS;
        has_row_names |= !cells && !cell.len;
        if (span_choice(cell, "word|words|stopword|stopwords|stop_word|stop_words|term|token") >= 0)
            named = MIN(named, cells);
    }
    if (cells > 1)
        return cells == 2 && has_row_names ? 1 : cells <= HEADER_CELLS_MOST ? named : ALL_CELLS;
    bool is_table =
        span_starts_with(line, SPAN("\"")) || span_ends_with(span_of(path), SPAN(".csv"));
    return is_table && (!named || span_is(line, "\"x\"") || span_is(line, "0")) ? 0 : ALL_CELLS;
}

static void add_file(struct stop_list *list, struct splitter *splitter, const char *path)
{
    if (strcmp(path, "-") != 0 && !strpbrk(path, "/.") && access(path, F_OK) != 0)
        fail_usage("--stop: %s is neither a file nor one of en, de, es, fr, it, nl, pt, ru",
                   quoted(span_of(path)).text);
    struct lines *file = lines_open_saved(source_open(path), NULL);
    struct buf first = {0};
    size_t lines = 0, column = ALL_CELLS;
    for (struct record record; lines_next(file, &record);) {
        struct span line = without_comment(record.line);
        if (!span_trim(line).len)
            continue;
        if (!lines++) {
            buf_add(&first, line);
            column = header_column(line, path);
            continue;
        }
        add_entries(list, splitter, column == ALL_CELLS ? line : cell_at(line, column));
    }
    // A line with no rows under it is no header.
    if (column == ALL_CELLS || lines == 1)
        add_entries(list, splitter, buf_span(&first));
    buf_release(&first);
    lines_close(file);
}

// A run needs no search if each of its tokens is a stop word anyway.
static void index_run(struct stop_list *list, struct span run)
{
    bool is_covered = true;
    for (struct span rest = run, token; span_split(&rest, ' ', &token);)
        is_covered &= strtab_find(&list->entries, token) != STRTAB_NONE;
    if (is_covered)
        return;
    list->run_lengths[(uint8_t)run.data[0]] |= length_bit((size_t)(span_find(run, ' ') - run.data));
    for (size_t len = 0; len < run.len; len++)
        if (run.data[len] == ' ')
            strtab_add(&list->run_starts, (struct span){run.data, len});
}

void stop_list_load(struct stop_list *list, const char *language_or_path, bool segmented)
{
    struct splitter splitter = {.segmented = segmented};
    const char *built_in = built_in_stop_words(language_or_path);
    if (built_in)
        add_entries(list, &splitter, span_of(built_in));
    else
        add_file(list, &splitter, language_or_path);
    splitter_release(&splitter);
    for (uint32_t id = 0; id < list->entries.count; id++)
        index_run(list, strtab_key(&list->entries, id));
}

void stop_list_release(struct stop_list *list)
{
    strtab_release(&list->entries);
    strtab_release(&list->run_starts);
}

static struct span folded(struct stop_folder *folder, struct span text)
{
    if (!folder->needed)
        return text;
    folder->folded.len = 0;
    fold_text(&folder->folder, text, &folder->folded);
    return buf_span(&folder->folded);
}

bool stop_list_has(const struct stop_list *list, struct stop_folder *folder, struct span token)
{
    return list->entries.count && strtab_find(&list->entries, folded(folder, token)) != STRTAB_NONE;
}

// The length of the longest run that starts with the token, which `rest` follows; or 0.
static size_t run_at(const struct stop_list *list, struct stop_folder *folder, struct span token,
                     struct span rest)
{
    struct span first = folded(folder, token), run = token;
    if (!(list->run_lengths[(uint8_t)first.data[0]] & length_bit(first.len)))
        return 0;
    size_t longest = 0;
    while (strtab_find(&list->run_starts, folded(folder, run)) != STRTAB_NONE &&
           span_next_word(&rest, ' ', &token)) {
        run = span_between(run.data, span_end(token));
        longest = stop_list_has(list, folder, run) ? run.len : longest;
    }
    return longest;
}

void stop_list_blank_runs(const struct stop_list *list, struct stop_folder *folder,
                          struct buf *tokens)
{
    if (!list->run_starts.count)
        return;
    for (struct span rest = buf_span(tokens), token; span_next_word(&rest, ' ', &token);) {
        char *run = tokens->data + (token.data - tokens->data);
        for (size_t i = run_at(list, folder, token, rest); i-- > 0;)
            run[i] = run[i] == ' ' ? ' ' : '_';
    }
}

void stop_folder_release(struct stop_folder *folder)
{
    folder_release(&folder->folder);
    buf_release(&folder->folded);
}
