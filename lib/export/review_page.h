// The fixed parts of the page of mentions: its style before the content, and its script after.
#pragma once

extern const char review_page_start[], review_page_end[];
