#include "topic/report/sources.h"

#include "topic/model/top_words.h"
#include "topic/report/pairing.h"
#include "topic/table/file_names.h"

// Topics with no label are numbered from 0.
static void read_topics(struct topic_set *set, struct stream stream, size_t top_words)
{
    struct topic_set read = {0};
    topic_set_read(&read, stream, top_words);
    if (read.topics.items[0].labels_len) {
        *set = read;
        return;
    }
    struct buf label = {0};
    for (size_t i = 0; i < read.topics.len; i++, label.len = 0) {
        const struct topic_entry *topic = &read.topics.items[i];
        buf_printf(&label, "%zu\t", i);
        topic_set_add(set, buf_span(&label), topic_line(&read, topic), topic->at, top_words);
    }
    buf_release(&label);
    topic_set_release(&read);
}

static void list_top_words(struct topic_source *source, size_t top_words)
{
    const struct model *model = source->model;
    struct top_words top;
    top_words_init(&top, model, top_words);
    struct buf label = {0};
    for (uint32_t topic = 0; topic < model->topics.count; topic++, label.len = 0) {
        buf_add_field(&label, strtab_key(&model->topics, topic), '\t');
        topic_set_add(&source->topics, buf_span(&label), top_words_of(&top, topic),
                      (struct place){model->name, 0}, top_words);
    }
    buf_release(&label);
    top_words_release(&top);
}

// The file whose argument places the source among the others.
static const struct run_file *first_file(const struct topic_source *source)
{
    const struct run_file *topics = source->topics_file, *model = source->model_file;
    return !model || (topics && topics->argument < model->argument) ? topics : model;
}

static int compare_sources(const void *left, const void *right)
{
    const struct run_file *a = first_file(left), *b = first_file(right);
    if (a->argument != b->argument)
        return a->argument < b->argument ? -1 : 1;
    return (a > b) - (a < b);
}

static void read_and_pair(struct topic_sources *sources, const struct report_job *job)
{
    const struct run_files *files = &sources->files[ARGUMENT_TOPICS];
    const struct run_files *model_files = &sources->files[ARGUMENT_MODEL];
    struct model **models = NEW_ARRAY(struct model *, model_files->len);
    struct topic_set *sets = NEW_ARRAY(struct topic_set, files->len);
    struct stream model = job->model, topics = job->topics;
    for (size_t i = 0; i < model_files->len; i++) {
        model.path = model_files->items[i].path;
        models[i] = model_read(model, job->threads);
    }
    for (size_t i = 0; i < files->len; i++) {
        topics.path = files->items[i].path;
        read_topics(&sets[i], topics, job->top_words);
        ARRAY_PUSH(*sources, (struct topic_source){&files->items[i], .topics = sets[i]});
    }
    size_t *set_of_model = pair_topics_with_models(sets, files->len, models, model_files->len);
    for (size_t i = 0; i < model_files->len; i++) {
        size_t at = set_of_model[i];
        if (at == UNPAIRED)
            at = ARRAY_PUSH(*sources, (struct topic_source){0});
        struct topic_source *source = &sources->items[at];
        source->model_file = &model_files->items[i];
        source->model = models[i];
        if (!source->topics_file)
            list_top_words(source, job->top_words);
    }
    qsort(sources->items, sources->len, sizeof *sources->items, compare_sources);
    free(set_of_model);
    free(models);
    free(sets);
}

static void name_after_files(struct topic_sources *sources)
{
    const char **paths = NEW_ARRAY(const char *, sources->len);
    size_t count = 0;
    for (struct topic_source *source = sources->items; source < sources->items + sources->len;
         source++) {
        const struct run_file *file = source->model ? source->model_file : source->topics_file;
        if (file->model)
            source->name = alloc_string(span_of(file->model));
        else
            paths[count++] = file->path;
    }
    struct strtab names = {0};
    name_models_after_files(paths, count, &names);
    for (uint32_t i = 0, named = 0; i < sources->len; i++)
        if (!sources->items[i].name)
            sources->items[i].name = alloc_string(strtab_key(&names, named++));
    strtab_release(&names);
    free(paths);
}

