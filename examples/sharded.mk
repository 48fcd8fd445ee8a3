# Sharded counting and linking, on any engine. The including Makefile defines
# $(call sharded,COMMAND,FILE), which runs COMMAND on pieces of FILE and writes the outputs in order.
include ../example.mk
# Raw text, with an id for each document: line numbers would start again in each shard.
NOTES ?= $(EXAMPLES)/data/notes.tsv

COUNT = tokenize | cooc-count -t $(abspath $(OUT)/topics.tsv) -w doc,10
LINK = cand-cos -d $(abspath $(OUT)/names.pack) -k 3
LINK_TEXT = link-text -d $(abspath $(OUT)/linker)
SCORE = umass -t $(OUT)/topics.tsv -c $< | pmi --measure c_npmi -c $<

all: $(OUT)/sharded.scores $(OUT)/sharded.candidates $(OUT)/sharded.links

.PHONY: check
check: all $(OUT)/whole.scores $(OUT)/whole.candidates $(OUT)/whole.links
	cmp $(OUT)/sharded.scores $(OUT)/whole.scores
	cmp $(OUT)/sharded.candidates $(OUT)/whole.candidates
	cmp $(OUT)/sharded.links $(OUT)/whole.links

$(OUT)/topics.tsv: $(TOPICS) | $(OUT)
	tokenize --topics $< > $@

$(OUT)/names.pack: $(TERMINOLOGY) | $(OUT)
	ngram-index --gram 3 --pack -o $@ $<

# Trained once; every shard maps the same file. Add --known and --docs to train a finder too.
$(OUT)/linker: $(TERMINOLOGY) | $(OUT)
	link-train -d $< -o $@

# Repeated keys add up, so the shards' counts need only be put end to end.
$(OUT)/sharded.counts: $(CORPUS) $(OUT)/topics.tsv
	$(call sharded,$(COUNT),$<) > $@

$(OUT)/sharded.candidates: $(MENTIONS) $(OUT)/names.pack
	$(call sharded,$(LINK),$<) > $@

$(OUT)/sharded.links: $(NOTES) $(OUT)/linker
	$(call sharded,$(LINK_TEXT),$<) > $@

$(OUT)/whole.counts: $(CORPUS) $(OUT)/topics.tsv
	< $< $(COUNT) > $@

$(OUT)/whole.candidates: $(MENTIONS) $(OUT)/names.pack
	< $< $(LINK) > $@

$(OUT)/whole.links: $(NOTES) $(OUT)/linker
	< $< $(LINK_TEXT) > $@

$(OUT)/%.scores: $(OUT)/%.counts
	$(SCORE) > $@
