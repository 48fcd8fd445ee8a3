#include "topic/words/saved_object.h"

enum {
    HEAD_BYTES = 256 // a pickle names its class within these
};

#define WRITE_WORDS(words) \
    "print(*" words ", sep='\\n', file=open('words.txt', 'w', encoding='utf-8'), flush=True)"

static _Noreturn void fail_saved(const struct source *source, const char *what, const char *python)
{
    fail_at((struct place){source_name(source), 0},
            "this is %s. For 'to-tsv npy --vocab words.txt topics.npy', load it in Python as "
            "model and run: %s",
            what, python);
}

static _Noreturn void fail_pickle(struct source *source)
{
    struct buf head = {0};
    source_append(source, &head, HEAD_BYTES);
    if (memmem(head.data, head.len, "sklearn", strlen("sklearn")))
        fail_saved(source, "a Python pickle from scikit-learn",
                   "numpy.save('topics.npy', model.components_); " WRITE_WORDS(
                       "vectorizer.get_feature_names_out()"));
    fail_saved(source, "a Python pickle, as gensim saves a model or a dictionary",
               "numpy.save('topics.npy', model.get_topics()); " WRITE_WORDS(
                   "map(model.id2word.__getitem__, range(len(model.id2word)))"));
}

// Its files start with the kind of model and a NUL.
static bool is_from_tomotopy(struct source *source)
{
    const struct span kinds[] = {SPAN("LDA\0"), SPAN("CTM\0"),  SPAN("DMR\0"),  SPAN("DTM\0"),
                                 SPAN("PTM\0"), SPAN("hLDA\0"), SPAN("SLDA\0"), SPAN("GDMR\0")};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (source_starts_with(source, kinds[i]))
            return true;
    return false;
}

struct source *open_unless_saved_object(const char *path)
{
    struct source *source = source_open(path);
    // The opcode PROTO and a version, with which no UTF-8 starts.
    for (char start[] = "\x80\x02"; start[1] <= 5; start[1]++)
        if (source_starts_with(source, span_of(start)))
            fail_pickle(source);
    if (is_from_tomotopy(source))
        fail_saved(source, "a model in tomotopy's binary form",
                   "numpy.save('topics.npy', [model.get_topic_word_dist(k) for k in "
                   "range(model.k)]); " WRITE_WORDS("model.used_vocabs"));
    return source;
}
