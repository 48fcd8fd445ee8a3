#include "topic/search/posting_store.h"

enum {
    PART_BYTES = 6 << 20,
    PART_BYTES_PER_WORD = 64, // with very many words, so that their starts stay a small share
    PART_BYTES_MOST = 1 << 30 // with one more line, offsets fit 32 bits
};

// A packed part is its starts, lengths, codes, title offsets and titles. These are its places.
struct part_places {
    uint64_t start, lengths, codes, title_offsets, titles;
};

struct posting_store {
    size_t words;
    uint64_t *documents_with; // by word

    // The part being filled.
    struct postings *lists; // by word
    ARRAY(uint32_t) lengths;
    ARRAY(uint32_t) title_offsets;
    struct buf titles;
    size_t bytes;

    ARRAY(struct part_places) parts;
    struct buf packed; // one part: the only one, unless there is a file
    bool has_file;
    struct temporary file;
};

struct posting_store *posting_store_new(size_t words)
{
    struct posting_store *store = NEW(struct posting_store);
    store->words = words;
    store->documents_with = NEW_ARRAY(uint64_t, words);
    store->lists = NEW_ARRAY(struct postings, words);
    ARRAY_RESERVE(store->lengths, 1);
    return store;
}

void posting_store_free(struct posting_store *store)
{
    if (store->has_file)
        temporary_close(&store->file);
    free(store->documents_with);
    free(store->lists);
    free(store->lengths.items);
    free(store->title_offsets.items);
    buf_release(&store->titles);
    free(store->parts.items);
    buf_release(&store->packed);
    free(store);
}

// Returns where the bytes start, among those of all parts.
static uint64_t pack(struct posting_store *store, const void *bytes, size_t len)
{
    uint64_t place = store->file.size + store->packed.len;
    if (len)
        buf_add_bytes(&store->packed, bytes, len);
    return place;
}

static void finish_part(struct posting_store *store)
{
    struct postings *lists = store->lists;
    struct part_places part = {.start = store->file.size};
    uint32_t codes = 0;
    for (size_t word = 0; word < store->words; codes += (uint32_t)lists[word++].codes.len)
        pack(store, &codes, sizeof codes);
    pack(store, &codes, sizeof codes);
    part.lengths = pack(store, store->lengths.items, store->lengths.len * sizeof(uint32_t));
    part.codes = pack(store, NULL, 0);
    for (size_t word = 0; word < store->words; word++) {
        pack(store, lists[word].codes.items, lists[word].codes.len * sizeof(uint16_t));
        store->documents_with[word] += lists[word].count;
        free(lists[word].codes.items);
        lists[word] = (struct postings){0};
    }
    ARRAY_PUSH(store->title_offsets, (uint32_t)store->titles.len);
    part.title_offsets =
        pack(store, store->title_offsets.items, store->title_offsets.len * sizeof(uint32_t));
    part.titles = pack(store, store->titles.data, store->titles.len);
    ARRAY_PUSH(store->parts, part);
    store->lengths.len = store->title_offsets.len = store->titles.len = store->bytes = 0;
    if (store->has_file) {
        temporary_append(&store->file, buf_span(&store->packed));
        store->packed.len = 0;
    }
}

void posting_store_add(struct posting_store *store, uint32_t length, struct span words,
                       struct span title)
{
    if (store->bytes > MIN(PART_BYTES + store->words * PART_BYTES_PER_WORD, PART_BYTES_MOST)) {
        if (!store->has_file)
            temporary_open(&store->file);
        store->has_file = true;
        finish_part(store);
    }
    uint32_t document = (uint32_t)ARRAY_PUSH(store->lengths, length);
    ARRAY_PUSH(store->title_offsets, (uint32_t)store->titles.len);
    buf_add(&store->titles, title);
    size_t codes = 0;
    for (struct word_times found; words.len; words = span_skip(words, sizeof found)) {
        memcpy(&found, words.data, sizeof found);
        codes += postings_add(&store->lists[found.word], document, found.times);
    }
    store->bytes += 2 * sizeof(uint32_t) + title.len + codes * sizeof(uint16_t);
}

size_t posting_store_close(struct posting_store *store)
{
    finish_part(store);
    return store->parts.len;
}

uint64_t posting_store_documents_with(const struct posting_store *store, uint32_t word)
{
    return store->documents_with[word];
}

struct posting_part posting_store_load(struct posting_store *store, size_t part)
{
    struct part_places at = store->parts.items[part];
    if (store->has_file) {
        size_t bytes = at.title_offsets - at.start;
        temporary_read(&store->file, at.start, buf_reserve(&store->packed, bytes), bytes);
    }
    const char *packed = store->packed.data;
    return (struct posting_part){(const uint32_t *)packed,
                                 (const uint32_t *)(packed + (at.lengths - at.start)),
                                 (const uint16_t *)(packed + (at.codes - at.start))};
}

static void read_packed(const struct posting_store *store, uint64_t place, void *out, size_t bytes)
{
    if (store->has_file)
        temporary_read(&store->file, place, out, bytes);
    else
        memcpy(out, store->packed.data + place, bytes);
}

void posting_store_title(const struct posting_store *store, size_t part, uint32_t document,
                         struct buf *title)
{
    struct part_places at = store->parts.items[part];
    uint32_t offsets[2];
    read_packed(store, at.title_offsets + document * sizeof *offsets, offsets, sizeof offsets);
    size_t bytes = offsets[1] - offsets[0];
    title->len = 0;
    read_packed(store, at.titles + offsets[0], buf_reserve(title, bytes), bytes);
    title->len = bytes;
}
