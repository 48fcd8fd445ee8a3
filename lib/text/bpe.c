#include "text/bpe.h"

#include <math.h>

#include "base/number.h"
#include "input/reader.h"

#define SPACE_MARK SPAN("▁")
#define WORD_END SPAN("</w>")
#define NO_RANK UINT32_MAX

static bool is_other_digit(char c)
{
    return c >= '1' && c <= '9';
}

static void add_merge(struct bpe *bpe, struct span merge, uint32_t rank)
{
    if (strtab_add_new(&bpe->merges, merge))
        ARRAY_PUSH(bpe->ranks, rank);
}

static void add_piece(struct bpe *bpe, struct span line, struct place at)
{
    double score;
    if (!parse_real(span_trim(span_cut_last(&line, '\t')), &score) || !line.len)
        fail_at(at, "expected a piece, a tab and its score, as in SentencePiece's .vocab file");
    if (score > 0 || score <= -(double)NO_RANK || score != floor(score))
        fail_at(at, "the score is not a BPE model's; train with spm_train --model_type=bpe");
    bpe->has_bytes |= span_is(line, "<0x80>");
    add_merge(bpe, line, (uint32_t)-score);
}

static void add_pair(struct bpe *bpe, struct span line, struct place at)
{
    struct span rest = line, left, right;
    uint64_t count; // fastBPE adds one
    if (!span_split(&rest, ' ', &left) || !span_split(&rest, ' ', &right) || !right.len ||
        (rest.data && !parse_count(rest, &count)))
        fail_at(at, "expected two symbols split by a space, as in subword-nmt's codes file; or "
                    "give SentencePiece's .vocab file");
    if (rest.data && !bpe->merges.count)
        bpe->kind = BPE_CODES_2;
    add_merge(bpe, span_between(left.data, span_end(right)), bpe->merges.count);
}

static void add_line(struct bpe *bpe, struct span line, struct place at)
{
    line = span_trim(line);
    buf_add_field(&bpe->lines, line, '\n');
    if (bpe->kind == BPE_NONE && span_starts_with(line, SPAN("#version:"))) {
        int version = span_choice(span_trim(span_cut_last(&line, ':')), "0.1|0.2");
        if (version < 0)
            fail_at(at, "only versions 0.1 and 0.2 of the codes file are known");
        bpe->kind = version ? BPE_CODES_2 : BPE_CODES_1;
        return;
    }
    if (bpe->kind == BPE_NONE)
        bpe->kind = span_find(line, '\t') ? BPE_SENTENCEPIECE : BPE_CODES_1;
    if (bpe->kind == BPE_SENTENCEPIECE)
        add_piece(bpe, line, at);
    else
        add_pair(bpe, line, at);
}

// A .vocab file has no settings, but its pieces show how the training text was spelt. Those of rank
// 0 are passed over, since special symbols and bytes are among them.
void bpe_find_spelling(struct bpe *bpe)
{
    if (bpe->kind != BPE_SENTENCEPIECE)
        return;
    bool mark_first = false, mark_last = false, other_digit = false;
    for (uint32_t i = 0; i < bpe->merges.count; i++) {
        struct span piece = strtab_key(&bpe->merges, i);
        if (!bpe->ranks.items[i])
            continue;
        bool starts = span_starts_with(piece, SPACE_MARK), ends = span_ends_with(piece, SPACE_MARK);
        mark_first |= starts && !ends;
        mark_last |= ends && !starts;
        for (size_t at = 0; at < piece.len; at++)
            other_digit |= is_other_digit(piece.data[at]);
    }
    bpe->marks_end = mark_last && !mark_first;
    bpe->zeros_digits = !other_digit && strtab_find(&bpe->merges, SPAN("00")) != STRTAB_NONE;
}

void bpe_load(struct bpe *bpe, const char *path)
{
    struct source *source = source_open(path);
    struct place at = {source_name(source), 0};
    if (source_starts_with(source, SPAN("\n\x0e\n\x05<")))
        fail_at(at, "this is a SentencePiece model; give the .vocab file that came with it");
    struct reader *reader = reader_adopt(source, (struct stream){.path = path});
    for (struct record record; reader_next(reader, &record);)
        add_line(bpe, record.line, record.at);
    reader_close(reader);
    if (!bpe->merges.count)
        fail_at(at, "the file has no pieces or merges");
    bpe_find_spelling(bpe);
}

void bpe_restore(struct bpe *bpe, struct span lines, const char *file_name)
{
    for (struct span line; span_next_word(&lines, '\n', &line);)
        add_line(bpe, line, (struct place){file_name, 0});
}

void bpe_release(struct bpe *bpe)
{
    buf_release(&bpe->lines);
    strtab_release(&bpe->merges);
    free(bpe->ranks.items);
}

// Symbols are a list, and each is stored at the offset in the word where it starts.
struct bpe_symbol {
    uint32_t previous, end;
    uint32_t rank; // of merging it with the next
};

