// For a tool whose first operand names a format, which decides the options that apply.
#pragma once

#include "run/cli.h"

// Takes the format's name off the operands.
const char *cli_take_format(struct cli *cli);
_Noreturn void fail_no_such_format(const char *name);
// `takes` has long names of options, split by '|'. `needs` is one that must be given, or NULL.
void cli_check_format_options(const struct cli *cli, const char *format, const char *takes,
                              const char *needs);
