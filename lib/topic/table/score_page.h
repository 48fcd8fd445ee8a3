// The parts of the score table's web page that never change.
#pragma once

extern const char score_page_style[];
extern const char score_page_script[];
