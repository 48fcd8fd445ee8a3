#include "link/phrase/language.h"

static const struct {
    const char *names; // the first is the one that a linker stores
    const char *conjunctions, *joining, *negations;
} LANGUAGES[] = {
    {"english|en|eng", "and|or|&", "an|at|by|for|from|in|into|of|on|the|to|with",
     "no|not|never|neither|without|wo|cannot"},
    {"german|de|deu|ger", "und|oder|&",
     "am|an|auf|bei|das|dem|den|der|des|die|ein|eine|einer|eines|für|im|in|mit|vom|von|zu|zum|zur",
     "kein|keine|keinem|keinen|keiner|nicht|ohne"},
    {"french|fr|fra|fre", "et|ou|&", "à|au|aux|avec|dans|de|des|du|en|la|le|les|par|pour|sur|une",
     "aucun|aucune|pas|sans"},
    {"spanish|es|esl|spa", "y|o|&", "al|con|de|del|el|en|la|las|los|para|por|un|una", "no|sin"},
    {"italian|it|ita", "e|ed|o|&", "al|alla|con|da|dei|del|della|delle|di|il|in|la|le|nel|per",
     "senza"},
    {"portuguese|pt|por", "e|ou|&", "ao|com|da|das|de|do|dos|em|na|no|para|por|um|uma", "não|sem"},
    {"dutch|nl|dut|nld", "en|of|&", "aan|bij|de|door|een|het|in|met|op|van|voor",
     "geen|niet|zonder"},
};

bool language_find(struct language *language, struct span name)
{
    *language = (struct language){.conjunctions = "&", .joining = "", .negations = ""};
    for (size_t i = 0; i < COUNT_OF(LANGUAGES); i++)
        if (span_choice(name, LANGUAGES[i].names) >= 0) {
            *language = (struct language){"", LANGUAGES[i].conjunctions, LANGUAGES[i].joining,
                                          LANGUAGES[i].negations, i == 0};
            name = (struct span){LANGUAGES[i].names, strcspn(LANGUAGES[i].names, "|")};
            break;
        }
    if (name.len >= sizeof language->name)
        return false;
    memcpy(language->name, name.data, name.len);
    return true;
}
