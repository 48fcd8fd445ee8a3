#include "run/cli.h"

#include <getopt.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/output.h"
#include "io/process.h"
#include "run/threads.h"

enum {
    LONG_ONLY = 256, // getopt's code for a row with no letter is this plus its position
    HELP_COLUMN = 26,
    HELP_WIDTH = 100
};

struct table {
    struct option_row rows[OPTIONS_MOST];
    const char *explained_in[OPTIONS_MOST]; // another tool, for a row that --help only names
    size_t count;
    bool help, version;
};

static void gather_rows(struct table *table, const struct tool *tool, struct cli *cli)
{
    const struct {
        unsigned needs;
        struct option_row row;
    } shared[] = {
        {TAKES_HEADER,
         OPTION_FLAG('H', "header", &cli->header, "write the header, and take one of any names")},
        {TAKES_TEXT, OPTION_TEXT(0, "text", "FIELD", &cli->text_field,
                                 "the text's field, by number or name (the last)")},
        {TAKES_HEADER | TAKES_AS_TEXT,
         OPTION_FLAG(0, "as-text", &cli->as_text, "read lines that look like another format")},
        {TAKES_END_MARK,
         OPTION_FLAG(0, "end-mark", &cli->end_mark, "write a blank line after each answer")},
        {TAKES_SCORES, OPTION_COUNT(0, "digits", &cli->format.digits, 1, DIGITS_EXACT,
                                    "significant digits of a score (6)")},
        {TAKES_SCORES, OPTION_TEXT(0, "na", "TEXT", &cli->format.na,
                                   "stands for a score that can't be computed (NA)")},
        {0, OPTION_COUNT('j', "threads", &cli->threads, 1, THREADS_MOST, "threads (all CPUs)")},
        {0, OPTION_FLAG('h', "help", &table->help, "show this help")},
        {0, OPTION_FLAG(0, "version", &table->version, "show the version")},
    };
    const char *page = NULL;
    for (const struct option_row *row = tool->options; row && (row->name || row->help); row++) {
        page = row->name ? page : row->help;
        table->explained_in[table->count] = row->name && page && *page ? page : NULL;
        if (row->name)
            table->rows[table->count++] = *row;
    }
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        if (!shared[i].needs || shared[i].needs & tool->takes)
            table->rows[table->count++] = shared[i].row;
}

// Lists the rows that another tool explains, from `first` on, and returns the last of them.
static size_t add_borrowed(struct buf *out, const struct table *table, size_t first)
{
    size_t line_start = out->len, i = first;
    buf_printf(out, "  As in %s:", table->explained_in[first]);
    for (; i < table->count && table->explained_in[i] == table->explained_in[first]; i++) {
        const struct option_row *row = &table->rows[i];
        const char *value = row->value ? row->value : "";
        if (out->len - line_start + strlen(" -- ") + strlen(row->name) + strlen(value) >
            HELP_WIDTH) {
            line_start = out->len + 1;
            buf_printf(out, "\n   ");
        }
        buf_printf(out, " --%s%s%s", row->name, *value ? " " : "", value);
    }
    buf_add_char(out, '\n');
    return i - 1;
}

static void add_help(struct buf *out, const struct tool *tool, const struct table *table)
{
    buf_printf(out, "Usage: %s %s\n%s\n\n", tool->name, tool->usage, tool->summary);
    for (size_t i = 0; i < table->count; i++) {
        if (table->explained_in[i]) {
            i = add_borrowed(out, table, i);
            continue;
        }
        const struct option_row *row = &table->rows[i];
        size_t start = out->len;
        if (row->letter)
            buf_printf(out, "  -%c, --%s", row->letter, row->name);
        else
            buf_printf(out, "      --%s", row->name);
        if (row->value)
            buf_printf(out, " %s", row->value);
        int gap = HELP_COLUMN - (int)(out->len - start);
        buf_printf(out, "%s%*s%s\n", gap < 2 ? "\n" : "", gap < 2 ? HELP_COLUMN : gap, "",
                   row->help);
    }
    buf_printf(out, "\nExample:\n  %s\n", tool->example);
}

static void set_number(const struct option_row *row, struct span text)
{
    uint64_t count = 0;
    double real = 0;
    bool whole = row->type == OPTION_IS_COUNT;
    bool parsed = whole ? parse_count(text, &count) : parse_real(text, &real);
    real = whole ? (double)count : real;
    if (!parsed || real < row->least || real > row->most)
        fail_usage("--%s takes a %snumber from %.15g to %.15g, not %s", row->name,
                   whole ? "whole " : "", row->least, row->most, quoted(text).text);
    if (whole)
        *(size_t *)row->target = count;
    else
        *(double *)row->target = real;
}

static void set_option(const struct option_row *row, const char *argument, bool again)
{
    switch (row->type) {
    case OPTION_IS_FLAG:
        *(bool *)row->target = true;
        break;
    case OPTION_IS_TEXT:
    case OPTION_IS_OUTPUT:
        // The second would silently replace the first, which may be a whole input.
        if (again && strcmp(*(const char **)row->target, argument) != 0)
            fail_usage("--%s is given twice", row->name);
        *(const char **)row->target = argument;
        break;
    case OPTION_IS_LIST:
        ARRAY_PUSH(*(struct text_list *)row->target, argument);
        break;
    case OPTION_IS_COUNT:
    case OPTION_IS_REAL:
        set_number(row, span_of(argument));
        break;
    case OPTION_IS_CHOICE:
        if (again && *(int *)row->target != span_choice(span_of(argument), row->value))
            fail_usage("--%s is given twice", row->name);
        *(int *)row->target = span_choice(span_of(argument), row->value);
        if (*(int *)row->target < 0)
            fail_usage("--%s takes %s, not %s", row->name, row->value,
                       quoted(span_of(argument)).text);
        break;
    }
}

