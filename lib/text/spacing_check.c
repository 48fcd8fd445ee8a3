#include "text/spacing_check.h"

#include "base/unicode.h"

enum {
    WORD_LETTERS_MOST = 6 // on average; the pieces of text that is not split are clauses
};

// Of a file's sample. A piece stands between two spaces, and letters are those of such scripts.
struct file_spacing {
    const char *file;
    uint64_t pieces, letters;
    uint64_t pieces_with_letters;
    uint64_t parted; // spaces with a letter on each side
};

// Segmenters' words are joined by spaces, slashes or bars, or printed as Python's lists.
static bool parts_words(uint32_t code_point, bool in_piece)
{
    return code_point == 0x3000 || (code_point < 0x80 && strchr(" /|'", (int)code_point)) ||
           (code_point == ',' && !in_piece);
}

static void count_spacing(struct span text, struct file_spacing *found)
{
    bool in_piece = false, has_letter = false, after_letter = false;
    for (const char *at = text.data; at < span_end(text);) {
        uint32_t code_point = utf8_next(&at);
        if (parts_words(code_point, in_piece)) {
            in_piece = has_letter = false;
            // A tagger writes the part of speech after a slash: 北京/ns.
            while (code_point == '/' && at < span_end(text) && *at >= 'a' && *at <= 'z')
                at++;
            continue;
        }
        bool in_script = code_point >= 0x80 && is_written_without_spaces(code_point);
        bool is_letter = in_script && unicode_kind(code_point) == UNICODE_LETTER;
        found->pieces += !in_piece;
        found->letters += is_letter;
        found->pieces_with_letters += is_letter && !has_letter;
        found->parted += is_letter && after_letter && !in_piece;
        has_letter |= is_letter;
        after_letter = in_script;
        in_piece = true;
    }
}

void spacing_check_add(struct spacing_check *check, const struct token_rules *rules,
                       const struct record *document)
{
    if (document->offset >= SAMPLE_BYTES || rules->segmented || rules->unsegmented)
        return;
    struct file_spacing found = {.file = document->at.file};
    count_spacing(sampled_text(document->text), &found);
    pthread_mutex_lock(&check->lock);
    size_t at = check->files.len;
    while (at && check->files.items[at - 1].file != found.file)
        at--;
    if (!at) {
        ARRAY_PUSH(check->files, found);
    } else {
        struct file_spacing *sum = &check->files.items[at - 1];
        sum->pieces += found.pieces;
        sum->letters += found.letters;
        sum->pieces_with_letters += found.pieces_with_letters;
        sum->parted += found.parted;
    }
    pthread_mutex_unlock(&check->lock);
}

// Short pieces that follow each other all through the text, and are not single letters already.
static bool is_segmented(const struct file_spacing *sample)
{
    return sample->parted > 1 && 4 * sample->parted >= sample->pieces &&
           sample->letters > sample->pieces_with_letters &&
           sample->letters <= WORD_LETTERS_MOST * sample->pieces_with_letters;
}

void spacing_check_finish(struct spacing_check *check)
{
    // Files are listed as the threads came to them, so the one to name is chosen by its name.
    const char *file = NULL;
    for (size_t i = 0; i < check->files.len; i++) {
        const struct file_spacing *sample = &check->files.items[i];
        if (is_segmented(sample) && (!file || strcmp(sample->file, file) < 0))
            file = sample->file;
    }
    free(check->files.items);
    if (file)
        fail_at((struct place){file, 0},
                "the text has spaces between its words, and would be split into characters; give "
                "--segmented to keep its words, or --unsegmented to split them");
}
