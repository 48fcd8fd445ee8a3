// The tool as a process: its standard descriptors, and the signals that stop it.
#pragma once

// Refuses a closed standard output. From now on a signal that stops the tool removes its temporary
// files and marks its output as failed, and a closed pipe ends it quietly.
void process_prepare(void);

// As mkstemp, but the file is removed if the tool fails or is stopped. `path` must last until the
// file is kept.
int process_make_temporary(char *path);
void process_keep_temporary(const char *path);
