#include "topic/words/mixups.h"

#include "base/strtab.h"

enum {
    LINES_SEEN_MOST = 100,
    WORDS_SEEN_MOST = 2000,
    TOPIC_WORDS_LEAST = 5
};

void line_shapes_add(struct line_shapes *shapes, struct span text)
{
    if (shapes->lines == LINES_SEEN_MOST)
        return;
    struct strtab distinct = {0};
    size_t words = 0;
    for (struct span word; words < WORDS_SEEN_MOST && span_next_word(&text, ' ', &word); words++)
        strtab_add(&distinct, word);
    shapes->repeating += distinct.count < words;
    shapes->fewest_words = shapes->lines++ ? MIN(shapes->fewest_words, words) : words;
    shapes->most_words = MAX(shapes->most_words, words);
    strtab_release(&distinct);
}

static struct line_shapes early_shapes(struct reader *reader)
{
    struct line_shapes shapes = {0};
    for (struct span rest = reader_early_lines(reader), line; span_split(&rest, '\n', &line);)
        if (!line_is_blank(line))
            line_shapes_add(&shapes, span_trim(span_cut_last(&line, '\t')));
    return shapes;
}

// Stop lists and stemming make a few topics shorter, or repeat a word.
static bool look_like_topics(struct line_shapes shapes)
{
    return shapes.lines > 1 && 2 * shapes.repeating < shapes.lines &&
           shapes.fewest_words >= TOPIC_WORDS_LEAST &&
           5 * shapes.fewest_words >= 4 * shapes.most_words;
}

void refuse_swapped(const struct line_shapes *topics, struct reader *corpus)
{
    if (2 * topics->repeating <= topics->lines || topics->fewest_words == topics->most_words)
        return;
    struct line_shapes documents = early_shapes(corpus);
    if (look_like_topics(documents) && 2 * topics->most_words > 3 * documents.most_words)
        fail_at((struct place){reader_name(corpus), 0},
                "this looks like topics, and the file after -t like documents; are the arguments "
                "swapped?");
}

void refuse_topics_in_corpus(const struct line_shapes *topics, struct stream corpus)
{
    const char *stray = NULL;
    size_t strays = 0;
    for (size_t i = 0; i < corpus.path_count && corpus.path_count > 1; i++) {
        corpus.path = corpus.paths[i];
        if (!is_regular_file(corpus.path))
            continue;
        struct reader *reader = reader_open(corpus);
        struct line_shapes shapes = early_shapes(reader);
        if (look_like_topics(shapes) && shapes.fewest_words == shapes.most_words &&
            shapes.most_words == topics->most_words) {
            stray = corpus.path;
            strays++;
        }
        reader_close(reader);
    }
    if (stray && strays < corpus.path_count)
        fail_at((struct place){stray, 0},
                "this looks like more topics, which need a -t of their own; if it is part of "
                "the corpus, pipe that in");
}
