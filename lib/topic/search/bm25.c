#include "topic/search/bm25.h"

#include "base/portable_math.h"
#include "run/threads.h"
#include "topic/search/posting_store.h"

#define K1 1.2
#define B 0.75

enum {
    STRETCH_DOCUMENTS = 4096, // whose scores are added up at once, in the cache
    SEARCH_HITS = 1 << 17,    // held at once, unless each thread's one topic has more
    PART_SHIFT = 32           // a hit's id is its part, then its number there
};

struct bm25 {
    const struct topic_set *topics;
    size_t words; // with postings: the topics', and perhaps as many respellings
    struct word_finder *finder;
    struct posting_store *store;
    size_t parts;
    uint64_t documents, tokens; // of the whole corpus
    size_t first_searched;
    ARRAY(struct topk) best; // by topic, from that one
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

static struct bm25 *index_of(const struct topic_set *topics, size_t words)
{
    struct bm25 *index = NEW(struct bm25);
    index->topics = topics;
    index->words = words;
    index->finder = word_finder_new(&topics->words);
    index->store = posting_store_new(words);
    return index;
}

struct bm25 *bm25_new(const struct topic_set *topics)
{
    return index_of(topics, topics->words.count);
}

struct bm25 *bm25_new_with_respellings(const struct topic_set *topics)
{
    return index_of(topics, 2 * (size_t)topics->words.count);
}

void bm25_free(struct bm25 *index)
{
    for (size_t i = 0; i < index->best.len; i++)
        topk_release(&index->best.items[i]);
    free(index->best.items);
    posting_store_free(index->store);
    word_finder_free(index->finder);
    free(index);
}

const struct strtab *bm25_tokens(const struct bm25 *index)
{
    return word_finder_tokens(index->finder);
}

struct bm25_scanner *bm25_scanner_new(const struct bm25 *index)
{
    struct bm25_scanner *scanner = alloc_aligned(1, sizeof *scanner);
    size_t words = index->words;
    scanner->finder = index->finder;
    scanner->times = alloc_aligned(words, sizeof *scanner->times);
    scanner->seen = alloc_aligned(words + 1, sizeof *scanner->seen);
    return scanner;
}

// `words` is how many distinct ones the document has had so far, and the result is the same.
static uint32_t tally_hits(struct bm25_scanner *scanner, const struct word_hit *hits, size_t count,
                           uint32_t words)
{
    uint32_t *times = scanner->times, *seen = scanner->seen;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = seen[words] = hits[i].word;
        words += !times[word]++;
    }
    return words;
}

static void add_document(struct bm25_scanner *scanner, struct span title, uint32_t length,
                         uint32_t words, struct buf *found)
{
    uint32_t *times = scanner->times, *seen = scanner->seen;
    scanner->documents += length > 0;
    scanner->tokens += length;
    if (!words)
        return;
    struct found_document document = {length, words, (uint32_t)title.len};
    buf_add_bytes(found, &document, sizeof document);
    char *out = buf_reserve(found, words * sizeof(struct word_times));
    for (uint32_t i = 0; i < words; i++) {
        struct word_times word = {seen[i], times[seen[i]]};
        memcpy(out + i * sizeof word, &word, sizeof word);
        times[word.word] = 0;
    }
    found->len += words * sizeof(struct word_times);
    buf_add(found, title);
}

void bm25_scan(struct bm25_scanner *scanner, struct span title, struct span tokens,
               struct buf *found)
{
    struct word_scan *scan = &scanner->scan;
    uint32_t words = 0;
    for (word_scan_start(scan, scanner->finder, tokens); word_scan_next(scan);)
        words = tally_hits(scanner, scan->hits, scan->hit_count, words);
    add_document(scanner, title, scan->tokens, words, found);
}

void bm25_scan_hits(struct bm25_scanner *scanner, struct span title, struct document_hits document,
                    struct buf *found)
{
    uint32_t words = tally_hits(scanner, document.hits, document.count, 0);
    add_document(scanner, title, document.tokens, words, found);
}

