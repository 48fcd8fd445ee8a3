#include "io/output.h"
#include "link/candidates/generate_tool.h"
#include "link/learn/learnt_names.h"
#include "link/terms/terminology_file.h"
#include "link/vector/embedding_pack.h"

static void check_usage(const struct embedding_options *vectors, const char *output,
                        const struct cli *cli)
{
    if ((vectors->name_vectors_path || vectors->mention_vectors_path) &&
        (vectors->vectors_path || vectors->bpe_path || vectors->pool_given))
        fail_usage("ready-made vectors don't go with -v, --bpe or --pool");
    if (vectors->for_packing != (output != NULL))
        fail_usage("--pack and -o go together");
    if (vectors->for_packing && (cli->operand_count || vectors->mention_vectors_path))
        fail_usage("--pack reads no mentions");
}

// The rows of an index are not those that the vectors were made from.
static void refuse_index(void *context, struct span kind, struct span key, struct span value,
                         struct place at)
{
    (void)context, (void)kind, (void)key, (void)value;
    fail_usage("%s is an index, but --name-vectors needs the terminology itself", at.file);
}

// A linker's own vectors serve unless others are given.
static void use_vectors(struct terminology *terms, const struct embedding_options *vectors,
                        const struct mention_job *job, const char *output)
{
    if (terms->packed && learnt_is_packed(terms->packed) && !vectors->vectors_path) {
        if (output || vectors->mention_vectors_path || vectors->bpe_path || vectors->pool_given)
            fail_usage("%s is a linker, whose own vectors take no --pack, --mention-vectors, --bpe "
                       "or --pool",
                       terms->file_name);
        learnt_generate(terms, job);
        return;
    }
    struct embedding embedding;
    embedding_start(&embedding, terms, vectors);
    if (embedding_is_packed(terms))
        embedding_unpack(&embedding, vectors);
    else
        embedding_build(&embedding, terms, vectors, job->threads);
    if (output)
        embedding_pack(&embedding, output);
    else
        embedding_generate(&embedding, job);
    embedding_release(&embedding);
}

int main(int argc, char **argv)
{
    struct generate_options wanted = {0};
    struct embedding_options vectors = {0};
    const char *output = NULL;
    const struct option_row options[] = {
        GENERATE_OPTIONS(&wanted),
        OPTION_TEXT('v', "vectors", "FILE", &vectors.vectors_path,
                    "word vectors: word2vec, GloVe or fastText .vec"),
        OPTION_CHOICE(0, "pool", "sum|mean|idf", &vectors.pool, "how words make a phrase (sum)"),
        OPTION_TEXT(0, "bpe", "FILE", &vectors.bpe_path,
                    "split tokens by a SentencePiece .vocab or subword-nmt codes"),
        OPTION_TEXT(0, "name-vectors", "FILE", &vectors.name_vectors_path,
                    "in place of -v: a .npy row for each row of the terminology"),
        OPTION_TEXT(0, "mention-vectors", "FILE", &vectors.mention_vectors_path,
                    "with those, a .npy row for each mention"),
        OPTION_FLAG(0, "pack", &vectors.for_packing, "pack the terminology and vectors, for -d"),
        OPTION_OUTPUT('o', "output", &output, "where --pack writes"),
        OPTIONS_END,
    };
    const struct tool tool = {
        .name = "cand-emb",
        .usage = "-d TERMINOLOGY|LINKER [-v VECTORS] [OPTION]... [MENTIONS]...",
        .summary = "Find the names whose vectors have the highest cosine with each mention's.",
        .example = "cand-emb -d medic.tsv -v words.bin -k 5 mentions.tsv",
        .takes = GENERATE_TAKES,
        .options = options,
    };
    struct cli cli = cli_parse(&tool, argc, argv);
    generate_options_settle(&wanted, &cli);
    vectors.pool_given = cli_given(&cli, "pool");
    check_usage(&vectors, output, &cli);

    struct terminology terms;
    struct index_visitor no_index = {refuse_index, NULL};
    terminology_open(&terms, cli_stream(&cli, STREAM_TERMINOLOGY, wanted.terminology_path),
                     vectors.name_vectors_path ? &no_index : NULL, cli.threads);
    if (vectors.name_vectors_path && terms.packed)
        fail_usage("%s is packed, but --name-vectors needs the terminology itself",
                   terms.file_name);
    struct mention_job job = generate_job(&wanted, &cli);
    use_vectors(&terms, &vectors, &job, output);
    terminology_release(&terms);
    return output_close();
}
