# Sharded counting and linking, on any engine. The including Makefile defines
# $(call sharded,COMMAND,FILE), which runs COMMAND on pieces of FILE and writes the outputs in order.
include ../example.mk

COUNT = tokenize | cooc-count -t $(abspath $(OUT)/topics.tsv) -w doc,10
LINK = cand-cos -d $(abspath $(OUT)/names.pack) -k 3
SCORE = umass -t $(OUT)/topics.tsv -c $< | pmi --measure c_npmi -c $<

all: $(OUT)/sharded.scores $(OUT)/sharded.candidates

.PHONY: check
check: all $(OUT)/whole.scores $(OUT)/whole.candidates
	cmp $(OUT)/sharded.scores $(OUT)/whole.scores
	cmp $(OUT)/sharded.candidates $(OUT)/whole.candidates

$(OUT)/topics.tsv: $(TOPICS) | $(OUT)
	tokenize --topics $< > $@

$(OUT)/names.pack: $(TERMINOLOGY) | $(OUT)
	ngram-index --gram 3 --pack -o $@ $<

# Repeated keys add up, so the shards' counts need only be put end to end.
$(OUT)/sharded.counts: $(CORPUS) $(OUT)/topics.tsv
	$(call sharded,$(COUNT),$<) > $@

$(OUT)/sharded.candidates: $(MENTIONS) $(OUT)/names.pack
	$(call sharded,$(LINK),$<) > $@

$(OUT)/whole.counts: $(CORPUS) $(OUT)/topics.tsv
	< $< $(COUNT) > $@

$(OUT)/whole.candidates: $(MENTIONS) $(OUT)/names.pack
	< $< $(LINK) > $@

$(OUT)/%.scores: $(OUT)/%.counts
	$(SCORE) > $@
