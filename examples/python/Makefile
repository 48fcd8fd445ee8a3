# Call the tools from Python: a pipeline on lists in memory, and a generator kept open.
include ../example.mk
PYTHON ?= python3

all: $(OUT)/scores.tsv $(OUT)/links.tsv

$(OUT)/scores.tsv: score.py $(TOPICS) $(CORPUS) | $(OUT)
	$(PYTHON) $^ > $@

$(OUT)/links.tsv: link.py $(TERMINOLOGY) $(MENTIONS) | $(OUT)
	$(PYTHON) $^ > $@
