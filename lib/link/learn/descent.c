#include "link/learn/descent.h"

#include "base/pages.h"
#include "base/progress.h"
#include "link/learn/contrast.h"
#include "run/threads.h"

// How far a feature's first step takes it. By the end of the practice it has fallen to half.
static const float RATE = 0.35F;

enum {
    STEP_BATCHES_MOST = 8,
    STEP_TEXTS_MOST = 2 * STEP_BATCHES_MOST * BATCH_PAIRS_MOST
};

// A step's texts, and the ways back from them to their words and features. It does not depend on
// the vectors, so the next is made during a step.
struct step_plan {
    struct text_set set; // batch by batch, the first texts and then the second
    uint32_t concepts[STEP_TEXTS_MOST / 2];
    struct groups texts_of_slot, slots_of_touched;
    ARRAY(uint32_t) touched; // the features, each once
};

struct descent {
    struct feature_table *table;
    const struct practice *practice;
    size_t batches, batch_pairs; // of each step
    float rate;
    struct random random;
    struct step_plan plans[2], *plan, *next_plan;
    uint32_t texts[STEP_TEXTS_MOST],
        *place_of_feature;       // scratch for planning; places are in `touched`
    struct row *text_rows;       // sums, and then gradients
    struct contrast **contrasts; // for each thread
    size_t step;
};

static void draw_pairs(struct descent *descent, struct step_plan *plan)
{
    size_t pairs = descent->batch_pairs;
    for (size_t i = 0; i < descent->batches * pairs; i++) {
        struct text_pair pair =
            descent->practice->draw(descent->practice->context, &descent->random);
        uint32_t *first = descent->texts + i / pairs * 2 * pairs + i % pairs;
        first[0] = pair.first;
        first[pairs] = pair.second;
        plan->concepts[i] = pair.concept;
    }
}

static void release_ways_back(struct step_plan *plan)
{
    groups_release(&plan->texts_of_slot);
    groups_release(&plan->slots_of_touched);
    plan->texts_of_slot = plan->slots_of_touched = (struct groups){0};
    plan->touched.len = 0;
}

static void plan_step(struct descent *descent, struct step_plan *plan)
{
    size_t text_count = 2 * descent->batches * descent->batch_pairs;
    draw_pairs(descent, plan);
    text_set_fill(&plan->set, descent->table->bags, descent->texts, text_count, &descent->random);
    release_ways_back(plan);
    for (uint32_t text = 0; text < text_count; text++) {
        struct group slots = list_at(&plan->set.slots_of_text, text);
        for (size_t i = 0; i < slots.len; i++)
            groups_add(&plan->texts_of_slot, slots.values[i], text);
    }
    for (uint32_t slot = 0; slot < plan->set.word_of_slot.len; slot++) {
        struct group features = list_at(&plan->set.features_of_slot, slot);
        for (size_t i = 0; i < features.len; i++) {
            uint32_t feature = features.values[i], *place = &descent->place_of_feature[feature];
            if (*place >= plan->touched.len || plan->touched.items[*place] != feature) {
                *place = (uint32_t)plan->touched.len;
                ARRAY_PUSH(plan->touched, feature);
            }
            groups_add(&plan->slots_of_touched, *place, slot);
        }
    }
    groups_close(&plan->texts_of_slot);
    groups_close(&plan->slots_of_touched);
}

// Task 0 plans the next step, and each other is a batch.
static void run_batch(void *context, size_t task, size_t thread)
{
    struct descent *descent = context;
    if (task == 0) {
        plan_step(descent, descent->next_plan);
        return;
    }
    size_t pairs = descent->batch_pairs, first = (task - 1) * pairs;
    struct row *rows = descent->text_rows + 2 * first;
    for (size_t i = 0; i < 2 * pairs; i++)
        text_set_sum(&descent->plan->set, 2 * first + i, &rows[i]);
    if (!descent->contrasts[thread])
        descent->contrasts[thread] = contrast_new();
    contrast_gradients(descent->contrasts[thread], rows, descent->plan->concepts + first, pairs,
                       random_stream(descent->step, task));
}

