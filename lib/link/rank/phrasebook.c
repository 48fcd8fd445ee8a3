#include "link/rank/phrasebook.h"

uint32_t phrasebook_add(struct phrasebook *book, struct strtab *words, struct span key,
                        struct phrase_use use)
{
    uint32_t phrase_count = book->keys.count;
    use.phrase = strtab_add(&book->keys, key);
    for (struct span word; use.phrase == phrase_count && span_next_word(&key, ' ', &word);)
        groups_add(&book->words_of_phrase, use.phrase, strtab_add(words, word));
    uint32_t number = (uint32_t)ARRAY_PUSH(book->uses, use);
    groups_add(&book->uses_of_phrase, use.phrase, number);
    return number;
}

void phrasebook_close(struct phrasebook *book, size_t threads)
{
    groups_close(&book->uses_of_phrase);
    groups_close(&book->words_of_phrase);
    uint64_t *starts = NEW_ARRAY(uint64_t, book->keys.count + 1);
    for (uint32_t phrase = 0; phrase < book->keys.count; phrase++)
        starts[phrase + 1] = starts[phrase] + strtab_key(&book->keys, phrase).len;
    struct string_list keys = {book->keys.count, starts, book->keys.bytes.data};
    struct gram_spec trigrams = gram_spec_plain(3, false);
    gram_index_build(&book->trigrams, &trigrams, &keys, true, threads);
    free(starts);
}

void phrasebook_release(struct phrasebook *book)
{
    strtab_release(&book->keys);
    free(book->uses.items);
    groups_release(&book->uses_of_phrase);
    groups_release(&book->words_of_phrase);
    gram_index_release(&book->trigrams);
}
