#include "text/stem.h"

#include <ctype.h>
#include <libstemmer.h>

#include "base/buf.h"

enum {
    WORD_BYTES_MOST = 256 // anything longer is no word, and some stemmers are quadratic
};

struct stemmer *stemmer_new(const char *language)
{
    char lower[32] = "";
    for (size_t i = 0; language[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)language[i]);
    struct sb_stemmer *stemmer = sb_stemmer_new(lower, "UTF_8");
    if (!stemmer) {
        struct buf known = {0};
        for (const char **name = sb_stemmer_list(); *name; name++)
            buf_printf(&known, " %s", *name);
        fail_usage("no stemmer for %s; there are:%s", quoted(span_of(language)).text, known.data);
    }
    return (struct stemmer *)stemmer;
}

struct span stemmer_stem(struct stemmer *stemmer, struct span word)
{
    if (word.len > WORD_BYTES_MOST)
        return word;
    struct sb_stemmer *snowball = (struct sb_stemmer *)stemmer;
    const sb_symbol *stem = sb_stemmer_stem(snowball, (const sb_symbol *)word.data, (int)word.len);
    if (!stem)
        fail("out of memory");
    size_t length = (size_t)sb_stemmer_length(snowball);
    return length ? (struct span){(const char *)stem, length} : word;
}

void stemmer_free(struct stemmer *stemmer)
{
    sb_stemmer_delete((struct sb_stemmer *)stemmer);
}
