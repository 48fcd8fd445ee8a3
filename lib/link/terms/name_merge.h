// The last step of building a terminology: rows that fold alike become one name.
#pragma once

#include "link/terms/terminology.h"

// A row as it was read. Its ids, a tab, its spelling and its folded name lie end to end.
struct name_as_read {
    struct span folded; // `data` is set once the bytes have stopped moving
    uint32_t ids_len, spelling_len;
    uint32_t number;
    uint8_t status;
    bool may_repeat_id;
    uint16_t hash; // of the folded name, to tell most names apart without reading them
};

static inline struct span row_spelling(const struct name_as_read *row)
{
    return (struct span){row->folded.data - row->spelling_len, row->spelling_len};
}

static inline struct span row_ids(const struct name_as_read *row)
{
    return (struct span){row_spelling(row).data - 1 - row->ids_len, row->ids_len};
}

// Sets the terminology's names. `order` lists the rows in tie order.
void names_merge(struct terminology *terms, const struct name_as_read *rows, const uint32_t *order,
                 size_t count, size_t threads);
