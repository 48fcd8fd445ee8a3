# Choose the number of topics by cross-validation, training with MALLET (conda-forge: mallet) and
# plotting with gnuplot. Each K is trained once for each fold, so use make -j.
#   make [CORPUS=… KS='10 20 50 100' FOLDS=5 MALLET=…/bin/mallet]
# In out/, summary.tsv and plot.svg have held-out perplexity (lower is better) and mean NPMI (higher
# is better) for each K, and topics.html has every topic. Perplexity tends to go on falling after
# topics have stopped making sense, so read the topics of the K's near its bend.
include ../example.mk
KS ?= 2 3 6
FOLDS ?= 3
TOKENIZE ?= --stop en
TRAINING ?= --num-iterations 1000 --optimize-interval 10 --random-seed 1
MALLET ?= mallet

# Java takes the encoding of the files that it writes from the locale.
export LC_ALL = C.UTF-8
FOLD_NUMBERS := $(shell seq $(FOLDS))
RUNS = $(foreach k,$(KS),$(FOLD_NUMBERS:%=$(OUT)/fold%/k$(k)))

all: $(OUT)/summary.tsv $(OUT)/plot.svg $(OUT)/topics.html

# Each of these changes only when its settings do, so a new K trains no other again.
$(OUT)/corpus.settings: export SETTINGS = $(CORPUS) $(TOKENIZE) $(FOLDS)
$(OUT)/training.settings: export SETTINGS = $(TRAINING)
$(OUT)/ks.settings: export SETTINGS = $(KS)
$(OUT)/%.settings: always | $(OUT)
	@cmp -s $@ <(echo "$$SETTINGS") || echo "$$SETTINGS" > $@

# Documents take turns at being held out; a document's label is its fold.
$(OUT)/tokens.tsv: $(CORPUS) $(OUT)/corpus.settings
	tokenize $(TOKENIZE) $< | \
	awk -F'\t' -v OFS='\t' '$$NF != "" { print n++ % $(FOLDS) + 1, $$NF }' > $@

$(OUT)/fold%/test.tsv: $(OUT)/tokens.tsv
	mkdir -p $(@D)
	awk '$$1 == $*' $< > $@

# MALLET is told to keep the tokens as they are.
$(OUT)/fold%/train.mallet: $(OUT)/tokens.tsv
	mkdir -p $(@D)
	awk '$$1 != $*' $< > $(@D)/train.tsv
	$(MALLET) import-file --input $(@D)/train.tsv --output $@ --encoding UTF-8 --keep-sequence \
		--preserve-case --line-regex '([^\t]*)\t(.*)' --name 1 --label 0 --data 2 \
		--token-regex '\S+'

# The models of a fold have one vocabulary, so their perplexities are on equal terms.
define fold_rules
$(OUT)/fold$(1)/k%.state.gz: $(OUT)/fold$(1)/train.mallet $(OUT)/training.settings
	$(MALLET) train-topics --input $$< --num-topics $$* $(TRAINING) --output-state $$@ \
		2> $$(@D)/k$$*.log || { tail $$(@D)/k$$*.log >&2; false; }

$(OUT)/fold$(1)/k%.perplexity: $(OUT)/fold$(1)/k%.model $(OUT)/fold$(1)/test.tsv
	perplex --no-header --digits 10 -m $$^ | sed 's/^/$$*\t/' > $$@

$(OUT)/fold$(1)/k%.topics: $(OUT)/fold$(1)/k%.model
	top-words $$< | sed 's/^/$$*\t$(1)\t/' > $$@
endef
$(foreach fold,$(FOLD_NUMBERS),$(eval $(call fold_rules,$(fold))))

%.model: %.state.gz
	to-tsv mallet-state $< > $@

$(OUT)/topics.tsv: $(RUNS:=.topics) $(OUT)/ks.settings
	printf 'k\tfold\ttopic\twords\n' | cat - $(RUNS:=.topics) > $@

# One pass over the corpus counts for all the models.
$(OUT)/scores.tsv: $(OUT)/topics.tsv $(OUT)/tokens.tsv
	cooc-count -w 10 -t <(tail -n +2 $<) $(OUT)/tokens.tsv | pmi -H -t $< --measure c_npmi > $@

$(OUT)/topics.html: $(OUT)/scores.tsv
	score-table -H --by k --format html --heading 'Topics for each K' $< > $@

$(OUT)/summary.tsv: summary.awk $(OUT)/scores.tsv $(RUNS:=.perplexity)
	awk -f $^ > $@

$(OUT)/plot.svg: plot.gp $(OUT)/summary.tsv
	gnuplot -c $^ > $@

.PHONY: always
# Named here, so that make does not delete them as mere steps on the way.
all: $(RUNS:=.state.gz) $(RUNS:=.model) \
	$(foreach fold,$(FOLD_NUMBERS),$(OUT)/fold$(fold)/train.mallet $(OUT)/fold$(fold)/test.tsv)
