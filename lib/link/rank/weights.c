#include "link/rank/weights.h"

#include "io/output.h"

// clang-format off
#define FAR 100
#define UNUSED {0, 0}
#define ANY {-FAR, FAR}
#define FOR {0, FAR}
#define AGAINST {-FAR, 0}
#define AT_LEAST(weight) {weight, FAR}
#define AT_MOST(weight) {-FAR, weight}
#define SET(weight) {weight, weight}

static const struct {
    const char *name;
    struct bounds bounds[MODEL_COUNT];
} FEATURES[FEATURE_COUNT] = {
    [FEATURE_WORDS]               = {"words",               {FOR,           FOR,           AGAINST}},
    [FEATURE_ALL_WORDS]           = {"all-words",           {FOR,           FOR,           AGAINST}},
    [FEATURE_MENTION_MATCHED]     = {"mention-matched",     {FOR,           FOR,           AGAINST}},
    [FEATURE_PHRASE_MATCHED]      = {"phrase-matched",      {FOR,           FOR}},
    [FEATURE_WITHIN]              = {"within",              {FOR,           ANY}},
    [FEATURE_MENTION_HEAD]        = {"mention-head",        {FOR,           FOR}},
    [FEATURE_MISSPELLING]         = {"misspelling",         {AT_LEAST(3),   {0, 1}}},
    [FEATURE_OTHER_LETTER]        = {"other-letter",        {AGAINST,       AT_MOST(-3)}},
    [FEATURE_OTHER_WORD]          = {"other-word",          {ANY,           AT_MOST(-2)}},
    [FEATURE_ADDS_MARK]           = {"adds-mark",           {ANY,           AGAINST}},
    [FEATURE_LACKS_MARK]          = {"lacks-mark",          {ANY,           ANY,           AT_LEAST(2)}},
    [FEATURE_OTHER_MARK]          = {"other-mark",          {AT_MOST(-2),   AT_MOST(-2)}},
    [FEATURE_NEGATION]            = {"negation",            {AT_MOST(-3),   AT_MOST(-4)}},
    [FEATURE_OPPOSITE]            = {"opposite",            {AT_MOST(-2),   AT_MOST(-3)}},
    [FEATURE_SWAPPED]             = {"swapped",             {AT_MOST(-2),   AT_MOST(-3)}},
    [FEATURE_DISORDER]            = {"disorder",            {AT_MOST(-0.5), AGAINST}},
    [FEATURE_REORDERED]           = {"reordered",           {AT_MOST(-2.5), UNUSED}},
    [FEATURE_CASE]                = {"case",                {AGAINST,       AT_MOST(-8)}},
    [FEATURE_COSINE]              = {"cosine",              {FOR,           FOR}},
    [FEATURE_COVERED]             = {"covered",             {FOR,           FOR}},
    [FEATURE_NAME_WORDS]          = {"name-words",          {FOR,           ANY}},
    [FEATURE_PREFERRED_WORDS]     = {"preferred-words",     {FOR,           FOR}},
    [FEATURE_PREFERRED_HEAD]      = {"preferred-head",      {FOR,           FOR}},
    [FEATURE_SAME_WORDS]          = {"same-words",          {FOR,           FOR,           AGAINST}},
    [FEATURE_PREFERRED_SAME]      = {"preferred-same",      {AT_LEAST(1),   AT_LEAST(1.5)}},
    [FEATURE_SAME_TOKENS]         = {"same-tokens",         {UNUSED,        FOR}},
    [FEATURE_SAME_SPELLING]       = {"same-spelling",       {FOR,           UNUSED}},
    [FEATURE_SAME_CASE]           = {"same-case",           {SET(0.3F),     UNUSED}},
    [FEATURE_PASSED_OVER]         = {"passed-over",         {AT_MOST(-2),   UNUSED}},
    [FEATURE_NAMES_FOUND]         = {"names-found",         {FOR,           ANY}},
    [FEATURE_NAMES]               = {"names",               {ANY,           ANY}},
    [FEATURE_KNOWN_SAME]          = {"known-same",          {FOR,           FOR}},
    [FEATURE_KNOWN_SHARE]         = {"known-share",         {FOR,           FOR,           AGAINST}},
    [FEATURE_KNOWN_EXACT]         = {"known-exact",         {FOR,           FOR}},
    [FEATURE_KNOWN_WORDS]         = {"known-words",         {FOR,           FOR}},
    [FEATURE_KNOWN_VOTES]         = {"known-votes",         {FOR,           FOR}},
    [FEATURE_KNOWN_CONCEPT]       = {"known-concept",       {ANY,           ANY}},
    [FEATURE_KNOWN_AT_ALL]        = {"known-at-all",        {ANY,           ANY}},
    [FEATURE_NO_MATCH]            = {"no-match",            {ANY,           UNUSED}},
    [FEATURE_VECTOR_CENTRE]       = {"vector-centre",       {FOR,           FOR}},
    [FEATURE_VECTOR_NAME]         = {"vector-name",         {FOR,           FOR}},
    [FEATURE_VECTOR_NEAREST]      = {"vector-nearest",      {FOR,           FOR}},
    [FEATURE_VECTOR]              = {"vector",              {SET(0.5F),     UNUSED}},
    [FEATURE_PHRASE_IN_DOCUMENT]  = {"phrase-in-document",  {FOR,           FOR}},
    [FEATURE_CONCEPT_IN_DOCUMENT] = {"concept-in-document", {FOR,           FOR}},
    [FEATURE_NAMED]               = {"named",               {FOR,           FOR}},
    [FEATURE_NAMED_AGAIN]         = {"named-again",         {AT_LEAST(1),   FOR}},
    [FEATURE_INITIALS]            = {"initials",            {FOR,           FOR}},
    [FEATURE_SHORT_FORM]          = {"short-form",          {FOR,           FOR}},
    [FEATURE_UNEXPANDED]          = {"unexpanded",          {FOR,           FOR}},
    [FEATURE_BIAS]                = {"bias",                {UNUSED,        ANY,           ANY}},
    [FEATURE_LEAD]                = {"lead",                {UNUSED,        FOR,           AGAINST}},
    [FEATURE_ACRONYM]             = {"acronym",             {UNUSED,        AGAINST}},
    [FEATURE_ONE_WORD]            = {"one-word",            {UNUSED,        ANY}},
    [FEATURE_PARTS_LEAST]         = {"parts-least",         {UNUSED,        UNUSED,        AT_LEAST(2)}},
    [FEATURE_PARTS_AGREE]         = {"parts-agree",         {UNUSED,        UNUSED,        ANY}},
};
// clang-format on

