# Spelling correction: how often is the right word among each generator's first k?
#
#     apt-get install codespell wamerican
#     make -j && cat out/summary.tsv
#
# The misspellings are real ones, collected by the codespell project.
include ../example.mk

MISSPELLINGS ?= /usr/lib/python3/dist-packages/codespell_lib/data/dictionary.txt
WORDS ?= /usr/share/dict/american-english

cosine = cand-cos
cosine-padded = cand-cos --pad
dice-bigrams = cand-cos --pad --gram 2 --measure dice
jaccard = cand-cos --pad --measure jaccard
overlap = cand-cos --pad --measure overlap
tfidf = cand-cos --pad --weight tfidf
skip-grams = cand-skip
METHODS = cosine cosine-padded dice-bigrams jaccard overlap tfidf skip-grams merged
CUTOFFS = 1,4,16
DEEPEST = 16

all: $(OUT)/summary.tsv

$(OUT)/summary.tsv: $(METHODS:%=$(OUT)/%.row)
	{ printf 'method\ttop %s\ttop %s\ttop %s\n' {$(CUTOFFS)}; cat $^; } > $@

# A word list is a terminology as it stands: each word is its own id.
$(OUT)/words.txt: $(WORDS) | $(OUT)
	grep -v "'" $< | tokenize > $@

$(OUT)/mentions.tsv: mentions.awk $(OUT)/words.txt $(MISSPELLINGS)
	awk -f $^ > $@

$(OUT)/%.candidates: $(OUT)/words.txt $(OUT)/mentions.tsv
	$($*) -k $(DEEPEST) -d $^ > $@

$(OUT)/merged.candidates: $(OUT)/dice-bigrams.candidates $(OUT)/skip-grams.candidates
	cand-merge -k $(DEEPEST) $^ > $@

$(OUT)/%.row: $(OUT)/%.candidates
	{ echo $*; coverage --match any --no-header --digits 3 -k $(CUTOFFS) $< | cut -f 2; } | \
		paste -s - > $@

.SECONDARY:
