// Runs tools in this process, on files that libFuzzer fills.
//
// FUZZ_FILES names the files, split by spaces, and FUZZ_COMMANDS has a command a line. An input's
// first byte picks the command, and the rest is the files, split by FILE_SEPARATOR.
#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <sanitizer/allocator_interface.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/span.h"

enum {
    FILE_SEPARATOR = 0x1c,
    WORDS_MOST = 32,
    ALLOCATIONS_MOST = 1 << 22,
    PAGE_BYTES = 4096
};

struct command {
    int (*main)(int argc, char **argv);
    int argc;
    char *argv[WORDS_MOST];
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
_Noreturn void fuzz_exit(int status);
void *fuzz_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset);
int fuzz_munmap(void *address, size_t size);
uint64_t fuzz_checksum(const void *bytes, size_t size, uint64_t seed);

extern char __start_tool_data[], __stop_tool_data[], __start_tool_bss[], __stop_tool_bss[];

// libFuzzer's callbacks have no context.
static struct {
    struct command commands[WORDS_MOST];
    int command_count;
    int files[WORDS_MOST], file_count, null_device;
    char *data_at_start;
    jmp_buf on_exit;
    bool tracking;
    void *allocations[ALLOCATIONS_MOST];
    size_t allocation_count;
} harness;

void fuzz_exit(int status)
{
    longjmp(harness.on_exit, status + 1);
}

// On the heap, a read past the end is caught, and a failed tool's mappings are freed.
void *fuzz_mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
    (void)protection, (void)flags;
    if (posix_memalign(&address, PAGE_BYTES, size) != 0)
        return MAP_FAILED;
    memset(address, 0, size);
    return fd < 0 || pread(fd, address, size, offset) >= 0 ? address : MAP_FAILED;
}

int fuzz_munmap(void *address, size_t size)
{
    (void)size;
    free(address);
    return 0;
}

uint64_t fuzz_checksum(const void *bytes, size_t size, uint64_t seed)
{
    (void)bytes, (void)size, (void)seed;
    return 0;
}

static void track(const volatile void *memory, size_t size)
{
    (void)size;
    if (harness.tracking && harness.allocation_count < ALLOCATIONS_MOST)
        harness.allocations[harness.allocation_count++] = (void *)memory;
}

static void ignore_free(const volatile void *memory)
{
    (void)memory;
}

// Not memcpy, which would object to the padding that ASan puts between variables.
static void copy_section(volatile char *to, const char *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (char)(from ? from[i] : 0);
}

// Then does what the end of a process would: frees its memory and closes its files.
static void run_command(const struct command *command)
{
    struct command copy = *command; // getopt reorders the words
    copy_section(__start_tool_data, harness.data_at_start, __stop_tool_data - __start_tool_data);
    copy_section(__start_tool_bss, NULL, __stop_tool_bss - __start_tool_bss);
    dup2(harness.null_device, STDOUT_FILENO);
    int first_free = dup(harness.null_device);
    close(first_free);
    if (!setjmp(harness.on_exit))
        copy.main(copy.argc, copy.argv);
    harness.tracking = false;
    while (harness.allocation_count) {
        void *memory = harness.allocations[--harness.allocation_count];
        if (__sanitizer_get_ownership(memory))
            free(memory);
    }
    dup2(harness.null_device, STDOUT_FILENO);
    for (int fd = first_free; fd < first_free + 4; fd++)
        close(fd);
}

static int split_words(char *text, const char *separators, char **words)
{
    int count = 0;
    for (char *word; count < WORDS_MOST - 2 && (word = strsep(&text, separators));)
        if (*word)
            words[count++] = word;
    if (!count)
        errx(2, "set FUZZ_FILES and FUZZ_COMMANDS, as tests/fuzz/run does");
    return count;
}

static void parse_command(char *line, struct command *command)
{
    static char one_thread[] = "-j1";
    command->argc = split_words(line, " ", command->argv);
    command->argv[command->argc++] = one_thread;
    char symbol[64];
    snprintf(symbol, sizeof symbol, "main_%s", command->argv[0]);
    for (char *dash; (dash = strchr(symbol, '-'));)
        *dash = '_';
    command->main = (int (*)(int, char **))dlsym(RTLD_DEFAULT, symbol);
    if (!command->main)
        errx(2, "there is no tool %s", command->argv[0]);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    char *words[WORDS_MOST] = {0};
    harness.null_device = open("/dev/null", O_WRONLY);
    harness.data_at_start = malloc(__stop_tool_data - __start_tool_data);
    copy_section(harness.data_at_start, __start_tool_data, __stop_tool_data - __start_tool_data);
    harness.command_count = split_words(getenv("FUZZ_COMMANDS"), "\n", words);
    // Once untracked, on the seeds: what the C library allocates on first use must stay.
    setvbuf(stdout, NULL, _IONBF, 0);
    for (int i = 0; i < harness.command_count; i++) {
        parse_command(words[i], &harness.commands[i]);
        run_command(&harness.commands[i]);
    }
    harness.file_count = split_words(getenv("FUZZ_FILES"), " ", words);
    for (int i = 0; i < harness.file_count; i++)
        if ((harness.files[i] = open(words[i], O_WRONLY)) < 0)
            err(2, "%s", words[i]);
    __sanitizer_install_malloc_and_free_hooks(track, ignore_free);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    struct span rest = {(const char *)data + 1, size - 1};
    for (int i = 0; i < harness.file_count; i++) {
        struct span part = rest;
        if (i + 1 < harness.file_count)
            span_split(&rest, FILE_SEPARATOR, &part);
        if (pwrite(harness.files[i], part.data, part.len, 0) != (ssize_t)part.len ||
            ftruncate(harness.files[i], (off_t)part.len) != 0)
            err(2, "writing an input");
    }
    harness.tracking = true;
    run_command(&harness.commands[data[0] % harness.command_count]);
    return 0;
}
