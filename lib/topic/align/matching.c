// The Hungarian method by shortest augmenting paths, on a sparse matrix. Each row has a profit and
// each column a price, none below 0. Together they are at least the pair's weight, and equal to it
// for a matched pair. The excess is an edge's length in the search.
#include "topic/align/matching.h"

#define FAR INT64_MAX

enum {
    KEPT_EDGES_MOST = 16 << 20
};

// A row's edges, among those that are kept.
struct kept_row {
    size_t start, count;
};

struct match_column {
    int64_t price;
    int64_t distance;   // from the new row; FAR until the search reaches it
    uint32_t row;       // that holds it
    uint32_t came_from; // the row before it on the shortest path
};

struct matcher {
    const struct weight_matrix *matrix;
    struct match_column *columns;
    uint32_t *column_of_row;
    int64_t *profits;
    uint32_t *reached; // by this search: the settled columns, then the open ones
    size_t settled_count, reached_count;
    struct kept_row *kept_rows;
    ARRAY(uint32_t) kept_columns;
    ARRAY(int64_t) kept_weights;
    // The nearest end of a path so far: this row takes a free column, or goes without.
    uint32_t end_row, end_column;
    int64_t end_distance;
};

static void offer_end(struct matcher *matcher, uint32_t row, uint32_t column, int64_t distance)
{
    matcher->end_row = row;
    matcher->end_column = column;
    matcher->end_distance = distance;
}

// Rows are needed many times over, so they are kept while there is room.
static struct edges edges_of(struct matcher *matcher, uint32_t row)
{
    struct kept_row *kept = &matcher->kept_rows[row];
    if (kept->count && matcher->kept_columns.items && matcher->kept_weights.items)
        return (struct edges){matcher->kept_columns.items + kept->start,
                              matcher->kept_weights.items + kept->start, kept->count};
    struct edges edges = matcher->matrix->row(matcher->matrix->context, row);
    size_t start = matcher->kept_columns.len, end = start + edges.count;
    if (end <= KEPT_EDGES_MOST) {
        ARRAY_RESERVE(matcher->kept_columns, end);
        ARRAY_RESERVE(matcher->kept_weights, end);
        memcpy(matcher->kept_columns.items + start, edges.columns, edges.count * sizeof(uint32_t));
        memcpy(matcher->kept_weights.items + start, edges.weights, edges.count * sizeof(int64_t));
        matcher->kept_columns.len = matcher->kept_weights.len = end;
        *kept = (struct kept_row){start, edges.count};
    }
    return edges;
}

// Follows the edges of a row at this distance. What is no nearer than the end is left out, which
// keeps the search short where many weights are equal.
static void relax_row(struct matcher *matcher, uint32_t row, int64_t distance)
{
    int64_t base = distance + matcher->profits[row];
    if (base < matcher->end_distance)
        offer_end(matcher, row, UNMATCHED, base);
    struct edges edges = edges_of(matcher, row);
    struct match_column *columns = matcher->columns;
    int64_t end = matcher->end_distance;
    for (size_t i = 0; i < edges.count; i++) {
        uint32_t id = edges.columns[i];
        struct match_column *column = &columns[id];
        int64_t through = base + column->price - edges.weights[i];
        if (__builtin_expect(through >= MIN(end, column->distance), 1))
            continue;
        if (column->row == UNMATCHED) {
            offer_end(matcher, row, id, through);
            end = through;
            continue;
        }
        if (column->distance == FAR)
            matcher->reached[matcher->reached_count++] = id;
        column->distance = through;
        column->came_from = row;
    }
}

// The nearest open column, if it is nearer than the end; else UNMATCHED.
static uint32_t settle_nearest(struct matcher *matcher)
{
    uint32_t *reached = matcher->reached;
    size_t nearest = SIZE_MAX;
    int64_t least = matcher->end_distance;
    for (size_t i = matcher->settled_count; i < matcher->reached_count; i++) {
        if (matcher->columns[reached[i]].distance < least) {
            least = matcher->columns[reached[i]].distance;
            nearest = i;
        }
    }
    if (nearest == SIZE_MAX)
        return UNMATCHED;
    uint32_t id = reached[nearest];
    reached[nearest] = reached[matcher->settled_count];
    reached[matcher->settled_count++] = id;
    return id;
}

static void add_row(struct matcher *matcher, uint32_t new_row)
{
    // Dijkstra's search from the new row, through held columns to their rows.
    matcher->settled_count = matcher->reached_count = 0;
    matcher->column_of_row[new_row] = UNMATCHED;
    offer_end(matcher, new_row, UNMATCHED, 0);
    relax_row(matcher, new_row, 0);
    for (uint32_t id; (id = settle_nearest(matcher)) != UNMATCHED;)
        relax_row(matcher, matcher->columns[id].row, matcher->columns[id].distance);

    // Move profit into prices, so that every edge of the path has length 0.
    matcher->profits[new_row] = -matcher->end_distance;
    for (size_t i = 0; i < matcher->settled_count; i++) {
        struct match_column *column = &matcher->columns[matcher->reached[i]];
        column->price += matcher->end_distance - column->distance;
        matcher->profits[column->row] -= matcher->end_distance - column->distance;
    }
    for (size_t i = 0; i < matcher->reached_count; i++)
        matcher->columns[matcher->reached[i]].distance = FAR;

    // Back along the path, each row takes the column that the one after it gave up.
    for (uint32_t row = matcher->end_row, taken = matcher->end_column;;) {
        uint32_t given_up = matcher->column_of_row[row];
        matcher->column_of_row[row] = taken;
        if (taken != UNMATCHED)
            matcher->columns[taken].row = row;
        if (row == new_row)
            return;
        taken = given_up;
        row = matcher->columns[given_up].came_from;
    }
}

static int64_t weight_at(struct matcher *matcher, uint32_t row, uint32_t column)
{
    struct edges edges = edges_of(matcher, row);
    for (size_t i = 0; i < edges.count; i++)
        if (edges.columns[i] == column)
            return edges.weights[i];
    return 0;
}

void best_matching(const struct weight_matrix *matrix, uint32_t *column_of_row, int64_t *weights)
{
    struct matcher matcher = {
        .matrix = matrix,
        .columns = NEW_ARRAY(struct match_column, matrix->columns),
        .column_of_row = column_of_row,
        .kept_rows = NEW_ARRAY(struct kept_row, matrix->rows),
        .profits = NEW_ARRAY(int64_t, matrix->rows),
        .reached = NEW_ARRAY(uint32_t, matrix->columns),
    };
    for (size_t id = 0; id < matrix->columns; id++)
        matcher.columns[id] = (struct match_column){.distance = FAR, .row = UNMATCHED};
    for (uint32_t row = 0; row < matrix->rows; row++)
        add_row(&matcher, row);

    // What is left has no weight together, and is paired in order.
    for (uint32_t row = 0, id = 0; row < matrix->rows; row++) {
        while (id < matrix->columns && matcher.columns[id].row != UNMATCHED)
            id++;
        if (column_of_row[row] == UNMATCHED && id < matrix->columns)
            column_of_row[row] = id++;
        weights[row] = weight_at(&matcher, row, column_of_row[row]);
    }
    free(matcher.columns);
    free(matcher.profits);
    free(matcher.reached);
    free(matcher.kept_rows);
    free(matcher.kept_columns.items);
    free(matcher.kept_weights.items);
}
