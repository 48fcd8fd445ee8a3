#include "import/json.h"

#include <ctype.h>
#include <jansson.h>

#include "import/rows.h"

enum {
    PARSE_FLAGS = JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES,
    INTEGER_DIGITS_MOST = 18, // that always fit jansson's
    ESCAPE_BYTES = 6
};

// The length of the string, or of the bare word, at the start; else 1.
static size_t token_length(struct span text)
{
    size_t len = 0;
    if (text.data[0] == '"') {
        for (len = 1; len < text.len && text.data[len] != '"'; len++)
            len += text.data[len] == '\\';
        return MIN(len + 1, text.len);
    }
    while (len < text.len && !strchr("\"{}[],: \t\r\n", text.data[len]))
        len++;
    return MAX(len, 1);
}

static bool is_long_integer(struct span token)
{
    size_t end = token.data[0] == '-';
    while (end < token.len && is_ascii_digit(token.data[end]))
        end++;
    return end == token.len && end > INTEGER_DIGITS_MOST;
}

// 1 for the first half of a UTF-16 pair, as in \ud83c; 2 for the second; else 0.
static int surrogate_half(struct span text)
{
    if (text.len < ESCAPE_BYTES || !span_starts_with(text, SPAN("\\u")) ||
        (text.data[2] != 'd' && text.data[2] != 'D') || !isxdigit((uint8_t)text.data[4]) ||
        !isxdigit((uint8_t)text.data[5]))
        return 0;
    if (span_find(SPAN("89abAB"), text.data[3]))
        return 1;
    return span_find(SPAN("cdefCDEF"), text.data[3]) ? 2 : 0;
}

// Text that was cut to a length, as tweets are, may end in half an emoji.
static void add_string(struct span text, struct buf *out)
{
    for (size_t len; text.len; text = span_skip(text, len)) {
        int half = surrogate_half(text);
        bool is_pair = half == 1 && surrogate_half(span_skip(text, ESCAPE_BYTES)) == 2;
        len = half ? (1U + is_pair) * ESCAPE_BYTES : MIN(1U + (text.data[0] == '\\'), text.len);
        buf_add(out, half && !is_pair ? SPAN("\\ufffd") : (struct span){text.data, len});
    }
}

static void replace_python_values(struct span text, struct buf *out)
{
    for (struct span token; text.len; text = span_skip(text, token.len)) {
        token = (struct span){text.data, token_length(text)};
        if (span_choice(token, "NaN|Infinity|-Infinity") >= 0)
            buf_add(out, SPAN("null"));
        else if (is_long_integer(token))
            buf_printf(out, "\"%.*s\"", (int)token.len, token.data);
        else if (token.data[0] == '"')
            add_string(token, out);
        else
            buf_add(out, token);
    }
}

static struct node *parse(struct span text, struct place at, const char *remedy)
{
    json_error_t error;
    json_t *root = json_loadb(text.data, text.len, PARSE_FLAGS, &error);
    if (root)
        return (struct node *)root;
    struct buf standard = {0};
    replace_python_values(text, &standard);
    root = json_loadb(buf_span(&standard).data, standard.len, PARSE_FLAGS, &error);
    buf_release(&standard);
    if (root)
        return (struct node *)root;
    at.line += (uint64_t)MAX(error.line, 1) - 1;
    if (json_error_code(&error) == json_error_stack_overflow)
        fail_at(at, "the JSON is nested deeper than the limit of %d", JSON_PARSER_MAX_DEPTH);
    bool spans_lines = json_error_code(&error) == json_error_premature_end_of_input;
    fail_at(at, "bad JSON: %s%s", error.text, spans_lines ? remedy : "");
}

struct node *node_parse(struct span text, struct place at)
{
    return parse(text, at, "; is the file cut short?");
}

struct node *node_parse_line(struct span line, struct place at)
{
    if (span_starts_with(span_trim(line), SPAN("[")))
        fail_at(at, "this is a JSON array, not an object a line; convert it with jq -c '.[]'");
    return parse(line, at,
                 "; is the line cut short? If objects span lines, convert them with jq -c .");
}

void node_free(struct node *root)
{
    json_decref((json_t *)root);
}

bool node_is_array(const struct node *node)
{
    return json_is_array((const json_t *)node);
}

struct node *node_member(const struct node *object, struct span key)
{
    return (struct node *)json_object_getn((const json_t *)object, key.data, key.len);
}

bool node_next_member(struct node *object, void **cursor, struct span *key, struct node **value)
{
    json_t *json = (json_t *)object;
    *cursor = *cursor ? json_object_iter_next(json, *cursor) : json_object_iter(json);
    if (!*cursor)
        return false;
    *key = (struct span){json_object_iter_key(*cursor), json_object_iter_key_len(*cursor)};
    *value = (struct node *)json_object_iter_value(*cursor);
    return true;
}

struct node *node_item(const struct node *array, size_t position)
{
    return (struct node *)json_array_get((const json_t *)array, position);
}

bool node_add_text(struct buf *out, const struct node *node)
{
    const json_t *json = (const json_t *)node;
    if (json_is_string(json))
        buf_add_bytes(out, json_string_value(json), json_string_length(json));
    else if (json_is_integer(json))
        buf_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
    else if (json_is_real(json))
        row_add_number(out, json_real_value(json));
    else if (json_is_boolean(json))
        buf_add(out, json_is_true(json) ? SPAN("true") : SPAN("false"));
    return !json_is_array(json) && !json_is_object(json);
}
