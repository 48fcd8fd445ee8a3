// SSSOM/TSV: a table of mappings under a block of YAML, which declares each prefix of its ids.
// A mention has no id, so it is what SSSOM 1.0 calls a literal.
#include "base/hash.h"
#include "base/strtab.h"
#include "export/cells.h"
#include "export/job.h"
#include "import/curie.h"
#include "import/rows.h"
#include "io/output.h"
#include "link/coverage/span_rows.h"

// Well-known ontologies of the OBO Foundry, whose addresses have one form.
#define OBO_PREFIXES \
    "CHEBI|CL|DOID|ENVO|FOODON|GO|HP|MONDO|MP|NCBITaxon|NCIT|PATO|PR|SO|SYMP|UBERON"

struct sssom_row {
    double confidence; // the highest that it was given
    bool is_whole;     // at least once the mention's only answer, and not a part of a composite
};

struct sssom {
    const struct export_job *job;
    size_t subject_field;
    struct strtab prefixes;
    struct strtab pairs; // the subject's two cells, a newline, and the object's two
    ARRAY(struct sssom_row) mappings;
    ARRAY(uint32_t) answers; // of the current mention
    struct buf pair;
};

// An id that is an address under a --prefix takes that prefix.
static bool add_shortened(struct buf *out, struct span id, const struct export_job *job)
{
    for (size_t i = 0; i < job->prefix_count; i++) {
        struct span address = span_of(job->prefixes[i]), name;
        if (span_split(&address, '=', &name) && id.len > address.len &&
            span_starts_with(id, address)) {
            buf_add_field(out, name, ':');
            buf_add(out, span_skip(id, address.len));
            return true;
        }
    }
    return false;
}

static void add_curie(struct sssom *sssom, struct span id)
{
    size_t start = sssom->pair.len;
    if (!add_shortened(&sssom->pair, id, sssom->job))
        curie_add(&sssom->pair, id);
    struct span curie = span_skip(buf_span(&sssom->pair), start), prefix = {0};
    span_split(&curie, ':', &prefix);
    strtab_add(&sssom->prefixes, prefix);
    buf_add_char(&sssom->pair, '\t');
}

static void add_answer(struct sssom *sssom, const struct record *record,
                       const struct candidate *candidate)
{
    struct span labels = {candidate->mention.data, candidate->mention.len - 1};
    sssom->pair.len = 0;
    if (sssom->job->subject) {
        struct span id = first_id(span_trim(record_field(record, sssom->subject_field)));
        if (!id.len)
            fail_at(record->at, "the mention has no id in the field that --subject names");
        add_curie(sssom, id);
    }
    // A line that starts with '#' would be a comment.
    cell_add(&sssom->pair, "", span_trim(span_cut_last(&labels, '\t')), "#\r");
    buf_add_char(&sssom->pair, '\n');
    add_curie(sssom, first_id(span_trim(candidate->ids)));
    cell_add(&sssom->pair, "", candidate->name, "#\r");
    uint32_t number = strtab_add(&sssom->pairs, buf_span(&sssom->pair));
    if (number == sssom->mappings.len)
        ARRAY_PUSH(sssom->mappings, (struct sssom_row){0});
    double *confidence = &sssom->mappings.items[number].confidence;
    *confidence = MAX(*confidence, MIN(candidate_score(candidate, record->at), 1));
    ARRAY_PUSH(sssom->answers, number);
}

static void end_mention(struct sssom *sssom)
{
    if (sssom->answers.len == 1)
        sssom->mappings.items[sssom->answers.items[0]].is_whole = true;
    sssom->answers.len = 0;
}

static void read_candidates(struct sssom *sssom)
{
    const struct export_job *job = sssom->job;
    struct reader *reader = reader_open(job->input);
    if (job->subject && reader_first(reader))
        sssom->subject_field = reader_field(reader, "--subject", job->subject);
    struct buf mention = {0};
    struct candidate candidate = {0};
    for (struct record record; reader_next(reader, &record);) {
        uint64_t previous_rank = candidate.rank;
        bool same = candidate_parse(&record, buf_span(&mention), &candidate);
        if (!mention.len && candidate.rank > 1)
            fail_at(record.at, "expected candidates, as cand-best and link-text write them");
        candidate_check_order(record.at, candidate.rank, previous_rank, same);
        mention.len = 0;
        buf_add(&mention, candidate.mention);
        if (candidate.rank <= 1)
            end_mention(sssom);
        if (candidate_is_answer(&candidate, record.at))
            add_answer(sssom, &record, &candidate);
    }
    end_mention(sssom);
    buf_release(&mention);
    reader_close(reader);
}

