#include "import/obo_terms.h"

#include "import/rows.h"
#include "io/output.h"
#include "text/fold.h"

struct exact_names {
    struct strtab keys;
    ARRAY(struct span) owner; // for each key, the term that has it; empty if several do
    struct folder folder;
    struct buf key;
};

void obo_terms_add_name(struct obo_terms *terms, struct span ids, struct span name, bool is_inexact)
{
    size_t start = terms->rows.len;
    row_add_name(&terms->rows, ids, name);
    if (terms->rows.len > start)
        ARRAY_PUSH(terms->is_inexact, is_inexact);
}

// Names are compared folded, but an acronym as it is spelt: ALL is not "all".
static struct span key_of(struct exact_names *exact, struct span row)
{
    struct span name = span_cut_last(&row, '\t');
    bool is_acronym = !span_find(name, ' ');
    for (size_t i = 0; i < name.len && is_acronym; i++)
        is_acronym = name.data[i] < 'a' || name.data[i] > 'z';
    if (is_acronym)
        return name;
    exact->key.len = 0;
    fold_name(&exact->folder, name, &exact->key);
    return buf_span(&exact->key);
}

static void add_exact_name(struct exact_names *exact, struct span row)
{
    uint32_t key = strtab_add(&exact->keys, key_of(exact, row));
    if (key == exact->owner.len)
        ARRAY_PUSH(exact->owner, first_id(row));
    else if (!span_equal(exact->owner.items[key], first_id(row)))
        exact->owner.items[key].len = 0;
}

static bool is_name_of_another(struct exact_names *exact, struct span row)
{
    uint32_t key = strtab_find(&exact->keys, key_of(exact, row));
    return key < exact->owner.len && !span_equal(exact->owner.items[key], first_id(row));
}

// A terminology has no scopes, so an inexact synonym would tie with the term that it really names.
void obo_terms_write(struct obo_terms *terms, struct span roots)
{
    if (roots.len)
        hierarchy_pick(&terms->hierarchy, roots);
    struct exact_names exact = {0};
    const bool *is_inexact = terms->is_inexact.items;
    for (struct span rest = buf_span(&terms->rows), row; span_next_word(&rest, '\n', &row);)
        if (!*is_inexact++ && (!roots.len || hierarchy_has_row(&terms->hierarchy, row)))
            add_exact_name(&exact, row);
    is_inexact = terms->is_inexact.items;
    for (struct span rest = buf_span(&terms->rows), row; span_next_word(&rest, '\n', &row);) {
        bool is_rival = *is_inexact++ && is_name_of_another(&exact, row);
        if (!is_rival && (!roots.len || hierarchy_has_row(&terms->hierarchy, row)))
            buf_add_field(output_buf(), row, '\n');
        output_rows_done();
    }
    strtab_release(&exact.keys);
    free(exact.owner.items);
    folder_release(&exact.folder);
    buf_release(&exact.key);
    buf_release(&terms->rows);
    free(terms->is_inexact.items);
    hierarchy_release(&terms->hierarchy);
}
