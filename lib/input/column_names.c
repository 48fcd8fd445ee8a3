#include "input/column_names.h"

#include "base/number.h"

enum {
    ENDING_BYTES_MOST = 16
};

// Whether the name is one of the stems and then a number.
static bool is_numbered(struct span name, const char *stems)
{
    struct span stem = span_without_last_digits(name);
    if (stem.len == name.len)
        return false;
    while (stem.len && strchr(" #_.-", stem.data[stem.len - 1]))
        stem.len--;
    return span_choice(stem, stems) >= 0;
}

struct span column_name(struct span cell)
{
    cell = span_trim(cell);
    bool has_quotes = cell.len >= 2 && cell.data[0] == '"' && cell.data[cell.len - 1] == '"';
    return has_quotes ? span_trim((struct span){cell.data + 1, cell.len - 2}) : cell;
}

bool name_is_among(struct span name, const char *names)
{
    if (span_choice(name, names) >= 0)
        return true;
    struct span start = name, end = span_cut_last(&start, span_find(name, ' ') ? ' ' : '_');
    char ending[ENDING_BYTES_MOST + 1] = "_";
    if (!start.len || span_find(start, ' ') || end.len > ENDING_BYTES_MOST)
        return false;
    memcpy(ending + 1, end.data, end.len);
    return span_choice((struct span){ending, end.len + 1}, names) >= 0;
}

bool is_id_name(struct span name)
{
    return name_is_among(name, "id|_id|docid|pmid");
}

bool is_synonyms_name(struct span name)
{
    if (span_ends_with(name, SPAN("(s)")))
        name.len -= strlen("(s)");
    return name_is_among(name, "synonym|synonyms|_synonym|_synonyms|alias|aliases|names") ||
           is_numbered(name, "synonym|alias");
}

bool is_label_name(struct span name)
{
    return name_is_among(name,
                         "id|ids|_id|doc|docid|document|pmid|index|no|label|title|"
                         "topic|model|run|seed|fold|gold|concept|cui|code|key|"
                         "diseaseid|year|date|author|url|file|filename|class|cluster|category");
}

bool is_text_name(struct span name)
{
    return name_is_among(name, "text|_text|words|top_words|top words|terms|keywords|tokens|mention|"
                               "name|_name|term|title|abstract|body|content|contents|"
                               "representation|description|sentence|entity|surface|str|"
                               "diseasename") ||
           is_synonyms_name(name);
}

bool is_topic_name(struct span name)
{
    return is_numbered(name, "topic");
}

bool is_word_name(struct span name)
{
    uint64_t number;
    return parse_count(name, &number) ||
           is_numbered(name, "word|term|keyword|token|top|top word|top_word|rank|v|w|x");
}

bool names_are_numbered(struct span row, char separator)
{
    size_t cells = 0, topics = 0, words = 0, numbers = 0;
    uint64_t start = 0; // pandas numbers its columns from 0; after a name, people do from 1
    bool counts_up = true;
    bool first_is_name = false;
    for (struct span name; span_split(&row, separator, &name); cells += name.len || !cells) {
        name = column_name(name);
        uint64_t number;
        if (parse_count(name, &number)) {
            start = numbers ? start : first_is_name && number == 1;
            counts_up &= number == start + numbers++;
        } else {
            words += is_word_name(name);
        }
        topics += is_topic_name(name);
        first_is_name |= !cells && (!name.len || is_label_name(name));
    }
    if (numbers)
        return counts_up && cells > 2 && numbers + first_is_name == cells;
    return topics > 1 || words > 1;
}

bool names_topics(struct span row)
{
    size_t topics = 0;
    for (struct span name; span_split(&row, '\t', &name);)
        topics += is_topic_name(column_name(name));
    return topics > 1;
}
