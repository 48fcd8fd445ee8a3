#include "link/coverage/coverage_hints.h"

#include <math.h>

#include "link/candidates/generate.h"

enum {
    UNFOUND_IDS_TO_SUSPECT = 5,
    SCORE_GAPS_TO_SUSPECT = 5
};

static struct span prefix_of(struct span id)
{
    const char *colon = span_find(id, ':');
    return (struct span){id.data, colon ? (size_t)(colon + 1 - id.data) : 0};
}

static void add_list(struct coverage_hints *hints, const struct outcome *outcome, bool repeated)
{
    if (!hints->candidates) {
        buf_add(&hints->sample_id, concept_of(outcome->first_ids));
        hints->highest = -INFINITY;
        hints->lowest = INFINITY;
    }
    double *last = hints->longest_last_scores;
    if (outcome->length > hints->longest) {
        hints->longest = outcome->length;
        last[0] = outcome->last_score;
        last[1] = -INFINITY;
    } else if (outcome->length == hints->longest && !repeated) {
        last[1] = MAX(last[1], MIN(last[0], outcome->last_score));
        last[0] = MAX(last[0], outcome->last_score);
    }
    hints->candidates += outcome->length;
    hints->highest = MAX(hints->highest, outcome->first_score);
    hints->lowest = MIN(hints->lowest, outcome->last_score);
}

// Like "D1, D2", and unlike a name with a comma, which is its own id in a word list.
static bool is_list_of_ids(struct span id, char separator)
{
    if (!span_find(id, separator))
        return false;
    for (struct span piece; span_split(&id, separator, &piece);) {
        piece = span_trim(piece);
        if (piece.len < 2 || !is_ascii_digit(span_end(piece)[-1]) || span_find(piece, ' '))
            return false;
    }
    return true;
}

void coverage_hints_add(struct coverage_hints *hints, const struct outcome *outcome, bool repeated)
{
    if (outcome->length)
        add_list(hints, outcome, repeated);
    for (uint32_t i = 0; i < outcome->gold->count; i++) {
        struct span id = strtab_key(outcome->gold, i);
        uint32_t prefix = strtab_add(&hints->prefixes, prefix_of(id));
        if (prefix == hints->tallies.len)
            ARRAY_PUSH(hints->tallies, (struct prefix_tally){.sample_id = alloc_string(id)});
        hints->tallies.items[prefix].seen++;
        hints->tallies.items[prefix].found += outcome->found_at[i] != RANK_NEVER;
        if (outcome->found_at[i] == RANK_NEVER && !hints->joined_ids.len &&
            (is_list_of_ids(id, ',') || is_list_of_ids(id, ';') || is_list_of_ids(id, ' ')))
            buf_add(&hints->joined_ids, id);
    }
}

void coverage_hints_note_ids(const struct coverage_hints *hints)
{
    if (hints->joined_ids.len)
        note("the gold %s counts as one id; join several with | or +",
             quoted(buf_span(&hints->joined_ids)).text);
    bool any_found = false;
    for (size_t i = 0; i < hints->tallies.len; i++)
        any_found |= hints->tallies.items[i].found > 0;
    for (size_t i = 0; i < hints->tallies.len && hints->candidates; i++) {
        const struct prefix_tally *tally = &hints->tallies.items[i];
        if (tally->found || (any_found && tally->seen < UNFOUND_IDS_TO_SUSPECT))
            continue;
        note("gold ids like %s never match a candidate's, like %s; check their form, and --gold",
             quoted(span_of(tally->sample_id)).text, quoted(buf_span(&hints->sample_id)).text);
        if (!any_found)
            return;
    }
}

void coverage_hints_note_cut(const struct coverage_hints *hints, double lowest_threshold)
{
    if (!hints->candidates)
        return;
    // One list is always the longest; two of that length, or the default length, suggest a cap.
    double last_score = hints->longest_last_scores[hints->longest != CANDIDATES_DEFAULT];
    double usual_gap = (hints->highest - hints->lowest) / (double)hints->candidates;
    if (last_score >= lowest_threshold)
        note("lists look cut short at %ju candidates, above --min %g; give the generator --min %g "
             "and no -k",
             (uintmax_t)hints->longest, lowest_threshold, lowest_threshold);
    else if (hints->lowest - lowest_threshold >
             MAX(SCORE_GAPS_TO_SUSPECT * usual_gap, fabs(lowest_threshold) / 50))
        note("lists look cut short: no score is below %g; give the generator --min %g",
             hints->lowest, lowest_threshold);
}

void coverage_hints_release(struct coverage_hints *hints)
{
    for (size_t i = 0; i < hints->tallies.len; i++)
        free(hints->tallies.items[i].sample_id);
    free(hints->tallies.items);
    strtab_release(&hints->prefixes);
    buf_release(&hints->sample_id);
    buf_release(&hints->joined_ids);
}
