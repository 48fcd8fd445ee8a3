#include "import/curie.h"

#include <ctype.h>

#include "base/hex.h"

static bool is_name_byte(char byte)
{
    return isalnum((uint8_t)byte) || byte == '_' || byte == '.' || byte == '-' || byte == '+';
}

static bool has_own_prefix(struct span id)
{
    const char *colon = span_find(id, ':');
    if (!colon || colon + 1 == span_end(id) || !isalpha((uint8_t)id.data[0]) ||
        span_starts_with(id, SPAN(CURIE_OWN_PREFIX ":")))
        return false;
    // MEDIC has DO:DOID:162.
    for (size_t i = 0; i < id.len; i++)
        if (!is_name_byte(id.data[i]) && id.data[i] != ':')
            return false;
    return true;
}

void curie_add(struct buf *out, struct span id)
{
    if (has_own_prefix(id)) {
        buf_add(out, id);
        return;
    }
    buf_add(out, SPAN(CURIE_OWN_PREFIX ":"));
    for (size_t i = 0; i < id.len; i++)
        if (is_name_byte(id.data[i]))
            buf_add_char(out, id.data[i]);
        else
            buf_printf(out, "%%%02X", (uint8_t)id.data[i]);
}

void curie_add_id(struct buf *out, struct span curie)
{
    struct span prefix = SPAN(CURIE_OWN_PREFIX ":");
    bool is_encoded = span_starts_with(curie, prefix);
    for (size_t i = is_encoded ? prefix.len : 0; i < curie.len; i++) {
        bool is_escape = is_encoded && curie.data[i] == '%' && i + 2 < curie.len;
        int high = is_escape ? hex_digit_value(curie.data[i + 1]) : -1;
        int low = high < 0 ? -1 : hex_digit_value(curie.data[i + 2]);
        buf_add_char(out, (char)(low < 0 ? curie.data[i] : high * 16 + low));
        i += low < 0 ? 0 : 2;
    }
}
