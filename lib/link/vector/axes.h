// Principal axes: an orthonormal basis whose first axes hold most of the vectors' squared length.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// From `count` rows of `width` floats, which is a multiple of ROW_UNIT, writes the square matrix
// that turns a row to the axes when multiplied by it. False if the rows have no strong directions.
bool axes_find(const float *rows, size_t count, size_t width, float *matrix);
