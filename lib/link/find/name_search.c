#include "link/find/name_search.h"

// A bit for each of up to 64 tokens at which a name may start. Nothing here branches on a token.
static inline uint64_t sift(const struct name_reader *reader, size_t base, size_t count)
{
    uint64_t likely = 0;
    for (size_t i = count; i-- > 0;)
        likely = likely * 2 + name_may_start(reader, base + i);
    return likely;
}

static void find_names(struct name_search *search, const struct name_trie *trie)
{
    size_t count = search->reader.tokens.count;
    uint32_t taken = 0;
    search->names.len = 0;
    for (size_t base = 0; base < count; base += 64)
        for (uint64_t likely = sift(&search->reader, base, MIN(count - base, 64)); likely;
             likely &= likely - 1) {
            uint32_t first = (uint32_t)base + (uint32_t)__builtin_ctzll(likely);
            uint32_t last = first < taken ? 0 : longest_name_at(&search->reader, trie, first);
            if (last)
                ARRAY_PUSH(search->names, (struct token_range){first, taken = last});
        }
}

// The text of the name that was found to end here, or nothing.
static struct span name_ending_at(const struct name_search *search, const char *end)
{
    for (size_t low = 0, high = search->names.len; low < high;) {
        size_t middle = (low + high) / 2;
        struct span name = token_text(&search->reader.tokens, search->names.items[middle]);
        if (span_end(name) == end)
            return name;
        if (span_end(name) < end)
            low = middle + 1;
        else
            high = middle;
    }
    return (struct span){0};
}

static struct span longest_name_found(void *search, const struct clause *clause)
{
    return name_ending_at(search, clause->end);
}

static void judge_long_forms(struct name_search *search)
{
    search->stands_for_name.len = 0;
    for (size_t i = 0; i < search->abbreviations.list.len; i++) {
        struct span long_form = search->abbreviations.list.items[i].long_form;
        ARRAY_PUSH(search->stands_for_name,
                   name_ending_at(search, span_end(long_form)).len >= long_form.len);
    }
}

// Names and short forms compete, leftmost and longest. A short form wins a tie, and is a mention
// only if its long form is.
static void choose_mentions(struct name_search *search)
{
    const struct token_range none = {UINT32_MAX, 0};
    const struct short_form_use *uses = search->short_forms.list.items;
    size_t next_name = 0, next_use = 0;
    search->mentions.len = 0;
    for (uint32_t taken = 0;;) {
        struct token_range name =
            next_name < search->names.len ? search->names.items[next_name] : none;
        struct token_range use =
            next_use < search->short_forms.list.len ? uses[next_use].tokens : none;
        if (!name.last && !use.last)
            return;
        bool is_name = name.first < use.first || (name.first == use.first && name.last > use.last);
        struct token_range winner = is_name ? name : use;
        if (winner.first >= taken) {
            taken = winner.last;
            if (is_name || (search->stands_for_name.items[uses[next_use].abbreviation] &&
                            !is_rest_of_word(&search->reader, use.first)))
                ARRAY_PUSH(search->mentions, winner);
        }
        next_name += is_name;
        next_use += !is_name;
    }
}

void name_search_run(struct name_search *search, const struct name_trie *trie, struct span text)
{
    name_reader_read(&search->reader, trie, text);
    find_names(search, trie);
    abbreviations_in_brackets(&search->abbreviations, &search->abbreviator, text,
                              &(struct name_lookup){longest_name_found, search, true});
    judge_long_forms(search);
    short_forms_find(&search->short_forms, &search->abbreviations, &search->reader.tokens);
    choose_mentions(search);
}

void name_search_release(struct name_search *search)
{
    name_reader_release(&search->reader);
    free(search->names.items);
    abbreviations_release(&search->abbreviations);
    free(search->stands_for_name.items);
    short_form_uses_release(&search->short_forms);
    free(search->mentions.items);
    abbreviator_release(&search->abbreviator);
}
