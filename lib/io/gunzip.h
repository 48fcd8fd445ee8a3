// Streaming gzip, every member of it. zlib parses the headers and ISA-L inflates.
#pragma once

#include "base/span.h"

struct gunzip *gunzip_new(const char *file_name);
// Inflates from the front of `*packed`, which it advances. Returns 0 only when that is used up.
size_t gunzip_step(struct gunzip *gunzip, struct span *packed, char *out, size_t room);
// Fails if the input ended inside a member.
void gunzip_check_end(const struct gunzip *gunzip);
void gunzip_free(struct gunzip *gunzip);
