#include "topic/report/stray_runs.h"

#include "base/number.h"

enum {
    TELLING_LEAST = 5 // words in a line; fewer may be alike by chance
};

void refuse_stray_model(const struct reader *documents, const struct topic_sources *sources)
{
    const struct record *row = reader_first(documents);
    if (row->fields != 3 || !parse_real(row->text, &(double){0}))
        return;
    for (size_t i = 0; i < sources->len; i++) {
        const struct model *model = sources->items[i].model;
        if (model && strtab_find(&model->topics, record_field(row, 0)) != STRTAB_NONE &&
            strtab_find(&model->words, record_field(row, 1)) != STRTAB_NONE)
            fail_at(row->at,
                    "this is a model, not documents; give each its own -m, or give their folder");
    }
}

// 0 if a word comes twice, as it soon does in a document.
static size_t count_distinct_words(struct span text)
{
    struct strtab words = {0};
    bool distinct = true;
    for (struct span word; distinct && span_next_word(&text, ' ', &word);)
        distinct = strtab_add_new(&words, word);
    size_t count = distinct ? words.count : 0;
    strtab_release(&words);
    return count;
}

void refuse_stray_topics(const struct corpus_scan *scan)
{
    const struct stream *corpus = &scan->report->job->corpus;
    const struct topic_source *source = &scan->report->sources.items[0];
    const struct topic_set *set = &source->topics;
    size_t words = count_distinct_words(topic_text(set, &set->topics.items[0])), lines = 0;
    if (corpus->path_count < 2 || corpus->as_text || !source->topics_file || words < TELLING_LEAST)
        return;
    for (struct span rest = buf_span(&scan->sample), line; span_next_word(&rest, '\n', &line);
         lines++)
        if (count_distinct_words(span_cut_last(&line, '\t')) != words)
            return;
    if (lines > 1 && lines == set->topics.len)
        fail_at((struct place){corpus->paths[0], 0},
                "this looks like more topics; give each file its own -t, or give their folder (if "
                "it is text, give --as-text)");
}
