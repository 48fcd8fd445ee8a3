#include "import/json_object.h"

#include "import/json_scan.h"

static bool read_members(struct json_object *object, struct json_scan *scan)
{
    object->at = scan->at;
    object->keys.len = object->members.len = 0;
    if (!json_enter(scan, '{'))
        return false;
    for (struct span key; json_next_member(scan, &key);) {
        buf_add(&object->keys, key);
        ARRAY_PUSH(object->members, (struct json_member){object->keys.len, json_take(scan)});
    }
    return true;
}

void json_object_read_line(struct json_object *object, struct span line, struct place at)
{
    struct json_scan scan = {.rest = line, .at = at};
    if (span_starts_with(span_trim(line), SPAN("[")))
        fail_at(at, "this is a JSON array, not an object a line; convert it with jq -c '.[]'");
    if (!read_members(object, &scan) || !json_at_end(&scan))
        fail_at(at, "expected one JSON object on each line, not %s", quoted(scan.rest).text);
    json_scan_close(&scan);
}

void json_object_read(struct json_object *object, struct span value, struct place at)
{
    struct json_scan scan = {.rest = value.len ? value : SPAN(""), .at = at};
    read_members(object, &scan);
    json_scan_close(&scan);
}

void json_object_release(struct json_object *object)
{
    buf_release(&object->keys);
    free(object->members.items);
}

struct span json_object_find(const struct json_object *object, struct span key)
{
    struct span value = SPAN("");
    for (size_t i = 0; i < object->members.len; i++) {
        if (!span_equal(json_object_key(object, i), key))
            continue;
        if (value.len)
            fail_at(object->at, "bad JSON: the key %s has a duplicate", quoted(key).text);
        value = object->members.items[i].value;
    }
    return value;
}

bool json_value_add_text(struct buf *out, struct span value, struct place at)
{
    struct json_scan scan = {.rest = value, .at = at};
    bool is_text = !value.len || json_add_text(&scan, out);
    json_scan_close(&scan);
    return is_text;
}
