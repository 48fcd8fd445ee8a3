// Builds the trie of a terminology's names.
#pragma once

#include "link/find/name_trie.h"
#include "link/terms/terminology.h"

void name_trie_build(struct name_trie *trie, const struct terminology *terms);