// The queue is a heap of rank and offset in one number, so the leftmost of the best comes first.
static void queue_push(struct bpe_splitter *splitter, uint64_t entry)
{
    size_t at = ARRAY_PUSH(splitter->queue, entry);
    uint64_t *heap = splitter->queue.items;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint64_t queue_pop(struct bpe_splitter *splitter)
{
    uint64_t *heap = splitter->queue.items;
    size_t count = --splitter->queue.len, at = 0;
    uint64_t best = heap[0], last = heap[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}

static struct span symbol_text(const struct bpe_splitter *splitter, uint32_t at)
{
    return (struct span){splitter->word.data + at, splitter->symbols.items[at].end - at};
}

static void rank_symbol(const struct bpe *bpe, struct bpe_splitter *splitter, uint32_t at)
{
    struct bpe_symbol *symbol = &splitter->symbols.items[at];
    symbol->rank = NO_RANK;
    if (symbol->end == splitter->word.len)
        return;
    splitter->pair.len = 0;
    buf_add(&splitter->pair, symbol_text(splitter, at));
    if (bpe->kind != BPE_SENTENCEPIECE)
        buf_add_char(&splitter->pair, ' ');
    buf_add(&splitter->pair, symbol_text(splitter, symbol->end));
    uint32_t merge = strtab_find(&bpe->merges, buf_span(&splitter->pair));
    if (merge == STRTAB_NONE)
        return;
    symbol->rank = bpe->ranks.items[merge];
    ARRAY_PUSH(splitter->held, (uint64_t)symbol->rank << 32 | at);
}

static void start_symbols(const struct bpe *bpe, struct bpe_splitter *splitter, struct span token)
{
    struct buf *word = &splitter->word;
    bool has_pieces = bpe->kind == BPE_SENTENCEPIECE;
    word->len = 0;
    buf_add(word, has_pieces && !bpe->marks_end ? SPACE_MARK : SPAN(""));
    buf_add(word, token);
    buf_add(word, bpe->marks_end ? SPACE_MARK : SPAN(""));
    for (size_t at = 0; bpe->zeros_digits && at < word->len; at++)
        if (is_other_digit(word->data[at]))
            word->data[at] = '0';
    size_t letters_end = word->len;
    buf_add(word, has_pieces ? SPAN("") : WORD_END);
    ARRAY_RESERVE(splitter->symbols, word->len);
    for (uint32_t at = 0, previous = 0, end; at < word->len; previous = at, at = end) {
        for (end = at + 1; end < letters_end && is_utf8_tail(word->data[end]);)
            end++;
        if (at == letters_end || (end == letters_end && bpe->kind == BPE_CODES_2))
            end = (uint32_t)word->len;
        splitter->symbols.items[at] = (struct bpe_symbol){previous, end, NO_RANK};
        if (at)
            rank_symbol(bpe, splitter, previous);
    }
}

static void merge_symbols(const struct bpe *bpe, struct bpe_splitter *splitter)
{
    struct bpe_symbol *symbols = splitter->symbols.items;
    for (uint32_t rank = NO_RANK;;) {
        // subword-nmt merges every copy of a pair before it looks at the new pairs.
        if (bpe->kind == BPE_SENTENCEPIECE || !splitter->queue.len ||
            splitter->queue.items[0] >> 32 != rank)
            while (splitter->held.len)
                queue_push(splitter, splitter->held.items[--splitter->held.len]);
        if (!splitter->queue.len)
            return;
        uint64_t entry = queue_pop(splitter);
        uint32_t at = (uint32_t)entry;
        rank = (uint32_t)(entry >> 32);
        if (symbols[at].rank != rank)
            continue;
        struct bpe_symbol *next = &symbols[symbols[at].end];
        next->rank = NO_RANK;
        symbols[at].end = next->end;
        if (next->end < splitter->word.len)
            symbols[next->end].previous = at;
        rank_symbol(bpe, splitter, at);
        if (at)
            rank_symbol(bpe, splitter, symbols[at].previous);
    }
}

// Unknown characters side by side are one unit. Bytes are in lower case, like any folded text.
static void add_pieces(const struct bpe *bpe, const struct bpe_splitter *splitter, struct buf *out)
{
    bool after_unknown = false;
    for (uint32_t at = 0; at < splitter->word.len; at = splitter->symbols.items[at].end) {
        struct span piece = symbol_text(splitter, at);
        bool unknown = strtab_find(&bpe->merges, piece) == STRTAB_NONE;
        if (unknown && bpe->has_bytes) {
            for (size_t i = 0; i < piece.len; i++)
                buf_printf(out, "<0x%02x> ", (uint8_t)piece.data[i]);
            continue;
        }
        out->len -= unknown && after_unknown;
        buf_add_field(out, piece, ' ');
        after_unknown = unknown;
    }
}

static void add_units(const struct bpe_splitter *splitter, struct buf *out)
{
    size_t letters_end = splitter->word.len - WORD_END.len;
    for (uint32_t at = 0, end; at < letters_end; at = end) {
        end = splitter->symbols.items[at].end;
        buf_add_bytes(out, splitter->word.data + at, MIN(end, letters_end) - at);
        buf_add(out, end < letters_end ? SPAN("@@ ") : SPAN(" "));
    }
}

void bpe_split(const struct bpe *bpe, struct bpe_splitter *splitter, struct span token,
               struct buf *out)
{
    start_symbols(bpe, splitter, token);
    merge_symbols(bpe, splitter);
    if (bpe->kind == BPE_SENTENCEPIECE)
        add_pieces(bpe, splitter, out);
    else
        add_units(splitter, out);
}

void bpe_splitter_release(struct bpe_splitter *splitter)
{
    buf_release(&splitter->word);
    buf_release(&splitter->pair);
    free(splitter->symbols.items);
    free(splitter->queue.items);
    free(splitter->held.items);
}