// It then needs no escapes within YAML's double quotes.
static void check_address(const char *option, const char *address)
{
    bool is_address = strchr(address, ':');
    for (const char *at = address; *at; at++)
        is_address &= (uint8_t)*at > ' ' && (uint8_t)*at < 0x7f && !strchr("\"\\<>", *at);
    if (!is_address)
        fail_usage("%s needs an address such as https://example.org/, not %s", option,
                   quoted(span_of(address)).text);
}

// For a prefix that is not known here, the Bioregistry forwards each id to its concept's page.
static void add_prefix(struct buf *out, struct span prefix, const struct export_job *job)
{
    int len = (int)prefix.len;
    // SSSOM fixes the meaning of these.
    static const char *const built_in[] = {"owl", "rdf", "rdfs", "semapv", "skos", "sssom"};
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (span_is(prefix, built_in[i]))
            return;
    buf_printf(out, "#   \"%.*s\": ", len, prefix.data);
    for (size_t i = 0; i < job->prefix_count; i++) {
        struct span given = span_of(job->prefixes[i]), name;
        if (span_split(&given, '=', &name) && span_equal(name, prefix)) {
            buf_printf(out, "\"%s\"\n", given.data);
            return;
        }
    }
    if (span_is(prefix, CURIE_OWN_PREFIX))
        buf_add(out, SPAN("\"https://example.org/" CURIE_OWN_PREFIX "/\"\n"));
    else if (span_equal_nocase(prefix, SPAN("MESH")))
        buf_add(out, SPAN("\"http://id.nlm.nih.gov/mesh/\"\n"));
    else if (span_equal_nocase(prefix, SPAN("OMIM")))
        buf_add(out, SPAN("\"https://omim.org/MIM:\"\n"));
    else if (span_choice(prefix, OBO_PREFIXES) >= 0)
        buf_printf(out, "\"http://purl.obolibrary.org/obo/%.*s_\"\n", len, prefix.data);
    else
        buf_printf(out, "\"https://bioregistry.io/%.*s:\"\n", len, prefix.data);
}

static void add_metadata(struct buf *out, const struct sssom *sssom)
{
    const struct export_job *job = sssom->job;
    buf_add(out, SPAN("# curie_map:\n"
                      "#   semapv: \"https://w3id.org/semapv/vocab/\"\n"
                      "#   skos: \"http://www.w3.org/2004/02/skos/core#\"\n"));
    for (uint32_t i = 0; i < sssom->prefixes.count; i++)
        add_prefix(out, strtab_key(&sssom->prefixes, i), job);
    struct span pairs = buf_span(&sssom->pairs.bytes);
    if (job->set_id)
        buf_printf(out, "# mapping_set_id: \"%s\"\n", job->set_id);
    else
        buf_printf(out, "# mapping_set_id: \"https://example.org/mappings/%016jx\"\n",
                   (uintmax_t)hash_bytes(pairs.data, pairs.len, 0));
    buf_printf(out, "# license: \"%s\"\n# mapping_tool: lexpipe\n",
               job->license ? job->license : "https://w3id.org/sssom/license/unspecified");
}

static void write_mappings(const struct sssom *sssom)
{
    struct buf *out = output_buf();
    bool are_literals = !sssom->job->subject;
    add_metadata(out, sssom);
    buf_printf(out,
               "%ssubject_label\tpredicate_id\tobject_id\tobject_label\t"
               "mapping_justification%s\tconfidence\n",
               are_literals ? "" : "subject_id\t", are_literals ? "\tsubject_type" : "");
    for (uint32_t i = 0; i < sssom->pairs.count; i++, output_rows_done()) {
        const struct sssom_row *mapping = &sssom->mappings.items[i];
        struct span subject = strtab_key(&sssom->pairs, i), object = span_cut_last(&subject, '\n');
        buf_add_field(out, subject, '\t');
        buf_add(out, mapping->is_whole ? SPAN("skos:exactMatch\t") : SPAN("skos:relatedMatch\t"));
        buf_add_field(out, object, '\t');
        buf_add(out, SPAN("semapv:LexicalMatching\t"));
        buf_add(out, are_literals ? SPAN("rdfs literal\t") : SPAN(""));
        buf_add_real(out, mapping->confidence, DIGITS_DEFAULT);
        buf_add_char(out, '\n');
    }
}

void export_sssom(const struct export_job *job)
{
    for (size_t i = 0; i < job->prefix_count; i++) {
        const char *equals = strchr(job->prefixes[i], '=');
        check_address("--prefix NAME=ADDRESS", equals ? equals + 1 : "");
    }
    if (job->set_id)
        check_address("--set-id", job->set_id);
    if (job->license)
        check_address("--license", job->license);
    struct sssom sssom = {.job = job};
    read_candidates(&sssom);
    write_mappings(&sssom);
    strtab_release(&sssom.prefixes);
    strtab_release(&sssom.pairs);
    free(sssom.mappings.items);
    free(sssom.answers.items);
    buf_release(&sssom.pair);
}
