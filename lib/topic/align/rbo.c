// RBO is a sum over the words that two lists share. A word that is in both from depth m on adds
//     (1 − p) / p · Σ over d = m…n of p^d / d,  plus p^n / n.
// So an index by word finds a topic's RBO with a whole run, and never visits a pair that has none.
#include "topic/align/rbo.h"

#include <math.h>

#define PERSISTENCE 0.9
#define UNIT 0x1p56 // an RBO of 1, in the matching's whole numbers

// For lists of up to the longest length, by depth from 0.
struct depth_weight {
    int64_t from_here; // the sum above, from this depth to the longest length
    int64_t if_last;   // what to add to it for lists that end at this depth
    int64_t identical; // the total for two equal lists that end here: UNIT, but for rounding
};

struct word_place {
    uint32_t column; // the topic's position in the run
    uint32_t depth, last_depth;
};

struct rbo_index {
    const struct topic_set *set;
    struct group run, other; // the matrix's columns, and its rows
    struct depth_weight *depths;
    ARRAY(struct word_place) places;
    struct groups places_of_word;
    // The row last asked for.
    uint32_t *touched;
    int64_t *weights; // of the touched columns
    int64_t *sums;    // of each column, while a row is weighed; else 0
};

static struct depth_weight *weigh_depths(size_t longest)
{
    struct depth_weight *depths = NEW_ARRAY(struct depth_weight, longest + 1);
    double power = 1;
    for (size_t depth = 0; depth < longest; depth++) {
        power *= PERSISTENCE;
        double share = UNIT * power / (double)(depth + 1);
        depths[depth].from_here = (int64_t)(share * (1 - PERSISTENCE) / PERSISTENCE);
        depths[depth].if_last = (int64_t)share + 1; // so that no shared word weighs 0
    }
    for (size_t depth = longest; depth-- > 0;) {
        depths[depth].from_here += depths[depth + 1].from_here;
        depths[depth].if_last -= depths[depth + 1].from_here;
    }
    int64_t sum = 0;
    for (size_t depth = 0; depth < longest; depth++) {
        sum += depths[depth].from_here;
        depths[depth].identical = sum + (int64_t)(depth + 1) * depths[depth].if_last;
    }
    return depths;
}

struct rbo_index *rbo_index_new(const struct topic_set *set, struct group run)
{
    struct rbo_index *index = NEW(struct rbo_index);
    size_t longest = 0;
    for (size_t i = 0; i < set->topics.len; i++)
        longest = MAX(longest, set->topics.items[i].word_count);
    *index = (struct rbo_index){.set = set,
                                .run = run,
                                .depths = weigh_depths(longest),
                                .touched = NEW_ARRAY(uint32_t, run.len + 1),
                                .weights = NEW_ARRAY(int64_t, run.len),
                                .sums = NEW_ARRAY(int64_t, run.len)};
    for (uint32_t column = 0; column < run.len; column++) {
        const struct topic_entry *topic = &set->topics.items[run.values[column]];
        for (uint32_t depth = 0; depth < topic->word_count; depth++) {
            groups_add(&index->places_of_word, topic_word_ids(set, topic)[depth],
                       (uint32_t)index->places.len);
            ARRAY_PUSH(index->places,
                       (struct word_place){column, depth, (uint32_t)topic->word_count - 1});
        }
    }
    groups_close(&index->places_of_word);
    return index;
}

void rbo_index_free(struct rbo_index *index)
{
    free(index->depths);
    free(index->places.items);
    groups_release(&index->places_of_word);
    free(index->touched);
    free(index->weights);
    free(index->sums);
    free(index);
}

static struct edges weigh_row(void *context, uint32_t row)
{
    struct rbo_index *index = context;
    const struct topic_entry *topic = &index->set->topics.items[index->other.values[row]];
    const struct depth_weight *depths = index->depths;
    int64_t *sums = index->sums;
    size_t count = 0, length = topic->word_count;
    for (uint32_t depth = 0; depth < length; depth++) {
        struct group places =
            group_at(&index->places_of_word, topic_word_ids(index->set, topic)[depth]);
        for (size_t i = 0; i < places.len; i++) {
            struct word_place place = index->places.items[places.values[i]];
            index->touched[count] = place.column;
            count += !sums[place.column];
            sums[place.column] += depths[MAX(depth, place.depth)].from_here +
                                  depths[MAX(length - 1, place.last_depth)].if_last;
        }
    }
    for (size_t i = 0; i < count; i++) {
        index->weights[i] = sums[index->touched[i]];
        sums[index->touched[i]] = 0;
    }
    return (struct edges){index->touched, index->weights, count};
}

// Equal lists give exactly 1.
static double rbo_of(const struct rbo_index *index, uint32_t row, uint32_t column, int64_t weight)
{
    const struct topic_entry *topics = index->set->topics.items;
    size_t length = MAX(topics[index->other.values[row]].word_count,
                        topics[index->run.values[column]].word_count);
    return (double)weight / (double)index->depths[length - 1].identical;
}

double rbo_mean_within(struct rbo_index *index)
{
    index->other = index->run;
    double sum = 0, count = (double)index->run.len;
    for (uint32_t row = 0; row < index->run.len; row++) {
        struct edges edges = weigh_row(index, row);
        for (size_t i = 0; i < edges.count; i++)
            if (edges.columns[i] < row)
                sum += rbo_of(index, row, edges.columns[i], edges.weights[i]);
    }
    return count > 1 ? sum / (count * (count - 1) / 2) : NAN;
}

void rbo_align(struct rbo_index *index, struct group run, struct topic_match *matches)
{
    index->other = run;
    uint32_t *columns = NEW_ARRAY(uint32_t, run.len);
    int64_t *weights = NEW_ARRAY(int64_t, run.len);
    best_matching(&(struct weight_matrix){run.len, index->run.len, weigh_row, index}, columns,
                  weights);
    for (uint32_t row = 0; row < run.len; row++) {
        matches[row].partner =
            columns[row] == UNMATCHED ? UNMATCHED : index->run.values[columns[row]];
        matches[row].rbo = weights[row] ? rbo_of(index, row, columns[row], weights[row]) : 0;
    }
    free(weights);
    free(columns);
}
