// Messages on standard error, and the one way to fail.
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "base/span.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// Starts the line with which a failed tool ends its standard output. Its message follows.
#define FAILURE_MARK '\x18'

// A place in an input. Line 0 is the file as a whole.
struct place {
    const char *file;
    uint64_t line;
};

void diag_init(const char *tool);
const char *diag_tool(void);

// Bad data, or a failed read or write: exit 1.
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail_at(struct place at, const char *format, ...) PRINTF_LIKE(2);
_Noreturn void fail_errno(const char *file);
// Bad usage: exit 2.
_Noreturn void fail_usage(const char *format, ...) PRINTF_LIKE(1);

void note(const char *format, ...) PRINTF_LIKE(1);
void note_at(struct place at, const char *format, ...) PRINTF_LIKE(2);
// Writes notes that a diversion held back.
void notes_write(struct span lines);

// Users' text for a message, cut short and without control bytes: fail("%s", quoted(s).text).
struct quoted {
    char text[96];
};
struct quoted quoted(struct span text);

// Work to do before a failure exits. The node must last as long as the process.
struct cleanup {
    void (*run)(void *context);
    void *context;
    struct cleanup *next;
};
void cleanup_add(struct cleanup *cleanup);

// Lets a worker thread keep its notes, and hold back its failure, until its turn.
struct diversion {
    void (*keep_note)(void *context, struct span line);
    void (*await_turn)(void *context);
    void *context;
};
void diag_divert(const struct diversion *diversion);
