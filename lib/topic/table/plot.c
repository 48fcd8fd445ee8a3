#include "topic/table/plot.h"

#include <math.h>

#include "base/html.h"
#include "topic/table/page_tables.h"

enum {
    LEFT = 52,
    RIGHT = 12,
    TOP = 8,
    BOTTOM = 38,
    TICKS_MOST = 6
};

// Beyond this, an axis's length or its margins could overflow.
#define PLOTTED_MOST 1e100

static int width_of(const struct plot *plot)
{
    return plot->large ? 560 : 320;
}

static int height_of(const struct plot *plot)
{
    return plot->large ? 340 : 210;
}

static bool can_plot(double value)
{
    return fabs(value) < PLOTTED_MOST;
}

void axis_cover(struct axis *axis, struct error_bar estimate)
{
    double error = can_plot(estimate.error) ? estimate.error : 0;
    if (can_plot(estimate.value)) {
        axis->low = MIN(axis->low, estimate.value - error);
        axis->high = MAX(axis->high, estimate.value + error);
    }
}

// An axis with no length to speak of gets one.
static void add_margins(struct axis *axis)
{
    double length = axis->high - axis->low, size = fabs(axis->high);
    double margin = length > 1e-9 * MAX(size, 1e-6) ? length / 14 : size > 1e-6 ? size / 10 : 1;
    axis->low -= margin;
    axis->high += margin;
}

double plot_x(const struct plot *plot, double x)
{
    return LEFT +
           (width_of(plot) - LEFT - RIGHT) * (x - plot->x.low) / (plot->x.high - plot->x.low);
}

static double plot_y(const struct plot *plot, double y)
{
    return TOP +
           (height_of(plot) - TOP - BOTTOM) * (plot->y.high - y) / (plot->y.high - plot->y.low);
}

// Ticks are 1, 2 or 5 times a power of ten apart.
static void add_ticks(const struct plot *plot, bool vertical)
{
    const struct axis *axis = vertical ? &plot->y : &plot->x;
    int exponent;
    double least = (axis->high - axis->low) / TICKS_MOST;
    double power = power_of_ten_below(least, &exponent);
    double times = least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10, step = times * power;
    int decimals = MAX(0, -exponent - (times == 10));
    for (int64_t tick = (int64_t)ceil(axis->low / step); (double)tick * step <= axis->high;
         tick++) {
        double value = (double)tick * step;
        if (vertical)
            buf_printf(
                plot->out,
                "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text class=\"y\" x=\"%d\" y=\"%.1f\">",
                LEFT, plot_y(plot, value), width_of(plot) - RIGHT, LEFT - 6,
                plot_y(plot, value) + 4);
        else
            buf_printf(plot->out, "<text x=\"%.1f\" y=\"%d\">", plot_x(plot, value),
                       height_of(plot) - BOTTOM + 16);
        add_rounded(plot->out, value, decimals, &page_notation);
        buf_add(plot->out, SPAN("</text>"));
    }
}

bool plot_open(struct plot *plot, const char *title, const char *note)
{
    if (plot->x.low > plot->x.high || plot->y.low > plot->y.high)
        return false;
    add_margins(&plot->x);
    add_margins(&plot->y);
    struct buf *out = plot->out;
    int width = width_of(plot), height = height_of(plot);
    buf_printf(out, "<figure%s><figcaption>", plot->large ? " class=\"large\"" : "");
    buf_add_html(out, span_of(title));
    buf_printf(out, " <span>%s</span></figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\">", note,
               width, height);
    add_ticks(plot, true);
    if (!plot->own_x_ticks)
        add_ticks(plot, false);
    buf_printf(out, "<path class=\"base\" d=\"M%d %dH%d\"/><text x=\"%d\" y=\"%d\">", LEFT,
               height - BOTTOM, width - RIGHT, (LEFT + width - RIGHT) / 2, height - 5);
    buf_add_html(out, span_of(plot->x.name));
    buf_printf(out, "</text><text transform=\"translate(10 %d) rotate(-90)\">",
               (TOP + height - BOTTOM) / 2);
    buf_add_html(out, span_of(plot->y.name));
    buf_add(out, SPAN("</text>\n"));
    return true;
}

void plot_close(const struct plot *plot)
{
    buf_add(plot->out, SPAN("</svg></figure>\n"));
}

void plot_x_tick(const struct plot *plot, double x, double shown)
{
    buf_printf(plot->out, "<text x=\"%.1f\" y=\"%d\">%g</text>", plot_x(plot, x),
               height_of(plot) - BOTTOM + 16, shown);
}

void plot_point(const struct plot *plot, struct error_bar x, struct error_bar y, size_t series,
                double radius, struct span tip)
{
    if (!can_plot(x.value) || !can_plot(y.value))
        return;
    struct buf *out = plot->out;
    double across = plot_x(plot, x.value), down = plot_y(plot, y.value);
    buf_printf(out, "<g class=\"s%zu%s\">", series % PLOT_COLOURS, radius < 3 ? " faint" : "");
    if (can_plot(y.error))
        buf_printf(out, "<path d=\"M%.1f %.1fh6m-3 0V%.1fm-3 0h6\"/>", across - 3,
                   plot_y(plot, y.value - y.error), plot_y(plot, y.value + y.error));
    if (can_plot(x.error))
        buf_printf(out, "<path d=\"M%.1f %.1fv6m0 -3H%.1fm0 -3v6\"/>",
                   plot_x(plot, x.value - x.error), down - 3, plot_x(plot, x.value + x.error));
    buf_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>", across, down, radius);
    page_add_element(out, "title", tip);
    buf_add(out, SPAN("</g>"));
}

void plot_line(const struct plot *plot, const double from[2], const double to[2], size_t series)
{
    if (can_plot(from[1]) && can_plot(to[1]))
        buf_printf(plot->out, "<path class=\"s%zu\" d=\"M%.1f %.1fL%.1f %.1f\"/>",
                   series % PLOT_COLOURS, plot_x(plot, from[0]), plot_y(plot, from[1]),
                   plot_x(plot, to[0]), plot_y(plot, to[1]));
}

void plot_label(const struct plot *plot, double x, double y, double shown)
{
    if (can_plot(x) && can_plot(y))
        buf_printf(plot->out, "<text class=\"tag\" x=\"%.1f\" y=\"%.1f\">%g</text>",
                   plot_x(plot, x) + 6, plot_y(plot, y) - 6, shown);
}
