#include "topic/report/set_aside.h"

#include "run/threads.h"

enum {
    BLOCK_BYTES = 4 << 20
};

// In a block, a document is this and then its hits.
struct waiting_document {
    uint32_t tokens, hits;
};

struct recount {
    struct set_aside *aside;
    const struct word_locator *locator;
    struct cooc *cooc;
};

void set_aside_add(struct set_aside *aside, struct document_hits document)
{
    pthread_mutex_lock(&aside->lock);
    if (aside->block.len > BLOCK_BYTES) {
        if (!aside->block_ends.len)
            temporary_open(&aside->file);
        temporary_append(&aside->file, buf_span(&aside->block));
        ARRAY_PUSH(aside->block_ends, aside->file.size);
        aside->block.len = 0;
    }
    struct waiting_document waiting = {document.tokens, (uint32_t)document.count};
    buf_add_bytes(&aside->block, &waiting, sizeof waiting);
    buf_add_bytes(&aside->block, document.hits, document.count * sizeof *document.hits);
    pthread_mutex_unlock(&aside->lock);
}

static void count_documents(const struct recount *recount, struct buf *block)
{
    uint32_t words = cooc_counts(recount->cooc)->keys->words.count;
    struct cooc_counter *counter = cooc_counter_new(recount->cooc);
    for (char *at = block->data; at < block->data + block->len;) {
        struct waiting_document waiting;
        memcpy(&waiting, at, sizeof waiting);
        struct word_hit *hits = (void *)(at + sizeof waiting);
        size_t kept = 0;
        for (size_t i = 0; i < waiting.hits; i++) {
            bool is_respelt = hits[i].word >= words;
            hits[kept] = hits[i];
            hits[kept].word %= words;
            kept += !is_respelt || !word_locator_saw(recount->locator, hits[kept].word);
        }
        cooc_count_hits(counter, (struct document_hits){hits, kept, waiting.tokens});
        at = (char *)(hits + waiting.hits);
    }
    cooc_merge(recount->cooc, counter);
    buf_release(block);
}

static void count_block(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct recount *recount = context;
    struct set_aside *aside = recount->aside;
    if (number == aside->block_ends.len) {
        count_documents(recount, &aside->block);
        return;
    }
    uint64_t start = number ? aside->block_ends.items[number - 1] : 0;
    struct buf block = {0};
    size_t bytes = aside->block_ends.items[number] - start;
    temporary_read(&aside->file, start, buf_reserve(&block, bytes), bytes);
    block.len = bytes;
    count_documents(recount, &block);
}

void set_aside_count(struct set_aside *aside, const struct word_locator *locator, struct cooc *cooc,
                     size_t threads)
{
    if (aside->block.len)
        parallel_for(threads, aside->block_ends.len + 1, count_block,
                     &(struct recount){aside, locator, cooc});
    if (aside->block_ends.len)
        temporary_close(&aside->file);
    free(aside->block_ends.items);
}
