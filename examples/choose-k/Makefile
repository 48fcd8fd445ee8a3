# Choose the number of topics, training with MALLET (conda-forge: mallet). Each K is trained once
# for each seed, so use make -j.
#   make [CORPUS=… KS='10 20 50 100' SEEDS='1 2 3 4 5' MALLET=…/bin/mallet]
# In out/, report.html plots each score against K with its error bar, and has every topic.
# summary.tsv and summary.tex have a row for each K. Perplexity tends to go on falling after topics
# have stopped making sense, so look at coherence and stability too, and read the topics.
include ../example.mk
KS ?= 2 3 6
SEEDS ?= 1 2 3
TOKENIZE ?= --stop en
TRAINING ?= --num-iterations 1000 --optimize-interval 10
MEASURES ?= c_npmi,c_v,exclusivity,irbo
MALLET ?= mallet

# Java takes the encoding of the files that it writes from the locale.
export LC_ALL = C.UTF-8
RUNS = $(foreach k,$(KS),$(SEEDS:%=$(OUT)/k$(k)/%))

all: $(OUT)/report.html $(OUT)/summary.tsv $(OUT)/summary.tex

# Each of these changes only when its settings do, so a new K or seed trains no other again.
$(OUT)/corpus.settings: export SETTINGS = $(CORPUS) $(TOKENIZE)
$(OUT)/training.settings: export SETTINGS = $(TRAINING)
$(OUT)/report.settings: export SETTINGS = $(RUNS) $(MEASURES)
$(OUT)/%.settings: always | $(OUT)
	@cmp -s $@ <(echo "$$SETTINGS") || echo "$$SETTINGS" > $@

$(OUT)/tokens.tsv: $(CORPUS) $(OUT)/corpus.settings
	tokenize $(TOKENIZE) $< > $@

# Every fifth document is held out.
$(OUT)/test.tsv: $(OUT)/tokens.tsv
	sed -n '0~5p' $< > $@

# MALLET is told to keep the tokens as they are.
$(OUT)/train.mallet: $(OUT)/tokens.tsv
	sed '0~5d; s/.*\t//; /^$$/d' $< > $(OUT)/train.txt
	$(MALLET) import-file --input $(OUT)/train.txt --output $@ --encoding UTF-8 --keep-sequence \
		--preserve-case --line-regex '(.*)' --name 0 --label 0 --data 1 --token-regex '\S+'

# The stem is K/SEED.
$(OUT)/k%.state.gz: $(OUT)/train.mallet $(OUT)/training.settings
	mkdir -p $(@D)
	$(MALLET) train-topics --input $< --num-topics $(*D) --random-seed $(*F) $(TRAINING) \
		--output-state $@ 2> $(OUT)/k$*.log || { tail $(OUT)/k$*.log >&2; false; }

%.model: %.state.gz
	to-tsv mallet-state $< > $@

# Files with one name are the runs of one model.
REPORT = topic-report --as-is --measures $(MEASURES) --heldout $(OUT)/test.tsv $(OUT)/tokens.tsv \
	$(foreach k,$(KS),--name lda-$(k) $(SEEDS:%=-m $(OUT)/k$(k)/%.model))
$(OUT)/report.html: LAYOUT = --format html --heading 'Topics for each K'
$(OUT)/summary.tsv: LAYOUT = --format tsv --summary
$(OUT)/summary.tex: LAYOUT = --format latex --summary
$(OUT)/report.html $(OUT)/summary.tsv $(OUT)/summary.tex: $(RUNS:=.model) $(OUT)/test.tsv \
		$(OUT)/report.settings
	$(REPORT) $(LAYOUT) > $@

.PHONY: always
# Named here, so that make does not delete them as mere steps on the way.
all: $(RUNS:=.state.gz)
