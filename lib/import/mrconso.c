// The UMLS Metathesaurus's MRCONSO.RRF: a name a line, in 18 fields that each end in '|'.
#include <stdatomic.h>

#include "import/job.h"
#include "import/rows.h"
#include "import/semantic_types.h"

enum {
    CUI = 0,
    LANGUAGE = 1,
    SOURCE = 11,
    NAME = 14,
    SUPPRESS = 16,
    FIELDS = 18
};

struct mrconso {
    const struct import_job *job;
    struct strtab typed; // the concepts that --type picks
    atomic_bool any_kept;
};

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    struct mrconso *mrconso = context;
    const struct import_job *job = mrconso->job;
    struct span fields[FIELDS + 1];
    size_t count = split_fields(span_trim(record->line), '|', fields, FIELDS + 1);
    count -= count > FIELDS && !fields[FIELDS].len;
    if (count != FIELDS)
        fail_at(record->at, "%zu fields split by |, where MRCONSO.RRF has 18", count);
    if (span_equal_nocase(fields[CUI], SPAN("CUI")))
        return;
    if (!fields[CUI].len || span_choice(fields[SUPPRESS], "N|O|E|Y") < 0)
        fail_at(record->at, "not MRCONSO.RRF: field 1 is a concept, and 17 is N, O, E or Y");
    if (!filter_passes(job->languages, fields[LANGUAGE]) ||
        !filter_passes(job->sources, fields[SOURCE]) ||
        (job->mrsty && strtab_find(&mrconso->typed, fields[CUI]) == STRTAB_NONE) ||
        (!job->suppressed && !span_equal_nocase(fields[SUPPRESS], SPAN("N"))))
        return;
    if (!mrconso->any_kept)
        mrconso->any_kept = true;
    struct buf *ids = &((struct name_scratch *)memory)->ids;
    ids->len = 0;
    ids_add(ids, fields[CUI]);
    row_add_name(out, buf_span(ids), fields[NAME]);
}

void import_mrconso(const struct import_job *job)
{
    struct mrconso mrconso = {.job = job};
    if (!job->mrsty != !job->types.len)
        fail_usage("--type and --mrsty go together, as in --type T047 --mrsty MRSTY.RRF");
    if (job->mrsty)
        semantic_types_pick(job->mrsty, job->types, &mrconso.typed);
    convert_name_lines(job, convert_line, &mrconso);
    strtab_release(&mrconso.typed);
    if (!mrconso.any_kept && (job->languages.len || job->sources.len))
        note("no name is left; --language takes codes such as ENG, and --source such as MSH");
}
