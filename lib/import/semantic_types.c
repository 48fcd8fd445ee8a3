#include "import/semantic_types.h"

#include "import/rows.h"

enum {
    CUI,
    TYPE_ID,
    TREE_NUMBER,
    TYPE_NAME,
    FIELDS
};

// Some names hold commas, so the list is searched and not split. `unmet` is a copy of the list, in
// which what is found is struck out.
static bool find_in_list(struct span list, struct span value, char *unmet)
{
    bool found = false;
    for (struct span rest = list, item; value.len && span_next_word(&rest, ',', &item);) {
        struct span from = span_between(span_trim(item).data, span_end(list));
        if (from.len < value.len || !span_equal_nocase((struct span){from.data, value.len}, value))
            continue;
        struct span after = span_trim(span_skip(from, value.len));
        if (after.len && after.data[0] != ',')
            continue;
        memset(unmet + (from.data - list.data), ',', value.len);
        found = true;
    }
    return found;
}

void semantic_types_pick(const char *path, struct span wanted, struct strtab *concepts)
{
    struct strtab types = {0};
    ARRAY(bool) is_wanted = {0};
    char *unmet = alloc_string(wanted);
    struct reader *reader = reader_open((struct stream){.kind = STREAM_LINES, .path = path});
    for (struct record record; reader_next(reader, &record);) {
        struct span fields[FIELDS];
        size_t count = split_fields(span_trim(record.line), '|', fields, FIELDS);
        if (span_equal_nocase(fields[CUI], SPAN("CUI")))
            continue;
        struct span id = fields[TYPE_ID];
        if (count < FIELDS || id.len < 2 || id.data[0] != 'T' || !is_ascii_digit(id.data[1]))
            fail_at(record.at, "not MRSTY.RRF, whose lines start CUI|T047|tree number|name");
        uint32_t type = strtab_add(&types, id);
        if (type >= is_wanted.len) {
            bool by_id = find_in_list(wanted, id, unmet);
            ARRAY_PUSH(is_wanted, find_in_list(wanted, fields[TYPE_NAME], unmet) || by_id);
        }
        if (is_wanted.items[type])
            strtab_add(concepts, fields[CUI]);
    }
    for (struct span rest = span_of(unmet), type; span_next_word(&rest, ',', &type);)
        if (span_trim(type).len)
            fail_at((struct place){reader_name(reader), 0},
                    "no concept has the type %s; --type takes ids such as T047, or names",
                    quoted(span_trim(type)).text);
    reader_close(reader);
    strtab_release(&types);
    free(is_wanted.items);
    free(unmet);
}
