#include "io/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/diag.h"

enum {
    TEMPORARIES_MOST = 8,
    PIPE_BYTES_MOST = 1 << 20, // that Linux allows by default
    MARK_WAIT_MS = 3000
};

static const char *_Atomic temporaries[TEMPORARIES_MOST];

static void remove_temporaries(void *unused)
{
    (void)unused;
    for (size_t i = 0; i < TEMPORARIES_MOST; i++) {
        const char *path = atomic_exchange(&temporaries[i], NULL);
        if (path)
            unlink(path);
    }
}

int process_make_temporary(char *path)
{
    size_t slot = 0;
    while (slot < TEMPORARIES_MOST && temporaries[slot])
        slot++;
    if (slot == TEMPORARIES_MOST)
        fail("more than %d files are being written", TEMPORARIES_MOST);
    temporaries[slot] = path;
    return mkstemp(path);
}

void process_keep_temporary(const char *path)
{
    for (size_t i = 0; i < TEMPORARIES_MOST; i++)
        if (temporaries[i] == path)
            temporaries[i] = NULL;
}

static void write_mark(struct span line)
{
    // Other threads write on, but no longer to the real output.
    int output = dup(STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
#ifdef F_SETPIPE_SZ
    // The pipe may be full, and its reader slow.
    fcntl(output, F_SETPIPE_SZ, PIPE_BYTES_MOST);
#endif
    if (!isatty(output) &&
        poll(&(struct pollfd){.fd = output, .events = POLLOUT}, 1, MARK_WAIT_MS) > 0)
        (void)!write(output, line.data, line.len);
}

// It calls only what is safe in a signal handler.
static void stop(int number)
{
    static atomic_flag stopping = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&stopping))
        pause();
    char line[256] = {FAILURE_MARK};
    char *end = stpcpy(stpcpy(line + 1, diag_tool()),
                       number == SIGBUS ? ": a file was cut short or lost while it was in use\n"
                                        : ": stopped by a signal\n");
    signal(SIGPIPE, SIG_IGN);
    remove_temporaries(NULL);
    write_mark(span_between(line, end));
    if (number == SIGBUS) {
        (void)!write(STDERR_FILENO, line + 1, (size_t)(end - line - 1));
        _exit(1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

// The next file to be opened would take a closed descriptor's place, and get what is meant for it.
static void fill_closed_descriptors(void)
{
    for (int fd = STDERR_FILENO; fd >= STDIN_FILENO; fd--) {
        if (fcntl(fd, F_GETFD) >= 0)
            continue;
        if (fd == STDOUT_FILENO)
            fail("standard output is closed");
        int null = open("/dev/null", O_WRONLY);
        if (null != fd && dup2(null, fd) >= 0)
            close(null);
    }
}

void process_prepare(void)
{
    static struct cleanup on_failure = {.run = remove_temporaries};
    cleanup_add(&on_failure);
    fill_closed_descriptors();
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); // a size limit gets a message
    static const int stoppers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGBUS};
    struct sigaction action = {.sa_handler = stop}, old;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(stoppers); i++)
        if (sigaction(stoppers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) // as by nohup
            sigaction(stoppers[i], &action, NULL);
}
