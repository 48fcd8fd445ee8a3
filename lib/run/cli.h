// The option table: one list drives parsing and --help, and through that, completion.
#pragma once

#include "base/number.h"
#include "input/reader.h"

enum option_type {
    OPTION_IS_FLAG,   // bool
    OPTION_IS_TEXT,   // const char *
    OPTION_IS_OUTPUT, // const char *: a file to write, which must not be an input
    OPTION_IS_LIST,   // struct text_list: may be given several times
    OPTION_IS_COUNT,  // size_t
    OPTION_IS_REAL,   // double
    OPTION_IS_CHOICE, // int or enum: the position in `value`, "a|b|c"
};

struct text_list {
    const char **items;
    size_t len, capacity;
};

// The target holds the default. A letter has one meaning across the suite; 0 is none.
struct option_row {
    char letter;
    const char *name;
    const char *value;
    enum option_type type;
    void *target;
    double least, most;
    const char *help;
};

// clang-format off
#define OPTION_FLAG(letter, name, target, help) \
    {letter, name, NULL, OPTION_IS_FLAG, (bool *){target}, 0, 0, help}
#define OPTION_TEXT(letter, name, value, target, help) \
    {letter, name, value, OPTION_IS_TEXT, (const char **){target}, 0, 0, help}
#define OPTION_OUTPUT(letter, name, target, help) \
    {letter, name, "FILE", OPTION_IS_OUTPUT, (const char **){target}, 0, 0, help}
#define OPTION_LIST(letter, name, value, target, help) \
    {letter, name, value, OPTION_IS_LIST, (struct text_list *){target}, 0, 0, help}
#define OPTION_COUNT(letter, name, target, least, most, help) \
    {letter, name, "N", OPTION_IS_COUNT, (size_t *){target}, least, most, help}
#define OPTION_REAL(letter, name, value, target, least, most, help) \
    {letter, name, value, OPTION_IS_REAL, (double *){target}, least, most, help}
#define OPTION_CHOICE(letter, name, choices, target, help) \
    {letter, name, choices, OPTION_IS_CHOICE, target, 0, 0, help}
// --help only names the rows that follow, up to the next of these; with "" it explains them again.
#define OPTIONS_AS_IN(tool) {.help = (tool)}
#define OPTIONS_END {0}
// clang-format on

// The shared options that a tool takes. All take -j, --help and --version.
enum {
    TAKES_HEADER = 1,   // -H
    TAKES_TEXT = 2,     // --text
    TAKES_SCORES = 4,   // --digits, --na
    TAKES_END_MARK = 8, // --end-mark
    TAKES_AS_TEXT = 16, // --as-text, which also comes with -H
};

struct tool {
    const char *name;
    const char *usage;   // what follows the name
    const char *summary; // a line or two
    const char *example;
    unsigned takes;
    const struct option_row *options;
};

enum {
    OPTIONS_MOST = 64
};

struct cli {
    size_t threads;
    bool header;
    bool as_text;
    bool end_mark;
    const char *text_field;
    struct score_format format;
    const char *const *operands;
    size_t operand_count;
    const char *given[OPTIONS_MOST]; // long names
};

// Starts the tool: names it for messages, and exits on --help, --version or bad usage.
struct cli cli_parse(const struct tool *tool, int argc, char **argv);
bool cli_given(const struct cli *cli, const char *name);
// The input at `path`, or with NULL the main one: the operands, else standard input. -H applies to
// documents, topics and mentions; --text to the main input. Set them yourself for other cases.
struct stream cli_stream(const struct cli *cli, enum stream_kind kind, const char *path);
// For a tool with two inputs, of which one that is left out is the main input: refuses leaving out
// both, and operands when neither is.
void cli_check_inputs(const struct cli *cli, const char *first_option, const char *first_path,
                      const char *second_option, const char *second_path);