static _Noreturn void fail_option(const struct tool *tool, int code, const char *argument)
{
    char letter[] = {'-', (char)optopt, '\0'};
    bool is_short = optopt > 0 && optopt < LONG_ONLY && strncmp(argument, "--", 2) != 0;
    fail_usage("%s %s; see %s --help", code == ':' ? "no value after" : "unknown option",
               quoted(span_of(is_short ? letter : argument)).text, tool->name);
}

static void read_arguments(const struct tool *tool, const struct table *table, struct cli *cli,
                           int argc, char **argv)
{
    struct option longs[OPTIONS_MOST + 1] = {0};
    char letters[2 * OPTIONS_MOST + 2] = ":", *next_letter = letters + 1;
    for (size_t i = 0; i < table->count; i++) {
        const struct option_row *row = &table->rows[i];
        longs[i] = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                   row->letter ? row->letter : LONG_ONLY + (int)i};
        if (row->letter)
            *next_letter++ = row->letter;
        if (row->letter && row->value)
            *next_letter++ = ':';
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        size_t i = 0;
        while (i < table->count && longs[i].val != code)
            i++;
        if (i == table->count)
            fail_option(tool, code, argv[optind - 1]);
        set_option(&table->rows[i], optarg, cli->given[i]);
        cli->given[i] = table->rows[i].name;
    }
    cli->operands = (const char *const *)argv + optind;
    cli->operand_count = (size_t)(argc - optind);
}

static bool is_same_file(const struct stat *output, const char *path)
{
    struct stat input;
    return path && (strcmp(path, "-") ? stat(path, &input) : fstat(STDIN_FILENO, &input)) == 0 &&
           input.st_dev == output->st_dev && input.st_ino == output->st_ino;
}

static void protect_inputs(const struct table *table, const struct cli *cli,
                           const struct option_row *writing)
{
    const char *path = *(const char **)writing->target;
    struct stat output;
    if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return;
    bool is_input = is_same_file(&output, "-");
    for (size_t i = 0; i < cli->operand_count; i++)
        is_input |= is_same_file(&output, cli->operands[i]);
    for (const struct option_row *row = table->rows; row < table->rows + table->count; row++) {
        const struct text_list *list = row->target;
        for (size_t i = 0; row->type == OPTION_IS_LIST && i < list->len; i++)
            is_input |= is_same_file(&output, list->items[i]);
        is_input |=
            row->type == OPTION_IS_TEXT && is_same_file(&output, *(const char **)row->target);
    }
    if (is_input)
        fail_usage("--%s would replace %s, which is an input", writing->name,
                   quoted(span_of(path)).text);
}

struct cli cli_parse(const struct tool *tool, int argc, char **argv)
{
    diag_init(tool->name);
    process_prepare();
    struct cli cli = {.threads = threads_available(), .format = {DIGITS_DEFAULT, "NA"}};
    struct table table = {0};
    gather_rows(&table, tool, &cli);
    read_arguments(tool, &table, &cli, argc, argv);
    if (table.help)
        add_help(output_buf(), tool, &table);
    else if (table.version)
        buf_printf(output_buf(), "%s (lexpipe) %s\n", tool->name, LEXPIPE_VERSION);
    if (table.help || table.version)
        exit(output_close());
    if (strpbrk(cli.format.na, "\t\r\n"))
        fail_usage("--na can't hold a tab or a line end");
    for (size_t i = 0; i < table.count; i++)
        if (table.rows[i].type == OPTION_IS_OUTPUT)
            protect_inputs(&table, &cli, &table.rows[i]);
    return cli;
}

bool cli_given(const struct cli *cli, const char *name)
{
    for (size_t i = 0; i < OPTIONS_MOST; i++)
        if (cli->given[i] && strcmp(cli->given[i], name) == 0)
            return true;
    return false;
}

struct stream cli_stream(const struct cli *cli, enum stream_kind kind, const char *path)
{
    bool has_labels = kind >= STREAM_DOCUMENTS;
    return (struct stream){
        .kind = kind,
        .path = path,
        .paths = cli->operands,
        .path_count = cli->operand_count,
        .header = has_labels && cli->header,
        .as_text = cli->as_text,
        .text_field = has_labels && !path ? cli->text_field : NULL,
        // A scorer answers each topic, wherever they come from.
        .whole = kind == STREAM_TERMINOLOGY || (path && kind != STREAM_TOPICS),
    };
}

void cli_check_inputs(const struct cli *cli, const char *first_option, const char *first_path,
                      const char *second_option, const char *second_path)
{
    if (!first_path && !second_path)
        fail_usage("give %s or %s; the one left out is the main input", first_option,
                   second_option);
    if (first_path && second_path && cli->operand_count)
        fail_usage("%s and %s name both inputs, so %s would not be read", first_option,
                   second_option, quoted(span_of(cli->operands[0])).text);
}
