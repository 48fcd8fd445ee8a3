#include "link/coverage/coverage.h"
#include "io/output.h"
#include "run/cli.h"

int main(int argc, char **argv)
{
    struct coverage_options chosen = {0};
    const char *terminology_path = NULL;
    const struct option_row options[] = {
        OPTION_TEXT('k', "top", "N,N...", &chosen.ks,
                    "cut-offs by rank (1,2,4... to the longest list)"),
        OPTION_TEXT(0, "min", "SCORE,SCORE...", &chosen.thresholds, "cut-offs by score"),
        OPTION_CHOICE(0, "match", GOLD_MATCH_CHOICES, &chosen.match,
                      "which gold ids must be found (all)"),
        OPTION_TEXT(0, "gold", "FIELD", &chosen.gold_field,
                    "the gold ids' field (the one before the text)"),
        OPTION_TEXT('d', "terminology", "FILE", &terminology_path,
                    "read gold ids by it, and give the ceiling that it allows"),
        OPTION_FLAG(0, "answers", &chosen.answers,
                    "judge the first candidates: precision and recall at each --min"),
        OPTION_FLAG(0, "per-mention", &chosen.per_mention,
                    "give each mention's first covering rank"),
        OPTION_FLAG(0, "no-header", &chosen.no_header, "write no header"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "coverage",
        .usage = "[-k N,N... | --min SCORE,SCORE...] [OPTION]... [CANDIDATES]...",
        .summary =
            "Report how often a mention's gold ids are among its candidates, at each cut-off.",
        .example = "cand-skip -d medic.idx -k 64 mentions.tsv | coverage -k 1,4,16,64",
        .takes = TAKES_HEADER | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    if (chosen.per_mention && (chosen.ks || chosen.thresholds))
        fail_usage("--per-mention gives ranks in the whole list, and takes no cut-offs");
    if (chosen.ks && chosen.thresholds)
        fail_usage("give the cut-offs with -k or with --min, not both");
    if (chosen.ks && chosen.answers)
        fail_usage("--answers judges first candidates, so its cut-offs are those of --min");
    chosen.candidates = cli_stream(&cli, STREAM_TABLE, NULL);
    chosen.candidates.header = cli.header;
    if (terminology_path)
        chosen.terminology = cli_stream(&cli, STREAM_TERMINOLOGY, terminology_path);
    coverage_report(&chosen, cli.format, cli.threads);
    return output_close();
}
