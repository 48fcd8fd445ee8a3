// Stop lists: built in, or the user's.
#pragma once

#include "base/strtab.h"

// Adds the words of a language's list, or else of the file of that name, as folded tokens.
void stop_words_load(struct strtab *words, const char *language_or_path, bool segmented);
