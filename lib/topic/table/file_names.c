#include "topic/table/file_names.h"

static struct span base_name(struct span path)
{
    struct span name = span_cut_last(&path, '/');
    for (struct span stem = name;; name = stem)
        if (span_choice(span_cut_last(&stem, '.'), "gz|tsv|txt|tab") < 0 || !stem.len)
            return name;
}

void name_models_after_files(const char *const *paths, size_t count, struct strtab *names)
{
    struct strtab bases = {0};
    for (size_t i = 0; i < count; i++)
        strtab_add(&bases, base_name(span_of(paths[i])));
    struct buf name = {0};
    for (size_t i = 0; i < count; i++) {
        struct span path = span_of(paths[i]);
        name.len = 0;
        if (span_is(path, "-") || span_starts_with(path, SPAN("/dev/")) ||
            span_starts_with(path, SPAN("/proc/")) || strpbrk(paths[i], "\t\r\n"))
            buf_printf(&name, "model%zu", i + 1);
        else
            buf_add(&name, bases.count == count ? base_name(path) : path);
        while (!strtab_add_new(names, buf_span(&name)))
            buf_printf(&name, "-%zu", i + 1);
    }
    buf_release(&name);
    strtab_release(&bases);
}
