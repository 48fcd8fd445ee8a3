// Prints doubles as "%.17g" does, in a tenth of the time: a matrix has millions.
#pragma once

enum {
    PRINTED_WEIGHT_ROOM = 32
};

// Tables that threads share. Release it with free().
struct weight_printer *weight_printer_new(void);
// For a number from 0 up. Returns the end of the text; all the room may be overwritten.
char *print_weight(const struct weight_printer *printer, char *out, double weight);
