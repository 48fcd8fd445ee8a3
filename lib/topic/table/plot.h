// One small plot, as inline SVG: its axes, and marks placed by their values.
#pragma once

#include "base/buf.h"

// Start from AXIS_EMPTY, and make it cover every value before the plot is opened.
struct axis {
    const char *name;
    double low, high;
};

#define AXIS_EMPTY(name) ((struct axis){name, INFINITY, -INFINITY})

// A value and its error, which is NaN if there is none.
struct error_bar {
    double value, error;
};

// Ignores what is not finite.
void axis_cover(struct axis *axis, struct error_bar estimate);

struct plot {
    struct buf *out;
    struct axis x, y;
    bool own_x_ticks; // the caller adds them
    bool large;
};

// False, with nothing written, if an axis covers nothing. The `note` follows the title.
bool plot_open(struct plot *plot, const char *title, const char *note);
void plot_close(const struct plot *plot);

// From values to the picture's coordinates.
double plot_x(const struct plot *plot, double x);

void plot_x_tick(const struct plot *plot, double x, double shown);
// A dot with error bars in the colour of a series, and `tip` under the pointer.
void plot_point(const struct plot *plot, struct error_bar x, struct error_bar y, size_t series,
                double radius, struct span tip);
void plot_line(const struct plot *plot, const double from[2], const double to[2], size_t series);
void plot_label(const struct plot *plot, double x, double y, double shown);

// Each series has the class sN in the page's style, where N is its number modulo this.
enum {
    PLOT_COLOURS = 10
};