void bm25_add(struct bm25 *index, struct span found)
{
    for (const char *at = found.data; at < span_end(found);) {
        struct found_document document;
        memcpy(&document, at, sizeof document);
        struct span words = {at + sizeof document, document.words * sizeof(struct word_times)};
        struct span title = {span_end(words), document.title_len};
        posting_store_add(index->store, document.length, words, title);
        at = span_end(title);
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

void bm25_close(struct bm25 *index)
{
    index->parts = posting_store_close(index->store);
}

uint64_t bm25_documents(const struct bm25 *index)
{
    return index->documents;
}

uint64_t bm25_documents_with(const struct bm25 *index, uint32_t word)
{
    return posting_store_documents_with(index->store, word);
}

const struct topk *bm25_hits(const struct bm25 *index, size_t topic)
{
    return &index->best.items[topic - index->first_searched];
}

struct span bm25_title(const struct bm25 *index, struct hit hit, struct buf *title)
{
    posting_store_title(index->store, hit.id >> PART_SHIFT, (uint32_t)hit.id, title);
    return buf_span(title);
}

// A query's word, and the postings that are still to be scored.
struct term {
    struct posting_cursor cursor;
    double weight;
};

struct ranker {
    ARRAY(struct term) terms;
    double scores[STRETCH_DOCUMENTS];
    uint16_t scored[STRETCH_DOCUMENTS + 1];
};

struct search {
    const struct bm25 *index;
    struct ranker *rankers; // by thread
    size_t part_number;
    struct posting_part part;
};

// Scores the documents from `first` on, and returns the next after them that holds a word.
static uint32_t rank_stretch(const struct search *search, struct ranker *ranker, uint32_t first,
                             struct topk *best)
{
    const struct bm25 *index = search->index;
    const uint32_t *lengths = search->part.lengths;
    double per_token = K1 * B * (double)index->documents / (double)index->tokens;
    uint32_t end = first + STRETCH_DOCUMENTS, next = POSTING_END;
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
    uint64_t first_id = (uint64_t)search->part_number << PART_SHIFT | first;
    for (size_t i = 0; i < count; i++) {
        topk_offer(best, ranker->scores[ranker->scored[i]], first_id + ranker->scored[i]);
        ranker->scores[ranker->scored[i]] = 0;
    }
    return next;
}

static void rank_part(void *context, size_t number, size_t thread)
{
    const struct search *search = context;
    const struct bm25 *index = search->index;
    const struct topic_entry *topic = &index->topics->topics.items[index->first_searched + number];
    struct ranker *ranker = &search->rankers[thread];
    ranker->terms.len = 0;
    for (size_t i = 0; i < topic->word_count; i++) {
        uint32_t word = topic_word_ids(index->topics, topic)[i];
        if (!bm25_documents_with(index, word))
            word += (uint32_t)index->words - index->topics->words.count;
        const uint32_t *starts = search->part.starts + word;
        double with = (double)bm25_documents_with(index, word);
        double weight =
            (K1 + 1) * portable_log1p(((double)index->documents - with + 0.5) / (with + 0.5));
        const uint16_t *codes = search->part.codes;
        if (starts[0] < starts[1])
            ARRAY_PUSH(ranker->terms,
                       (struct term){postings_first(codes + starts[0], codes + starts[1]), weight});
    }
    struct topk *best = &index->best.items[number];
    for (uint32_t next = 0; ranker->terms.len && next != POSTING_END;)
        next = rank_stretch(search, ranker, next, best);
    if (search->part_number + 1 == index->parts)
        topk_sort(best);
}

size_t bm25_search(struct bm25 *index, size_t first, size_t k, size_t threads)
{
    size_t count = MAX(SEARCH_HITS / MIN(k, MAX(index->documents, 1)), threads);
    count = MIN(count, index->topics->topics.len - first);
    index->first_searched = first;
    while (index->best.len < count)
        ARRAY_PUSH(index->best, (struct topk){0});
    for (size_t i = 0; i < count; i++)
        topk_start(&index->best.items[i], k, 0);
    struct search search = {.index = index, .rankers = NEW_ARRAY(struct ranker, threads)};
    for (; search.part_number < index->parts; search.part_number++) {
        search.part = posting_store_load(index->store, search.part_number);
        parallel_for(threads, count, rank_part, &search);
    }
    for (size_t i = 0; i < threads; i++)
        free(search.rankers[i].terms.items);
    free(search.rankers);
    return first + count;
}
