// The topics start as one group, which each label in turn divides further: into models, then runs.
#include "topic/table/model_runs.h"

#include "base/number.h"
#include "base/strtab.h"

static const char run_names[] = "run|seed|fold";

// A group for each row, numbered in the order first seen.
struct division {
    uint32_t *group_of_row;
    size_t rows, groups;
};

static struct division undivided(size_t rows)
{
    return (struct division){NEW_ARRAY(uint32_t, rows), rows, 1};
}

// Rows stay together if they have the same label; or, with no label, the same number.
static struct division divided(struct division old, const struct column *label,
                               const uint32_t *numbers)
{
    struct division new = undivided(old.rows);
    struct strtab seen = {0};
    struct buf key = {0};
    for (size_t row = 0; row < old.rows; row++, key.len = 0) {
        buf_add_bytes(&key, &old.group_of_row[row], sizeof(uint32_t));
        if (label)
            buf_add(&key, span_trim(column_text(label, row)));
        else if (numbers)
            buf_add_bytes(&key, &numbers[row], sizeof(uint32_t));
        new.group_of_row[row] = strtab_add(&seen, buf_span(&key));
    }
    new.groups = seen.count;
    strtab_release(&seen);
    buf_release(&key);
    return new;
}

// Tells whether that made more groups.
static bool divide(struct division *division, const struct column *label, const uint32_t *numbers)
{
    struct division old = *division;
    *division = divided(old, label, numbers);
    free(old.group_of_row);
    return division->groups > old.groups;
}

static bool repeats_within(struct division division, const struct column *label)
{
    struct division finer = divided(division, label, NULL);
    free(finer.group_of_row);
    return finer.groups < finer.rows;
}

static bool is_named(const struct column *column, const char *names)
{
    return column->kind == COLUMN_LABEL && span_choice(span_of(column->name), names) >= 0;
}

static bool holds_numbers(const struct column *label)
{
    for (size_t row = 0; row < label->ends.len; row++)
        if (!parse_real(column_text(label, row), &(double){0}))
            return false;
    return true;
}

// The first label that does not number the runs, if it repeats; else NULL. Numbers that come round
// again with no other label after them are topics' numbers.
static const struct column *first_label_of_models(const struct sheet *sheet)
{
    struct column *const *first = sheet->columns.items;
    while (is_named(*first, "seed|fold") || (is_named(*first, "run") && holds_numbers(*first)))
        first++;
    if (first[0]->kind != COLUMN_LABEL || is_named(*first, TOPIC_ID_NAMES))
        return NULL;
    struct division all = undivided(sheet->rows);
    bool repeats = repeats_within(all, *first);
    free(all.group_of_row);
    return repeats && (first[1]->kind == COLUMN_LABEL || !holds_numbers(*first)) ? *first : NULL;
}

static void add_model_label(struct score_table *table, const struct column *label)
{
    if (label && !names_model(table, label))
        ARRAY_PUSH(table->model_labels, label);
}

static void find_model_labels(struct score_table *table, const char *by)
{
    const struct sheet *sheet = &table->topics;
    for (struct span rest = by ? span_of(by) : (struct span){0}, name;
         span_split(&rest, ',', &name);) {
        uint64_t number;
        const struct column *label = sheet_find_column(sheet, span_trim(name));
        if (!label && parse_count(span_trim(name), &number) && number - 1 < sheet->columns.len)
            label = sheet->columns.items[number - 1];
        if (!label || label->kind != COLUMN_LABEL)
            fail_usage("--by: the topics have no label %s", quoted(name).text);
        add_model_label(table, label);
    }
    if (table->model_labels.len)
        return;
    add_model_label(table, sheet_find_any(sheet, COLUMN_LABEL, "model"));
    if (!table->model_labels.len)
        add_model_label(table, first_label_of_models(sheet));
    add_model_label(table, sheet_find_any(sheet, COLUMN_LABEL, "k"));
}

static bool is_further_label(const struct score_table *table, const struct column *column)
{
    return column->kind == COLUMN_LABEL && !names_model(table, column) &&
           !is_named(column, run_names);
}

// The label that is named so; or else the first that, with those before it and the file, tells
// all topics apart; or else the last. NULL if there is no further label.
static struct column *find_topic_ids(const struct score_table *table, struct division runs)
{
    struct column *ids = sheet_find_any(&table->topics, COLUMN_LABEL, TOPIC_ID_NAMES);
    if (ids)
        return names_model(table, ids) ? NULL : ids;
    struct division topics = divided(runs, NULL, table->file_of_topic.items);
    for (size_t i = 0; i < table->topics.columns.len && !(ids && topics.groups == topics.rows);
         i++) {
        if (is_further_label(table, table->topics.columns.items[i])) {
            ids = table->topics.columns.items[i];
            divide(&topics, ids, NULL);
        }
    }
    free(topics.group_of_row);
    return ids;
}

// The groups are numbered as first seen, so the numbers fall only where one comes back.
static bool some_id_comes_back(struct division topics)
{
    for (size_t row = 1; row < topics.rows; row++)
        if (topics.group_of_row[row] < topics.group_of_row[row - 1])
            return true;
    return false;
}

