#include "link/vector/embedding_pack.h"

#include "link/terms/terminology_file.h"

struct settings {
    uint32_t dims;
    uint16_t from_words, by_idf;
    uint64_t vectors_checksum;
};

enum {
    PHRASE_PARTS = 4
};

void embedding_pack(const struct embedding *embedding, const char *path)
{
    const struct phrase_vectors *phrases = &embedding->phrases;
    struct settings settings = {(uint32_t)embedding->index.dims, embedding->from_words,
                                phrases->pool == POOL_IDF, phrases->file.checksum};
    struct buf units = {0};
    for (uint32_t unit = 0; unit < phrases->units.count; unit++)
        buf_add_field(&units, strtab_key(&phrases->units, unit), ' ');
    struct packed_part parts[1 + PHRASE_PARTS + TERMINOLOGY_PARTS + DENSE_INDEX_PARTS] = {
        {"emb-settings", &settings, sizeof settings},
        {"emb-bpe", phrases->bpe.lines.data, phrases->bpe.lines.len},
        {"emb-units", units.data, units.len},
        {"emb-unit-names", phrases->name_counts.data, phrases->name_counts.size},
        {"emb-unit-rows", phrases->held.data, phrases->held.size},
    };
    size_t count = 1 + PHRASE_PARTS + TERMINOLOGY_PARTS;
    terminology_pack(embedding->terms, parts + 1 + PHRASE_PARTS);
    count += dense_index_pack(&embedding->index, parts + count);
    packed_write(path, INDEX_KIND, INDEX_VERSION, parts, count);
    buf_release(&units);
}

bool embedding_is_packed(const struct terminology *terms)
{
    return terms->packed && packed_has(terms->packed, "emb-settings");
}

static struct span whole_section(const struct packed *file, const char *name)
{
    struct section section = packed_section(file, name);
    return (struct span){section_at(&section, 0, section.size), section.size};
}

static void unpack_phrases(struct phrase_vectors *phrases, const struct packed *file)
{
    bpe_restore(&phrases->bpe, whole_section(file, "emb-bpe"), file->name);
    // Mentions must be split as the names were, and version 1 knew of one spelling.
    if (file->version > 1)
        bpe_find_spelling(&phrases->bpe);
    for (struct span rest = whole_section(file, "emb-units"), unit;
         span_next_word(&rest, ' ', &unit);)
        strtab_add(&phrases->units, unit);
    phrases->name_counts = packed_section(file, "emb-unit-names");
    phrases->held = packed_section(file, "emb-unit-rows");
}

static bool has_checksum(const char *vectors_path, uint64_t checksum)
{
    struct vector_file file;
    struct strtab keys = {0};
    vector_file_open(&file, vectors_path, false, &keys);
    bool same = file.checksum == checksum;
    vector_file_close(&file);
    strtab_release(&keys);
    return same;
}

static bool is_same_bpe(const char *path, const struct bpe *packed)
{
    struct bpe given = {0};
    bpe_load(&given, path);
    bool same = span_equal(buf_span(&given.lines), buf_span(&packed->lines));
    bpe_release(&given);
    return same;
}

static const char *conflicting_option(const struct embedding_options *options,
                                      const struct settings *settings, const struct bpe *bpe)
{
    if (options->name_vectors_path)
        return "--name-vectors";
    if (options->pool_given && (options->pool == POOL_IDF) != settings->by_idf)
        return "--pool";
    if (options->bpe_path && !is_same_bpe(options->bpe_path, bpe))
        return "--bpe";
    if (options->vectors_path && !has_checksum(options->vectors_path, settings->vectors_checksum))
        return "-v";
    return NULL;
}

void embedding_unpack(struct embedding *embedding, const struct embedding_options *options)
{
    const struct terminology *terms = embedding->terms;
    const struct packed *file = terms->packed;
    if (options->for_packing)
        fail_usage("%s holds packed vectors already; pack the terminology itself", file->name);
    struct section section = packed_section(file, "emb-settings");
    const struct settings *settings = SECTION_ITEMS(&section, struct settings, 0, 1);
    if (settings->dims < 1 || settings->dims > DIMS_MOST)
        packed_fail(file, "the number of dimensions is out of range");
    dense_index_unpack(&embedding->index, file, terms->name_count, settings->dims);
    embedding->from_words = settings->from_words;
    embedding->phrases = (struct phrase_vectors){
        .pool = settings->by_idf ? POOL_IDF : POOL_SUM,
        .name_count = terms->name_count,
        .dims = settings->dims,
    };
    unpack_phrases(&embedding->phrases, file);
    const char *conflict = conflicting_option(options, settings, &embedding->phrases.bpe);
    if (conflict)
        fail_usage("%s conflicts with the vectors packed in %s; leave it out, or pack again",
                   conflict, file->name);
}
