// Names for models that have none but their files'.
#pragma once

#include "base/strtab.h"

// Adds a distinct name for each file: its base name where that tells them apart.
void name_models_after_files(const char *const *paths, size_t count, struct strtab *names);
