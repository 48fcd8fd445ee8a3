#include "topic/bm25.h"

#include <math.h>

#include "topic/postings.h"
#include "topic/word_scan.h"

#define K1 1.2
#define B 0.75

enum {
    STRETCH_DOCUMENTS = 4096 // whose scores are added up at once, in the cache
};

// Documents are numbered among those that hold a word.
struct bm25 {
    const struct topic_set *topics;
    struct word_finder *finder;
    struct postings *postings; // by word
    ARRAY(uint32_t) lengths;
    ARRAY(size_t) title_ends;
    struct buf titles;
    uint64_t documents, tokens; // of the whole corpus
};

struct bm25_scanner {
    const struct word_finder *finder;
    struct word_scan scan;
    uint32_t *times; // by word, in this document
    uint32_t *seen;  // the words with any
    uint64_t documents, tokens;
};

// In `found`, this is followed by the words and the title.
struct found_document {
    uint32_t length, words, title_len;
};

struct found_word {
    uint32_t word, times;
};

struct bm25 *bm25_new(const struct topic_set *topics)
{
    struct bm25 *index = NEW(struct bm25);
    index->topics = topics;
    index->finder = word_finder_new(&topics->words);
    index->postings = NEW_ARRAY(struct postings, topics->words.count);
    return index;
}

void bm25_free(struct bm25 *index)
{
    for (uint32_t word = 0; word < index->topics->words.count; word++)
        free(index->postings[word].codes.items);
    free(index->postings);
    word_finder_free(index->finder);
    free(index->lengths.items);
    free(index->title_ends.items);
    buf_release(&index->titles);
    free(index);
}

const struct strtab *bm25_tokens(const struct bm25 *index)
{
    return word_finder_tokens(index->finder);
}

struct bm25_scanner *bm25_scanner_new(const struct bm25 *index)
{
    struct bm25_scanner *scanner = alloc_aligned(1, sizeof *scanner);
    size_t words = index->topics->words.count;
    scanner->finder = index->finder;
    scanner->times = alloc_aligned(words, sizeof *scanner->times);
    scanner->seen = alloc_aligned(words + 1, sizeof *scanner->seen);
    return scanner;
}

void bm25_scan(struct bm25_scanner *scanner, struct span title, struct span tokens,
               struct buf *found)
{
    struct word_scan *scan = &scanner->scan;
    uint32_t *times = scanner->times, *seen = scanner->seen, words = 0;
    for (word_scan_start(scan, scanner->finder, tokens); word_scan_next(scan);) {
        for (size_t i = 0; i < scan->hit_count; i++) {
            uint32_t word = seen[words] = scan->hits[i].word;
            words += !times[word]++;
        }
    }
    scanner->documents += scan->tokens > 0;
    scanner->tokens += scan->tokens;
    if (!words)
        return;
    struct found_document document = {scan->tokens, words, (uint32_t)title.len};
    buf_add_bytes(found, &document, sizeof document);
    char *out = buf_reserve(found, words * sizeof(struct found_word));
    for (uint32_t i = 0; i < words; i++) {
        struct found_word word = {seen[i], times[seen[i]]};
        memcpy(out + i * sizeof word, &word, sizeof word);
        times[word.word] = 0;
    }
    found->len += words * sizeof(struct found_word);
    buf_add(found, title);
}

void bm25_add(struct bm25 *index, struct span found)
{
    for (const char *at = found.data; at < span_end(found);) {
        struct found_document document;
        memcpy(&document, at, sizeof document);
        at += sizeof document;
        if (index->lengths.len == UINT32_MAX)
            fail("more than %u documents hold a topic word; search a part of them", UINT32_MAX);
        uint32_t number = (uint32_t)ARRAY_PUSH(index->lengths, document.length);
        for (struct found_word word; document.words--; at += sizeof word) {
            memcpy(&word, at, sizeof word);
            postings_add(&index->postings[word.word], number, word.times);
        }
        buf_add_bytes(&index->titles, at, document.title_len);
        ARRAY_PUSH(index->title_ends, index->titles.len);
        at += document.title_len;
    }
}

