#include "base/diag.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/progress.h"

enum {
    MESSAGE_BYTES = 2048
};

static const char *tool_name = "lexpipe";
static struct cleanup *cleanups;
static pthread_mutex_t failing = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local const struct diversion *diverted;
static _Thread_local bool failed_already;

void diag_init(const char *tool)
{
    tool_name = tool;
    progress_init(tool);
}

const char *diag_tool(void)
{
    return tool_name;
}

static struct span compose(char line[MESSAGE_BYTES], struct place at, const char *format,
                           va_list arguments)
{
    int room = MESSAGE_BYTES / 2;
    int head;
    if (at.line)
        head = snprintf(line, room, "%s: %s:%ju: ", tool_name, at.file, (uintmax_t)at.line);
    else if (at.file)
        head = snprintf(line, room, "%s: %s: ", tool_name, at.file);
    else
        head = snprintf(line, room, "%s: ", tool_name);
    vsnprintf(line + MIN(head, room - 1), room, format, arguments);
    size_t length = strlen(line);
    line[length] = '\n';
    return (struct span){line, length + 1};
}

void notes_write(struct span lines)
{
    progress_clear();
    fwrite(lines.data, 1, lines.len, stderr);
}

static _Noreturn void die(int status, struct place at, const char *format, va_list arguments)
{
    char line[MESSAGE_BYTES + 1] = {FAILURE_MARK};
    struct span message = compose(line + 1, at, format, arguments);
    if (diverted)
        diverted->await_turn(diverted->context);
    if (!failed_already)
        pthread_mutex_lock(&failing);
    failed_already = true;
    signal(SIGPIPE, SIG_IGN);
    // Each is removed before it runs, since it may fail in turn.
    while (cleanups) {
        struct cleanup *cleanup = cleanups;
        cleanups = cleanup->next;
        cleanup->run(cleanup->context);
    }
    notes_write(message);
    if (!isatty(STDOUT_FILENO)) {
        fwrite(line, 1, message.len + 1, stdout);
        fflush(stdout);
    }
    _exit(status);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    die(1, (struct place){0}, format, arguments);
}

void fail_at(struct place at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    die(1, at, format, arguments);
}

void fail_errno(const char *file)
{
    fail_at((struct place){file, 0}, "%s", strerror(errno));
}

void fail_usage(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    die(2, (struct place){0}, format, arguments);
}

static void tell(struct place at, const char *format, va_list arguments)
{
    char line[MESSAGE_BYTES];
    struct span message = compose(line, at, format, arguments);
    if (diverted)
        diverted->keep_note(diverted->context, message);
    else
        notes_write(message);
}

void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell((struct place){0}, format, arguments);
    va_end(arguments);
}

void note_at(struct place at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(at, format, arguments);
    va_end(arguments);
}

struct quoted quoted(struct span text)
{
    struct quoted result = {"'"};
    size_t shown = MIN(text.len, sizeof result.text - sizeof "'...'");
    while (shown > 0 && shown < text.len && is_utf8_tail(text.data[shown]))
        shown--;
    for (size_t i = 0; i < shown; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        result.text[1 + i] = (char)(byte < ' ' || byte == 0x7f ? ' ' : byte);
    }
    snprintf(result.text + 1 + shown, sizeof "...'", "%s'", shown < text.len ? "..." : "");
    return result;
}

void cleanup_add(struct cleanup *cleanup)
{
    cleanup->next = cleanups;
    cleanups = cleanup;
}

void diag_divert(const struct diversion *diversion)
{
    diverted = diversion;
}
