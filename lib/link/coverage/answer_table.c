#include "link/coverage/answer_table.h"

void answer_table_init(struct answer_table *table, const struct cutoffs *cutoffs)
{
    *table = (struct answer_table){
        .cutoffs = cutoffs, .counts = NEW_ARRAY(struct precision_counts, cutoffs->thresholds.len)};
}

void answer_table_add(struct answer_table *table, const struct outcome *outcome)
{
    if (outcome->gold->kind == GOLD_UNANNOTATED)
        return;
    table->mentions++;
    for (size_t i = 0; i < table->cutoffs->thresholds.len; i++) {
        bool answered = outcome->reaching[i];
        table->counts[i].found += answered;
        table->counts[i].right += answered && outcome->covering_rank == 1;
        table->counts[i].gold += outcome->gold->kind == GOLD_IDS;
    }
}

void answer_table_write(const struct answer_table *table, struct score_format format,
                        struct buf *out)
{
    bool unanswered = false;
    for (size_t i = 0; i < table->cutoffs->thresholds.len; i++) {
        buf_add_real(out, table->cutoffs->thresholds.items[i], THRESHOLD_DIGITS);
        buf_add_char(out, '\t');
        buf_add_score(out, (double)table->counts[i].found / (double)table->mentions, format);
        buf_add_char(out, '\t');
        precision_add(out, table->counts[i], format);
        buf_printf(out, "\t%ju\n", (uintmax_t)table->mentions);
        unanswered |= !table->counts[i].found;
    }
    if (unanswered)
        note("precision is NA where no mention is answered");
    if (!table->counts[0].gold)
        note("recall is NA, since no mention has a gold id");
}
