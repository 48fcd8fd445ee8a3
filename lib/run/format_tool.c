#include "run/format_tool.h"

const char *cli_take_format(struct cli *cli)
{
    if (!cli->operand_count)
        fail_usage("name a format; %s --help lists them", diag_tool());
    cli->operand_count--;
    return *cli->operands++;
}

void fail_no_such_format(const char *name)
{
    fail_usage("%s is not a format; the format comes first, and %s --help lists them",
               quoted(span_of(name)).text, diag_tool());
}

void cli_check_format_options(const struct cli *cli, const char *format, const char *takes,
                              const char *needs)
{
    for (size_t i = 0; i < OPTIONS_MOST; i++) {
        const char *name = cli->given[i];
        if (name && strcmp(name, "threads") != 0 && span_choice(span_of(name), takes) < 0)
            fail_usage("%s does not take --%s", format, name);
    }
    if (needs && !cli_given(cli, needs))
        fail_usage("%s needs --%s", format, needs);
}
