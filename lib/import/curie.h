// Ids as brat and SSSOM want them: a prefix, a colon, and a name that is safe in an address.
#pragma once

#include "base/buf.h"

// The prefix of an id that has none of its own. Such an id is percent-encoded after it.
#define CURIE_OWN_PREFIX "lexpipe"

void curie_add(struct buf *out, struct span id);
// Gives the id back.
void curie_add_id(struct buf *out, struct span curie);
