#include "link/mention/gold.h"

// A field is taken apart from the top, and only as far as its pieces are not known ids.
enum gold_level {
    BY_BAR,
    BY_COMMA, // or semicolon or space
    BY_PLUS,
    BY_NOTHING
};

// The level at which the byte splits a field.
static inline enum gold_level level_of(char byte)
{
    if (byte == ',' || byte == ';' || byte == ' ')
        return BY_COMMA;
    return byte == '|' ? BY_BAR : byte == '+' ? BY_PLUS : BY_NOTHING;
}

static enum gold_kind kind_of(struct span id, const struct id_set *known)
{
    if (!id.len || span_is(id, "NA"))
        return GOLD_UNANNOTATED;
    if (span_is(id, "-1") || span_is(id, "-") || span_is(id, "NIL"))
        return GOLD_NO_MATCH;
    // Other programs' spellings of these, which in a word list may be ids.
    if (is_ascii_digit(span_end(id)[-1]) || (known && strtab_find(&known->ids, id) != STRTAB_NONE))
        return GOLD_IDS;
    if (span_choice(id, "N/A|#N/A|<NA>|NaN|NULL|None") >= 0)
        return GOLD_UNANNOTATED;
    return span_choice(id, "NIL|CUI-less|CUILESS") >= 0 ? GOLD_NO_MATCH : GOLD_IDS;
}

static bool next_piece(struct span *rest, enum gold_level level, struct span *piece)
{
    if (!rest->len)
        return false;
    size_t length = 0;
    while (length < rest->len && level_of(rest->data[length]) != level)
        length++;
    *piece = span_trim((struct span){rest->data, length});
    *rest = span_skip(*rest, MIN(length + 1, rest->len));
    return true;
}

static bool has_digit(struct span text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_ascii_digit(text.data[i]))
            return true;
    return false;
}

// In a word list a name is its own id, so "C1, C2" is a list but "gout, acute" is not.
static bool is_typed_list(struct span text)
{
    if (!span_find(text, ' '))
        return true;
    for (struct span piece; next_piece(&text, BY_COMMA, &piece);)
        if (kind_of(piece, NULL) == GOLD_IDS && !has_digit(piece))
            return false;
    return true;
}

// The id of a sequence variant has all the separators in it, its bars as broken ones (U+00A6).
static bool is_variant(struct span text)
{
    return span_starts_with(text, SPAN("tmVar:")) || memmem(text.data, text.len, "\xc2\xa6", 2);
}

static bool splits(struct span text, enum gold_level level)
{
    if (level == BY_BAR)
        return true;
    if (is_variant(text))
        return false;
    if (level == BY_COMMA)
        return !memmem(text.data, text.len, " +", 2) && !memmem(text.data, text.len, "+ ", 2) &&
               is_typed_list(text);
    return !span_ends_with(text, SPAN("+")); // which joins nothing, as in C++ or Ca2+
}

static void end_alternative(struct gold *gold)
{
    if (gold->parts.len && gold->parts.items[gold->parts.len - 1] != STRTAB_NONE)
        ARRAY_PUSH(gold->parts, STRTAB_NONE);
}

// The first level, from `level` on, at which the text falls apart.
static enum gold_level splitting_level(struct span text, enum gold_level level)
{
    unsigned present = 0;
    for (size_t i = 0; i < text.len; i++)
        present |= 1U << level_of(text.data[i]);
    while (level < BY_NOTHING && !(present >> level & 1 && splits(text, level)))
        level++;
    return level;
}

// NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than there are levels
static void read_piece(struct gold *gold, struct span text, enum gold_level level,
                       const struct id_set *known, struct place at)
{
    enum gold_kind kind = kind_of(text, known);
    if (kind != GOLD_IDS) {
        gold->kind = MAX(gold->kind, kind);
        return;
    }
    level = splitting_level(text, level);
    // A list must not pass for its last id with a prefix, so it is known only as it stands.
    uint32_t number = STRTAB_NONE;
    if (known)
        number =
            level == BY_NOTHING ? id_set_find(known, text, at) : strtab_find(&known->ids, text);
    if (number != STRTAB_NONE || level == BY_NOTHING) {
        struct span id = number == STRTAB_NONE ? text : strtab_key(&known->ids, number);
        ARRAY_PUSH(gold->parts, strtab_add(&gold->ids, id));
        gold->kind = GOLD_IDS;
        return;
    }
    for (struct span piece; next_piece(&text, level, &piece);) {
        read_piece(gold, piece, level + 1, known, at);
        if (level != BY_PLUS)
            end_alternative(gold);
    }
}

void gold_read(struct gold *gold, struct span field, const struct id_set *known, struct place at)
{
    gold->kind = GOLD_UNANNOTATED;
    gold->parts.len = 0;
    strtab_clear(&gold->ids);
    read_piece(gold, span_trim(field), BY_BAR, known, at);
    end_alternative(gold);
}

void gold_release(struct gold *gold)
{
    strtab_release(&gold->ids);
    free(gold->parts.items);
}

uint64_t gold_covering_rank(const struct gold *gold, const uint64_t *found_at,
                            enum gold_match match)
{
    uint64_t first_id = RANK_NEVER, last_id = 0, first_alternative = RANK_NEVER, last_part = 0;
    for (size_t i = 0; i < gold->parts.len; i++) {
        uint32_t id = gold->parts.items[i];
        if (id == STRTAB_NONE) {
            first_alternative = MIN(first_alternative, last_part);
            last_part = 0;
        } else {
            first_id = MIN(first_id, found_at[id]);
            last_id = MAX(last_id, found_at[id]);
            last_part = MAX(last_part, found_at[id]);
        }
    }
    return match == MATCH_ALL ? last_id : match == MATCH_ANY ? first_id : first_alternative;
}
