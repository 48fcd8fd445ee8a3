// The topic-report tool: raw text, topics and models become a score table.
#pragma once

#include "topic/report/job.h"

void topic_report(struct report_job *job);
