#include "link/candidates/concept_rows.h"

#include "link/candidates/candidates.h"

void concept_rows_clear(struct concept_rows *list)
{
    list->rows.len = 0;
    strtab_clear(&list->concepts);
}

void concept_rows_add(struct concept_rows *list, const struct terminology *terms, struct hit name)
{
    list->terms = terms;
    for (struct span sets = name_id_sets(terms, (uint32_t)name.id), ids;
         span_split(&sets, '\t', &ids);) {
        uint32_t concept = strtab_add(&list->concepts, concept_of(ids));
        if (concept == list->rows.len) {
            ARRAY_PUSH(list->rows, (struct concept_row){name.score, (uint32_t)name.id, ids, {0}});
        } else if (list->rows.items[concept].name == name.id) {
            struct span *later = &list->rows.items[concept].later_sets;
            *later = span_between(later->data ? later->data : ids.data, span_end(ids));
        }
    }
}

static void add_own_ids(struct concept_rows *list, const struct concept_row *row)
{
    strtab_clear(&list->ids);
    add_new_ids(&list->text, row->ids, &list->ids);
    for (struct span sets = row->later_sets, ids; span_split(&sets, '\t', &ids);)
        if (span_equal(concept_of(ids), concept_of(row->ids)))
            add_new_ids(&list->text, ids, &list->ids);
    list->text.data[list->text.len - 1] = '\t';
}

void concept_rows_write(struct concept_rows *list, size_t k, struct span mention,
                        struct score_format format, struct buf *out)
{
    for (size_t i = 0; i < MIN(k, list->rows.len); i++) {
        const struct concept_row *row = &list->rows.items[i];
        list->text.len = 0;
        add_own_ids(list, row);
        buf_add(&list->text, name_spelling(list->terms, row->name));
        ranked_add_row(out, mention, i + 1, row->score, buf_span(&list->text), format);
    }
}

void concept_rows_release(struct concept_rows *list)
{
    free(list->rows.items);
    strtab_release(&list->concepts);
    strtab_release(&list->ids);
    buf_release(&list->text);
}