static const double BUILT_IN[FEATURE_COUNT][LEARNING_COUNT][MODEL_COUNT] = {
#include "link/rank/built_in_weights.inc"
};

struct weights built_in_weights(enum learning level)
{
    struct weights weights = {0};
    for (size_t model = 0; model < MODEL_COUNT; model++)
        for (size_t feature = 0; feature < FEATURE_COUNT; feature++)
            weights.of[model][feature] = (float)BUILT_IN[feature][level][model];
    return weights;
}

struct bounds feature_bounds(enum model model, enum feature feature)
{
    return FEATURES[feature].bounds[model];
}

const char *feature_name(enum feature feature)
{
    return FEATURES[feature].name;
}

void weights_write(const struct weights *weights, const char *path, struct score_format format)
{
    static const char *const prefixes[MODEL_COUNT] = {"", "found:", "list:"};
    struct buf rows = {0};
    for (size_t model = 0; model < MODEL_COUNT; model++)
        for (size_t feature = 0; feature < FEATURE_COUNT; feature++) {
            struct bounds bounds = FEATURES[feature].bounds[model];
            if (bounds.least == 0 && bounds.most == 0)
                continue;
            buf_printf(&rows, "%s%s\t", prefixes[model], FEATURES[feature].name);
            buf_add_score(&rows, weights->of[model][feature], format);
            buf_add_char(&rows, '\n');
        }
    struct outfile *file = outfile_open(path);
    outfile_write(file, buf_span(&rows));
    outfile_commit(file);
    buf_release(&rows);
}