static void find_word_gradients(void *context, size_t first, size_t end)
{
    const struct descent *descent = context;
    const struct learn_kernels *kernels = learn_kernels();
    const struct text_set *set = &descent->plan->set;
    for (size_t slot = first; slot < end; slot++) {
        struct group texts = group_at(&descent->plan->texts_of_slot, slot);
        kernels->sum(&set->slot_rows[slot], descent->text_rows, texts.values, NULL, texts.len);
    }
}

static void move_features(void *context, size_t first, size_t end)
{
    const struct descent *descent = context;
    const struct feature_table *table = descent->table;
    const struct learn_kernels *kernels = learn_kernels();
    _Alignas(64) struct row gradient;
    for (size_t place = first; place < end; place++) {
        struct group slots = group_at(&descent->plan->slots_of_touched, place);
        uint32_t feature = descent->plan->touched.items[place];
        kernels->sum(&gradient, descent->plan->set.slot_rows, slots.values, NULL, slots.len);
        table->squares[feature] += kernels->dot(&gradient, &gradient);
        float rate = descent->rate / sqrtf(table->squares[feature] + 1e-6F);
        kernels->blend(&table->rows[feature], 1, &gradient, -rate);
    }
}

static void take_step(struct descent *descent)
{
    struct step_plan *plan = descent->next_plan;
    descent->next_plan = descent->plan;
    descent->plan = plan;
    size_t threads = descent->table->threads;
    text_set_sum_words(&plan->set, descent->table);
    parallel_for(threads, descent->batches + 1, run_batch, descent);
    for_row_ranges(threads, plan->set.word_of_slot.len, find_word_gradients, descent);
    for_row_ranges(threads, plan->touched.len, move_features, descent);
}

static void descent_release(struct descent *descent)
{
    for (size_t i = 0; i < COUNT_OF(descent->plans); i++) {
        struct step_plan *plan = &descent->plans[i];
        text_set_release(&plan->set);
        release_ways_back(plan);
        free(plan->touched.items);
    }
    for (size_t thread = 0; thread < descent->table->threads; thread++)
        if (descent->contrasts[thread])
            contrast_free(descent->contrasts[thread]);
    free(descent->contrasts);
    pages_free(descent->text_rows, STEP_TEXTS_MOST * sizeof(struct row));
    free(descent->place_of_feature);
    free(descent);
}

void descend(struct feature_table *table, const struct practice *practice)
{
    if (!practice->pairs)
        return;
    // Large steps share more work among their texts, but there must be enough of them.
    size_t wanted = practice->pairs / practice->steps_least / SCORE_UNIT * SCORE_UNIT + SCORE_UNIT;
    struct descent *descent = NEW(struct descent);
    *descent = (struct descent){
        .table = table,
        .practice = practice,
        .batch_pairs = MIN(wanted, BATCH_PAIRS_MOST),
        .batches = MIN(MAX(wanted / BATCH_PAIRS_MOST, 1), STEP_BATCHES_MOST),
        .plan = &descent->plans[0],
        .next_plan = &descent->plans[1],
        .place_of_feature = NEW_ARRAY(uint32_t, table->bags->features.len),
        .text_rows = pages_new(STEP_TEXTS_MOST * sizeof(struct row)),
        .contrasts = NEW_ARRAY(struct contrast *, table->threads),
    };
    size_t pairs = descent->batches * descent->batch_pairs;
    size_t steps = (practice->pairs + pairs - 1) / pairs;
    plan_step(descent, descent->next_plan);
    for (; descent->step < steps; descent->step++) {
        progress_show(descent->step * pairs, steps * pairs, practice->unit);
        descent->rate = RATE * (1 - 0.5F * (float)descent->step / (float)steps);
        take_step(descent);
    }
    progress_clear();
    descent_release(descent);
}
