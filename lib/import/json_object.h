// The members of a JSON object that is at hand, such as a line of JSON lines. Values stay as they
// are written until they are asked for.
#pragma once

#include "base/buf.h"

struct json_member {
    size_t key_end; // in `keys`
    struct span value;
};

// Empty when zeroed, and filled anew by each reading.
struct json_object {
    struct place at;
    struct buf keys;
    ARRAY(struct json_member) members;
};

// Fails unless the line is one object.
void json_object_read_line(struct json_object *object, struct span line, struct place at);
// Of a member's value. It has no members if that is no object.
void json_object_read(struct json_object *object, struct span value, struct place at);
void json_object_release(struct json_object *object);

// Empty if there is no such key. Fails if there are two.
struct span json_object_find(const struct json_object *object, struct span key);
// Adds a value as json_add_text does, and one that is missing as nothing.
bool json_value_add_text(struct buf *out, struct span value, struct place at);

// Followed by BUF_SLACK readable bytes.
static inline struct span json_object_key(const struct json_object *object, size_t member)
{
    size_t start = member ? object->members.items[member - 1].key_end : 0;
    return (struct span){object->keys.data + start, object->members.items[member].key_end - start};
}
