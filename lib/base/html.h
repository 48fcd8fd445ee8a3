// Users' text in a web page.
#pragma once

#include "base/buf.h"

// Adds text that stays text, in an element or in a quoted attribute.
void buf_add_html(struct buf *out, struct span text);
