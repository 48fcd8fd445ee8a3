#include "io/output.h"
#include "text/token_options.h"
#include "topic/report/report.h"

int main(int argc, char **argv)
{
    struct report_job job = {.top_words = TOP_WORDS_DEFAULT, .perplexity = HELDOUT_DEFAULTS};
    const struct option_row options[] = {
        OPTION_LIST('t', "topics", "FILE", &job.topics, "a model's topics; repeat it to compare"),
        OPTION_LIST('m', "model", "FILE", &job.models,
                    "a model, for loglik; with no -t, its top words are scored"),
        OPTION_LIST(0, "name", "NAME", &job.names, "each model's name (its file's)"),
        OPTION_TEXT(0, "heldout", "FILE", &job.heldout, "unseen documents, for perplexity"),
        OPTION_TEXT(0, "reference", "FILE", &job.reference,
                    "titles and texts, for Wikipedia and search coherence"),
        OPTION_TEXT(0, "measures", "A,B", &job.measures,
                    "of coherence in the corpus (" REPORT_MEASURES_DEFAULT ")"),
        OPTION_CHOICE(0, "missing", "na|skip", &job.missing, "a word that a corpus lacks (na)"),
        OPTION_TOP_WORDS(&job.top_words),
        OPTIONS_TOKEN_RULES(&job.rules),
        OPTION_FLAG(0, "stemmed", &job.stemmed, "with --stem: the topics hold stems already"),
        OPTION_FLAG(0, "as-is", &job.as_is, "all inputs hold tokens already"),
        OPTIONS_TABLE_STYLE(&job.style),
        OPTIONS_HELDOUT(&job.perplexity),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "topic-report",
        .usage = "[-t TOPICS]... [-m MODEL]... [OPTION]... [CORPUS]...",
        .summary = "Score and compare topic models on raw text, and lay the scores out as a table.",
        .example = "topic-report -t topics.tsv --stop en --format html corpus.tsv > report.html",
        .takes = TAKES_HEADER | TAKES_TEXT | TAKES_SCORES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    job.style.scores = cli.format;
    job.style.digits_given = cli_given(&cli, "digits");
    topic_report(&job, &cli);
    free(job.topics.items);
    free(job.models.items);
    free(job.names.items);
    return output_close();
}
