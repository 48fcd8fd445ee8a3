#include "export/review_entry.h"

#include "base/html.h"
#include "base/number.h"
#include "import/rows.h"
#include "link/terms/terminology_file.h"

enum {
    RIVALS_SHOWN = 2 // the rest, and any with too low a score, are a click away
};
static const double shown_score_least = 0.01;

const struct verdict_name verdict_names[VERDICTS] = {
    [VERDICT_FOUND] = {"found", "found"},
    [VERDICT_RIGHT] = {"right", "right"},
    [VERDICT_WRONG_CONCEPT] = {"wrong", "wrong concept"},
    [VERDICT_FALSE_FIND] = {"false", "false find"},
    [VERDICT_MISSED] = {"missed", "missed"},
};

void concept_names_gather(struct concept_names *names, const struct marked *marked,
                          struct stream terminology, size_t threads)
{
    if (terminology.path) {
        terminology_open(&names->terms, terminology, NULL, threads);
        id_concepts_build(&names->ids, &names->terms);
    }
    for (size_t id = 0; id < names->ids.of_id.len; id++)
        ARRAY_PUSH(names->names, name_spelling(&names->terms, names->ids.of_id.items[id].name));
    for (size_t i = 0; i < marked->candidates.len; i++)
        for (struct span rest = marked->candidates.items[i].ids, id;
             span_next_word(&rest, '|', &id);)
            if (id_concepts_add(&names->ids, id) == names->names.len)
                ARRAY_PUSH(names->names, marked->candidates.items[i].name);
}

void concept_names_release(struct concept_names *names)
{
    id_concepts_release(&names->ids);
    terminology_release(&names->terms);
    free(names->names.items);
}

static void add_between(struct buf *out, const char *before, struct span text, const char *after)
{
    buf_add(out, span_of(before));
    buf_add_html(out, text);
    buf_add(out, span_of(after));
}

void review_add_share(struct buf *out, double score)
{
    unsigned hundredths = (unsigned)(MAX(MIN(score, 1), 0) * 100 + 0.5);
    char digits[] = {(char)('0' + hundredths / 100), '.', (char)('0' + hundredths / 10 % 10),
                     (char)('0' + hundredths % 10)};
    buf_add_bytes(out, digits, sizeof digits);
}

static void add_score(struct buf *out, double score)
{
    if (score >= 0 && score <= 1)
        review_add_share(out, score);
    else
        buf_add_real(out, score, 3);
}

static void add_candidate(struct buf *out, const struct marked_candidate *candidate)
{
    add_between(out, candidate->is_answer ? "<p><span>" : "<p class=\"rival\"><span>",
                candidate->name, "");
    add_between(out, " <code>", first_id(candidate->ids), "</code></span><data style=\"--p:");
    review_add_share(out, candidate->score);
    buf_add(out, SPAN("\" value=\""));
    buf_add_real(out, candidate->score, DIGITS_DEFAULT);
    buf_add(out, SPAN("\">"));
    add_score(out, candidate->score);
    buf_add(out, SPAN("</data></p>"));
}

static void add_candidates(struct buf *out, const struct marked *marked,
                           const struct marked_mention *mention)
{
    size_t rivals = 0;
    bool is_folded = false;
    for (size_t i = 0; i < mention->candidate_count; i++) {
        const struct marked_candidate *candidate =
            &marked->candidates.items[mention->first_candidate + i];
        if (!is_folded && !candidate->is_answer &&
            (rivals++ == RIVALS_SHOWN || candidate->score < shown_score_least)) {
            buf_printf(out, "<details><summary>%zu more</summary>", mention->candidate_count - i);
            is_folded = true;
        }
        add_candidate(out, candidate);
    }
    if (is_folded)
        buf_add(out, SPAN("</details>"));
}

static void add_ids(struct buf *out, const struct concept_names *names, const char *opening,
                    struct span field, struct place at)
{
    struct gold read = {0};
    gold_read(&read, field, &names->ids.set, at);
    for (uint32_t i = 0; i < read.ids.count; i++) {
        struct span id = strtab_key(&read.ids, i);
        uint32_t known = strtab_find(&names->ids.set.ids, id);
        add_between(out, opening, known == STRTAB_NONE ? SPAN("") : names->names.items[known], "");
        add_between(out, " <code>", id, "</code></span></p>");
    }
    if (read.kind == GOLD_NO_MATCH)
        add_between(out, opening, SPAN("no match"), "</span></p>");
    gold_release(&read);
}

void review_add_entry(struct buf *out, const struct marked *marked,
                      const struct concept_names *names, const struct judged *judged,
                      struct place at)
{
    const struct marked_mention *mention = judged->mention;
    add_between(out, "<h3><span dir=\"auto\">", mention->text, "</span>");
    if (judged->verdict > VERDICT_RIGHT)
        add_between(out, " <em>", span_of(verdict_names[judged->verdict].words), "</em>");
    buf_add(out, SPAN("</h3>"));
    if (judged->verdict == VERDICT_MISSED || judged->verdict == VERDICT_WRONG_CONCEPT)
        add_ids(out, names, "<p class=\"gold\"><span>", judged->gold->ids, at);
    if (mention->is_gold)
        return;
    add_candidates(out, marked, mention);
    if (!mention->candidate_count)
        add_ids(out, names, "<p><span>", mention->ids, at);
    if (!mention->ids.len && marked->has_ids)
        buf_add(out, SPAN("<p class=\"rival\">no concept</p>"));
}

void review_add_hint(struct buf *out, const struct marked *marked, const struct judged *judged)
{
    const struct marked_mention *mention = judged->mention;
    if (judged->verdict > VERDICT_RIGHT)
        add_between(out, "", span_of(verdict_names[judged->verdict].words), ": ");
    buf_add_html(out, mention->ids);
    if (mention->candidate_count) {
        const struct marked_candidate *first = &marked->candidates.items[mention->first_candidate];
        add_between(out, " ", first->name, ", ");
        add_score(out, first->score);
    }
}