void bm25_merge(struct bm25 *index, struct bm25_scanner *scanner)
{
    index->documents += scanner->documents;
    index->tokens += scanner->tokens;
    word_scan_release(&scanner->scan);
    free(scanner->times);
    free(scanner->seen);
    free(scanner);
}

uint64_t bm25_documents(const struct bm25 *index)
{
    return index->documents;
}

size_t bm25_documents_with(const struct bm25 *index, uint32_t word)
{
    return index->postings[word].count;
}

struct span bm25_title(const struct bm25 *index, struct hit hit)
{
    size_t start = hit.id ? index->title_ends.items[hit.id - 1] : 0;
    return (struct span){index->titles.data + start, index->title_ends.items[hit.id] - start};
}

// A query's word, and the postings that are still to be scored.
struct term {
    struct posting_cursor cursor;
    double weight;
};

struct bm25_ranker {
    const struct bm25 *index;
    ARRAY(struct term) terms;
    struct topk best;
    double scores[STRETCH_DOCUMENTS];
    uint16_t scored[STRETCH_DOCUMENTS + 1];
};

struct bm25_ranker *bm25_ranker_new(const struct bm25 *index)
{
    struct bm25_ranker *ranker = alloc_aligned(1, sizeof *ranker);
    ranker->index = index;
    return ranker;
}

void bm25_ranker_free(struct bm25_ranker *ranker)
{
    free(ranker->terms.items);
    topk_release(&ranker->best);
    free(ranker);
}

// Scores the documents from `first` on, and returns the next after them that holds a word.
static uint32_t rank_stretch(struct bm25_ranker *ranker, uint32_t first)
{
    const struct bm25 *index = ranker->index;
    const uint32_t *lengths = index->lengths.items;
    double per_token = K1 * B * (double)index->documents / (double)index->tokens;
    uint32_t end = first + MIN(STRETCH_DOCUMENTS, POSTING_END - first), next = POSTING_END;
    size_t count = 0;
    for (size_t i = 0; i < ranker->terms.len; i++) {
        struct posting_cursor at = ranker->terms.items[i].cursor;
        double weight = ranker->terms.items[i].weight;
        for (; at.document < end; posting_advance(&at)) {
            size_t slot = at.document - first;
            double times = at.times, length = lengths[at.document];
            ranker->scored[count] = (uint16_t)slot;
            count += ranker->scores[slot] == 0;
            ranker->scores[slot] += weight * times / (times + K1 * (1 - B) + per_token * length);
        }
        ranker->terms.items[i].cursor = at;
        next = MIN(next, at.document);
    }
    for (size_t i = 0; i < count; i++) {
        topk_offer(&ranker->best, ranker->scores[ranker->scored[i]], first + ranker->scored[i]);
        ranker->scores[ranker->scored[i]] = 0;
    }
    return next;
}

const struct topk *bm25_rank(struct bm25_ranker *ranker, const struct topic_entry *topic, size_t k)
{
    const struct bm25 *index = ranker->index;
    ranker->terms.len = 0;
    for (size_t i = 0; i < topic->word_count; i++) {
        const struct postings *list = &index->postings[topic_word_ids(index->topics, topic)[i]];
        double with = list->count, without = (double)index->documents - with;
        double weight = (K1 + 1) * log1p((without + 0.5) / (with + 0.5));
        if (list->count)
            ARRAY_PUSH(ranker->terms, (struct term){postings_first(list), weight});
    }
    topk_start(&ranker->best, k, 0);
    for (uint32_t next = 0; ranker->terms.len && next != POSTING_END;)
        next = rank_stretch(ranker, next);
    topk_sort(&ranker->best);
    return &ranker->best;
}
