#include "topic/words/topics.h"

#include "topic/words/saved_object.h"

void topic_words(struct span text, size_t most, struct strtab *words)
{
    strtab_clear(words);
    for (struct span word; words->count < most && span_next_word(&text, ' ', &word);)
        strtab_add(words, word);
}

void topic_set_add(struct topic_set *set, struct span labels, struct span text, struct place at,
                   size_t top_words)
{
    struct strtab words = {0};
    topic_words(text, top_words, &words);
    struct topic_entry topic = {
        .line_start = set->lines.len,
        .labels_len = labels.len,
        .line_len = labels.len + text.len,
        .first_word = set->word_ids.len,
        .word_count = words.count,
        .at = at,
    };
    ARRAY_PUSH(set->topics, topic);
    buf_add(&set->lines, labels);
    buf_add(&set->lines, text);
    ARRAY_RESERVE(set->word_ids, set->word_ids.len + words.count);
    for (uint32_t i = 0; i < words.count; i++)
        set->word_ids.items[set->word_ids.len++] = strtab_add(&set->words, strtab_key(&words, i));
    strtab_release(&words);
}

void topic_set_read(struct topic_set *set, struct stream stream, size_t top_words)
{
    stream.whole = true;
    struct reader *reader =
        reader_adopt(open_unless_saved_object(stream_first_path(&stream)), stream);
    if (reader_header(reader))
        buf_add(&set->header, reader_header(reader)->line);
    if (reader_names(reader))
        buf_add(&set->label_names, reader_names(reader)->labels);
    for (struct record record; reader_next(reader, &record);)
        topic_set_add(set, record.labels, record.text, record.at, top_words);
    if (!set->topics.len)
        fail_at((struct place){reader_name(reader), 0}, "there are no topics");
    reader_close(reader);
}

void topic_set_release(struct topic_set *set)
{
    strtab_release(&set->words);
    free(set->topics.items);
    free(set->word_ids.items);
    buf_release(&set->lines);
    buf_release(&set->header);
    buf_release(&set->label_names);
}
