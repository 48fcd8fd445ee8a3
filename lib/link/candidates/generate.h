// Going: use generator.h or answers.h, and generate_tool.h for the command line.
#pragma once

#include "link/candidates/generate_tool.h"
#include "link/candidates/generator.h"
#include "link/mention/documents.h"
#include "link/terms/terminology_file.h"

struct linker_hooks {
    const struct documents *documents; // NULL without --docs
    void (*add_ids_and_name)(void *context, uint64_t hit, struct buf *out);
};

uint64_t generate(const struct generator *generator, const struct generate_options *options,
                  const struct cli *cli);
