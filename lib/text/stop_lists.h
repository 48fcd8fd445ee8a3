// The built-in stop lists.
#pragma once

// The words of the language's list, split by spaces; or NULL.
const char *built_in_stop_words(const char *language);
