// What trainers' own save methods write, which only Python can read.
#pragma once

#include "io/source.h"

// As source_open, but refuses a pickle or tomotopy's binary file, with the lines that export it.
struct source *open_unless_saved_object(const char *path);