// The --name of the files at `argument`: the nearest before them, or the nearest after them if the
// command line has its files first.
static size_t name_beside(const struct report_job *job, size_t argument)
{
    const struct report_argument *arguments = job->arguments.items;
    size_t step = arguments[0].kind == ARGUMENT_NAME ? SIZE_MAX : 1, at = argument;
    while (at < job->arguments.len && arguments[at].kind != ARGUMENT_NAME)
        at += step;
    return at;
}

static size_t next_name(const struct report_job *job, size_t from)
{
    while (job->arguments.items[from].kind != ARGUMENT_NAME)
        from++;
    return from;
}

static void name_as_given(struct topic_sources *sources, const struct report_job *job, size_t names)
{
    // The sources of one folder take one name.
    size_t units = 1, used = 0, last = SIZE_MAX;
    for (size_t i = 1; i < sources->len; i++)
        units += first_file(&sources->items[i])->argument !=
                 first_file(&sources->items[i - 1])->argument;
    for (size_t i = 0; i < sources->len; i++) {
        size_t argument = first_file(&sources->items[i])->argument, at = last;
        if (!i || argument != first_file(&sources->items[i - 1])->argument)
            at = names == 1       ? next_name(job, 0)
                 : names == units ? next_name(job, last + 1)
                                  : name_beside(job, argument);
        if (at >= job->arguments.len) {
            used = 0;
            break;
        }
        used += at != last;
        last = at;
        if (strpbrk(job->arguments.items[at].text, "\t\r\n"))
            fail_usage("a --name holds no tab or line end");
        sources->items[i].name = alloc_string(span_of(job->arguments.items[at].text));
    }
    if (used != names)
        fail_usage("%zu --name for %zu models: give one for each, or put each before the files of "
                   "its runs",
                   names, units);
}

// Topics and a model that do not belong together are two rows, and never two runs of one.
static void keep_apart(const struct topic_sources *sources)
{
    const struct topic_source *end = sources->items + sources->len, *topics = NULL, *model = NULL;
    for (const struct topic_source *a = sources->items; a < end; a++)
        for (const struct topic_source *b = sources->items; !a->model && b < end; b++) {
            if (!a->topics_file || b->topics_file)
                continue;
            if (strcmp(a->name, b->name) == 0)
                fail_at((struct place){a->topics_file->path, 0},
                        "these are not the topics of %s, as most of their words are not among its "
                        "likeliest; give each a --name of its own, or leave out -t",
                        b->model_file->path);
            topics = topics ? topics : a;
            model = model ? model : b;
        }
    if (topics && sources->files[ARGUMENT_TOPICS].len == sources->files[ARGUMENT_MODEL].len)
        note_at((struct place){topics->topics_file->path, 0},
                "these are not the topics of %s, so each has a row of its own",
                model->model_file->path);
}

void topic_sources_read(struct topic_sources *sources, const struct report_job *job)
{
    for (size_t i = 0; i < job->arguments.len; i++) {
        struct report_argument argument = job->arguments.items[i];
        if (argument.kind != ARGUMENT_NAME)
            run_files_add(&sources->files[argument.kind], argument.text, i,
                          count_arguments(job, argument.kind) > 1);
    }
    if (!sources->files[ARGUMENT_TOPICS].len && !sources->files[ARGUMENT_MODEL].len)
        fail_usage("give topics with -t, or a model with -m");
    read_and_pair(sources, job);
    size_t names = count_arguments(job, ARGUMENT_NAME);
    if (names)
        name_as_given(sources, job, names);
    else
        name_after_files(sources);
    keep_apart(sources);
}

void topic_sources_release(struct topic_sources *sources)
{
    for (size_t i = 0; i < sources->len; i++) {
        topic_set_release(&sources->items[i].topics);
        if (sources->items[i].model)
            model_free(sources->items[i].model);
        free(sources->items[i].name);
    }
    free(sources->items);
    for (size_t kind = 0; kind < COUNT_OF(sources->files); kind++)
        run_files_release(&sources->files[kind]);
}
