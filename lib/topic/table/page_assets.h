// The parts of the score table's web page that never change.
#pragma once

extern const char page_style[];
extern const char page_script[];