// For each row, how often the ids of its group have started again: one has come back after another.
// Numbers may come in any order, but two topics may share a name, so of names only the first tells.
// Free it.
static uint32_t *count_restarts(struct division runs, const struct column *ids)
{
    struct round {
        size_t first_row;
        uint32_t number; // from 1
        bool is_mixed;   // it has several ids
    } *rounds = NEW_ARRAY(struct round, runs.groups);
    struct division topics = divided(runs, ids, NULL);
    const uint32_t *id = topics.group_of_row;
    uint32_t *restarts = NEW_ARRAY(uint32_t, runs.rows);
    uint32_t *round_of_id = NEW_ARRAY(uint32_t, topics.groups);
    bool any_order = holds_numbers(ids) && some_id_comes_back(topics);
    for (size_t row = 0; row < runs.rows; row++) {
        struct round *round = &rounds[runs.group_of_row[row]];
        bool is_back =
            any_order ? round_of_id[id[row]] == round->number : id[row] == id[round->first_row];
        if (!round->number || (is_back && round->is_mixed))
            *round = (struct round){.first_row = row, .number = round->number + 1};
        round->is_mixed |= id[row] != id[round->first_row];
        restarts[row] = round_of_id[id[row]] = round->number;
    }
    free(round_of_id);
    free(topics.group_of_row);
    free(rounds);
    return restarts;
}

// Whether the label never changes from row to row but where an id comes that its group has had.
static bool changes_with_restarts(struct division runs, const struct column *ids,
                                  const struct column *label)
{
    struct division topics = divided(runs, ids, NULL);
    bool holds = true;
    for (size_t row = 1, seen = 1; row < runs.rows; row++) {
        bool is_new = topics.group_of_row[row] == seen;
        seen += is_new;
        holds &= !is_new || runs.group_of_row[row] != runs.group_of_row[row - 1] ||
                 span_equal(column_text(label, row), column_text(label, row - 1));
    }
    free(topics.group_of_row);
    return holds;
}

static void name_label(const struct sheet *sheet, struct column *label, const char *name)
{
    if (*label->name || (sheet_find_column(sheet, span_of(name)) && strcmp(name, "label") != 0))
        return;
    free(label->name);
    label->name = alloc_string(span_of(name));
}

// No run has two topics with one id. While one does, it is divided: by the further labels, by the
// files, and at last wherever the ids start again.
static void divide_repeated_ids(struct score_table *table, struct division *runs,
                                const struct column *ids)
{
    bool before_ids = true;
    for (size_t i = 0; i < table->topics.columns.len; i++) {
        struct column *label = table->topics.columns.items[i];
        before_ids &= label != ids;
        if (label == ids || !is_further_label(table, label) || !repeats_within(*runs, ids))
            continue;
        // A label of the topics themselves, such as their size, would give each its own run.
        struct division finer = divided(*runs, label, NULL);
        bool holds_topics = finer.groups * 2 <= finer.rows;
        free(finer.group_of_row);
        if (((before_ids && holds_topics) || changes_with_restarts(*runs, ids, label)) &&
            divide(runs, label, NULL))
            name_label(&table->topics, label, "run");
    }
    if (repeats_within(*runs, ids))
        divide(runs, NULL, table->file_of_topic.items);
    uint32_t *restarts = count_restarts(*runs, ids);
    divide(runs, NULL, restarts);
    free(restarts);
}

static void keep_runs(struct score_table *table, struct division models, struct division runs)
{
    table->run_of_topic = runs.group_of_row;
    table->model_of_run = NEW_ARRAY(uint32_t, runs.groups);
    for (uint32_t row = 0; row < runs.rows; row++) {
        groups_add(&table->topics_of_run, runs.group_of_row[row], row);
        table->model_of_run[runs.group_of_row[row]] = models.group_of_row[row];
    }
    for (uint32_t run = 0; run < runs.groups; run++)
        groups_add(&table->runs_of_model, table->model_of_run[run], run);
    groups_close(&table->topics_of_run);
    groups_close(&table->runs_of_model);
}

// Numbers each model's runs from 1, in a label after the first.
static void add_run_label(struct score_table *table)
{
    struct column *label = sheet_add_column(&table->topics, SPAN("run"), COLUMN_LABEL);
    sheet_move_last(&table->topics, names_model(table, table->topics.columns.items[0]));
    size_t *number_of_run = NEW_ARRAY(size_t, table->topics_of_run.count);
    for (size_t model = 0; model < table->runs_of_model.count; model++) {
        struct group runs = group_at(&table->runs_of_model, model);
        for (size_t i = 0; i < runs.len; i++)
            number_of_run[runs.values[i]] = i + 1;
    }
    for (size_t row = 0; row < table->topics.rows; row++) {
        buf_add_count(&label->text, number_of_run[table->run_of_topic[row]]);
        column_add_text(label, SPAN(""));
    }
    free(number_of_run);
}

void score_table_group(struct score_table *table, const char *by)
{
    struct sheet *sheet = &table->topics;
    find_model_labels(table, by);
    struct division models = undivided(sheet->rows);
    for (size_t i = 0; i < table->model_labels.len; i++)
        divide(&models, table->model_labels.items[i], NULL);

    struct division runs = divided(models, NULL, NULL);
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (is_named(sheet->columns.items[i], run_names))
            divide(&runs, sheet->columns.items[i], NULL);
    bool by_files = table->files_are_runs && divide(&runs, NULL, table->file_of_topic.items);
    struct column *ids = find_topic_ids(table, runs);
    if (ids) {
        divide_repeated_ids(table, &runs, ids);
        name_label(sheet, ids, "topic");
    }
    keep_runs(table, models, runs);
    free(models.group_of_row);

    for (size_t i = 0; i < sheet->columns.len; i++) {
        if (names_model(table, sheet->columns.items[i]))
            name_label(sheet, sheet->columns.items[i], "model");
        name_label(sheet, sheet->columns.items[i], "label");
    }
    if (by_files && !sheet_find_column(sheet, SPAN("run")))
        add_run_label(table);
}
