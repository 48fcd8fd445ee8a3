# Call the tools from R (Debian: r-base-core): a pipeline into a data frame, and a generator kept open.
include ../example.mk

all: $(OUT)/scores.tsv $(OUT)/links.tsv

$(OUT)/scores.tsv: score.R $(TOPICS) $(CORPUS) | $(OUT)
	Rscript $^ > $@

$(OUT)/links.tsv: link.R $(TERMINOLOGY) $(MENTIONS) | $(OUT)
	Rscript $^ > $@
