#include "topic/words/unscored.h"

enum {
    EXAMPLES_MOST = 3
};

struct unscored_example {
    struct place at;
    uint64_t number; // rises through the words of its topic
    struct quoted word;
};

struct unscored_cause {
    const char *text;
    bool of_words, has_more; // the second: than the examples
    uint64_t topics, additions;
    ARRAY(struct last_topic) last; // of each thread, so that a topic counts once
    size_t count;
    struct unscored_example examples[EXAMPLES_MOST + 1]; // the earliest distinct ones, and a spare
};

struct last_topic {
    pthread_t thread;
    struct place at;
};

static int compare_examples(const void *left, const void *right)
{
    const struct unscored_example *a = left, *b = right;
    int files = strcmp(a->at.file, b->at.file);
    if (files || a->at.line != b->at.line)
        return files ? files : a->at.line < b->at.line ? -1 : 1;
    return a->number < b->number ? -1 : a->number > b->number;
}

static void add_example(struct unscored_cause *cause, struct unscored_example example)
{
    size_t at = 0;
    while (at < cause->count && strcmp(cause->examples[at].word.text, example.word.text) != 0)
        at++;
    if (at == cause->count || compare_examples(&example, &cause->examples[at]) < 0)
        cause->examples[at] = example;
    cause->count += at == cause->count;
    qsort(cause->examples, cause->count, sizeof example, compare_examples);
    cause->has_more |= cause->count > EXAMPLES_MOST;
    cause->count = MIN(cause->count, EXAMPLES_MOST);
}

static void count_topic(struct unscored_cause *cause, struct place topic)
{
    size_t at = 0;
    while (at < cause->last.len && !pthread_equal(cause->last.items[at].thread, pthread_self()))
        at++;
    if (at == cause->last.len)
        ARRAY_PUSH(cause->last, (struct last_topic){.thread = pthread_self()});
    struct place *last = &cause->last.items[at].at;
    cause->topics += !cause->of_words || last->file != topic.file || last->line != topic.line;
    *last = topic;
}

void unscored_add(struct unscored *unscored, struct place topic, struct span word,
                  const char *cause)
{
    pthread_mutex_lock(&unscored->lock);
    size_t at = 0;
    while (at < unscored->causes.len && strcmp(unscored->causes.items[at].text, cause) != 0)
        at++;
    if (at == unscored->causes.len)
        ARRAY_PUSH(unscored->causes, (struct unscored_cause){.text = cause, .of_words = word.len});
    struct unscored_cause *found = &unscored->causes.items[at];
    count_topic(found, topic);
    add_example(found, (struct unscored_example){topic, found->additions++, quoted(word)});
    pthread_mutex_unlock(&unscored->lock);
}

void unscored_next_topic(struct unscored *unscored)
{
    for (size_t i = 0; i < unscored->causes.len; i++)
        unscored->causes.items[i].last.len = 0;
}

static int compare_causes(const void *left, const void *right)
{
    const struct unscored_cause *a = left, *b = right;
    return a->topics != b->topics ? (a->topics > b->topics ? -1 : 1) : strcmp(a->text, b->text);
}

static void tell_cause(const struct unscored_cause *cause, const char *effect)
{
    struct place first = cause->examples[0].at;
    uintmax_t topics = cause->topics;
    if (!cause->of_words) {
        if (topics == 1)
            note_at(first, "the topic %s, so it has no score", cause->text);
        else
            note_at(first, "the topic %s, so it has no score; nor have %ju more like it",
                    cause->text, topics - 1);
        return;
    }
    struct buf words = {0};
    for (size_t i = 0; i < cause->count; i++) {
        bool is_last = i + 1 == cause->count && !cause->has_more;
        buf_printf(&words, "%s%s",
                   !i        ? ""
                   : is_last ? " and "
                             : ", ",
                   cause->examples[i].word.text);
    }
    note_at(first, "%.*s%s %s %s; %ju topic%s such a word, and %s", (int)words.len, words.data,
            cause->has_more ? " and others" : "", cause->count > 1 ? "are" : "is", cause->text,
            topics, topics == 1 ? " has" : "s have", effect);
    buf_release(&words);
}

void unscored_tell(struct unscored *unscored, const char *effect)
{
    if (unscored->causes.len)
        qsort(unscored->causes.items, unscored->causes.len, sizeof *unscored->causes.items,
              compare_causes);
    for (size_t i = 0; i < unscored->causes.len; i++) {
        tell_cause(&unscored->causes.items[i], effect);
        free(unscored->causes.items[i].last.items);
    }
    free(unscored->causes.items);
    *unscored = (struct unscored)UNSCORED_INIT;
}

void unscored_explain(struct unscored *unscored, bool skipping)
{
    unscored_tell(unscored, skipping ? "it is left out" : "no score without --missing skip");
}
