// In word2vec's binary form a space ends a key, but a key may have spaces too, and so may the bytes
// of a vector. Nothing marks which is which, so the readings are compared.
#pragma once

#include "base/span.h"

struct key_end {
    const char *space;
    bool is_doubtful; // another space would serve as well
};

// `rest` starts at the key's first space, and `bytes` of float32 values can follow that.
// `has_newlines` tells that a newline followed the vector before.
struct key_end binary_key_end(struct span rest, size_t bytes, bool has_newlines);
// Valid UTF-8, with no control byte but white space.
bool looks_like_text(struct span bytes);
