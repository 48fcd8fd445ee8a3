// String literals as Python prints them.
#pragma once

#include "base/buf.h"

// Adds the value of the literal that starts `*text`, with any that follow it after white space as
// pprint splits them, and moves past. False if one is not closed on its line, or has a bad escape.
bool python_string_read(struct span *text, struct buf *value);
