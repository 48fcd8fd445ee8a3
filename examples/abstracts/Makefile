# From raw abstracts to a page that marks each mention and shows its concept: out/review.html.
#
#     make ABSTRACTS=abstracts.tsv TERMINOLOGY=medic.tsv ANNOTATED=train.pubtator
#
# ABSTRACTS has an id and a text on each line. ANNOTATED is a PubTator corpus to learn from; without
# it, only the terminology's names are found. With GOLD, the abstracts' own mentions as
# `to-tsv pubtator` writes them, the page shows the mistakes and out/scores.tsv counts them.
include ../example.mk

ABSTRACTS ?= $(EXAMPLES)/data/notes.tsv
TRAINING = $(if $(ANNOTATED),$(OUT)/known.tsv $(OUT)/known-docs.tsv)

all: $(OUT)/review.html $(if $(GOLD),$(OUT)/scores.tsv)

$(OUT)/known.tsv: $(ANNOTATED) | $(OUT)
	to-tsv pubtator $< > $@

$(OUT)/known-docs.tsv: $(ANNOTATED) | $(OUT)
	to-tsv pubtator --documents $< > $@

$(OUT)/linker: $(TERMINOLOGY) $(TRAINING) | $(OUT)
	link-train -d $< $(if $(TRAINING),--known $(word 2,$^) --docs $(word 3,$^)) -o $@

# Three candidates for each mention, so that the page has rivals to show.
$(OUT)/links.tsv: $(OUT)/linker $(ABSTRACTS)
	link-text -k 3 -d $^ > $@

$(OUT)/review.html: $(OUT)/links.tsv $(ABSTRACTS) $(GOLD)
	from-tsv html --docs $(ABSTRACTS) $(if $(GOLD),--gold $(GOLD)) $< > $@

$(OUT)/scores.tsv: $(OUT)/linker $(GOLD) $(OUT)/links.tsv
	span-score -d $^ > $@
