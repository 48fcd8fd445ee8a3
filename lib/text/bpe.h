// Byte-pair encoding of tokens into subword units, as SentencePiece or subword-nmt does it.
#pragma once

#include "base/strtab.h"

enum bpe_kind {
    BPE_NONE,
    BPE_SENTENCEPIECE, // a .vocab file: piece⇥score
    BPE_CODES_1,       // subword-nmt 0.1: the end of a word is a symbol of its own
    BPE_CODES_2        // subword-nmt 0.2: it is part of the last character
};

// Empty when zeroed. Threads share it.
struct bpe {
    enum bpe_kind kind;
    struct buf lines;     // the file, for bpe_restore
    struct strtab merges; // pieces, or pairs split by a space
    ARRAY(uint32_t) ranks;
    bool has_bytes;    // a character that is no piece is spelt in bytes
    bool marks_end;    // U+2581 follows a word, as with --treat_whitespace_as_suffix
    bool zeros_digits; // it was trained with every digit written as 0, as BPEmb is
};

void bpe_load(struct bpe *bpe, const char *path);
// After it, `marks_end` and `zeros_digits` are false until bpe_find_spelling sets them.
void bpe_restore(struct bpe *bpe, struct span lines, const char *file_name);
void bpe_find_spelling(struct bpe *bpe);
void bpe_release(struct bpe *bpe);

// One for each thread; ready when zeroed.
struct bpe_splitter {
    struct buf word, pair;
    ARRAY(struct bpe_symbol) symbols;
    ARRAY(uint64_t) queue, held;
};

// Adds the token's units, each with a space after it: "▁ata xia " or "ata@@ xia ".
void bpe_split(const struct bpe *bpe, struct bpe_splitter *splitter, struct span token,
               struct buf *out);
void bpe_splitter_release(struct bpe_splitter *splitter);
