#include "io/output.h"
#include "text/token_options.h"
#include "topic/report/report.h"

// Their order says which files a --name is for. Each value points into the argument that gave it.
static void merge_in_order(struct report_job *job, struct text_list *lists, char **argv)
{
    size_t taken[ARGUMENT_KINDS] = {0};
    for (; *argv; argv++)
        for (enum argument_kind kind = 0; kind < ARGUMENT_KINDS; kind++) {
            const char *next =
                taken[kind] < lists[kind].len ? lists[kind].items[taken[kind]] : NULL;
            if (!next || (uintptr_t)next - (uintptr_t)*argv > strlen(*argv))
                continue;
            ARRAY_PUSH(job->arguments, (struct report_argument){kind, next});
            taken[kind]++;
        }
    for (size_t kind = 0; kind < ARGUMENT_KINDS; kind++)
        free(lists[kind].items);
}

int main(int argc, char **argv)
{
    struct report_job job = {.top_words = TOP_WORDS_DEFAULT, .perplexity = HELDOUT_DEFAULTS};
    struct text_list lists[ARGUMENT_KINDS] = {0};
    const char *heldout = NULL, *reference = NULL;
    const struct option_row options[] = {
        OPTION_LIST('t', "topics", "FILE", &lists[ARGUMENT_TOPICS],
                    "a model's topics, or a folder of them; repeat it to compare"),
        OPTION_LIST('m', "model", "FILE", &lists[ARGUMENT_MODEL],
                    "a model, or a folder of them; its top words are its topics"),
        OPTION_LIST(0, "name", "NAME", &lists[ARGUMENT_NAME],
                    "of a model (its file's); files with one name are runs"),
        OPTION_TEXT(0, "measures", "A,B", &job.measures,
                    "(" REPORT_MEASURES_DEFAULT "); also c_p, unmet, exclusivity, irbo..."),
        OPTION_TEXT(0, "heldout", "FILE", &heldout, "unseen documents, for perplexity"),
        OPTION_TEXT(0, "reference", "FILE", &reference, "a second corpus, such as Wikipedia"),
        OPTION_TEXT(0, "labels", "FIELD", &job.labels,
                    "the documents' classes, for purity, NMI, ARI"),
        OPTION_TEXT('v', "vectors", "FILE", &job.vectors, "word vectors, for emb-coherence"),
        OPTION_FLAG(0, "gensim", &job.gensim, "count windows as gensim does"),
        OPTION_CHOICE(0, "missing", "na|skip", &job.missing, "a word that a corpus lacks (na)"),
        OPTION_TOP_WORDS(&job.top_words),
        OPTION_FLAG(0, "stemmed", &job.stemmed,
                    "with --stem: topics and models hold stems already"),
        OPTION_FLAG(0, "as-is", &job.as_is, "all inputs hold tokens already"),
        OPTIONS_TABLE_STYLE(&job.style),
        OPTIONS_AS_IN("tokenize"),
        OPTIONS_TOKEN_RULES(&job.rules),
        OPTIONS_AS_IN("perplex"),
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
    merge_in_order(&job, lists, argv);
    job.topics = cli_stream(&cli, STREAM_TOPICS, "-");
    job.model = cli_stream(&cli, STREAM_TABLE, "-");
    job.corpus = cli_stream(&cli, STREAM_DOCUMENTS, NULL);
    if (heldout)
        job.heldout = cli_stream(&cli, STREAM_DOCUMENTS, heldout);
    if (reference)
        job.reference = cli_stream(&cli, STREAM_DOCUMENTS, reference);
    job.style.scores = cli.format;
    job.style.digits_given = cli_given(&cli, "digits");
    job.threads = cli.threads;
    topic_report(&job);
    free(job.arguments.items);
    return output_close();
}
