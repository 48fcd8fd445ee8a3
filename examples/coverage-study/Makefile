# Rebuild the five tables of the "Coverage tests" of lfurrer/disease-normalization, by its rule
# (--match parts), with cand-best beside them, and plot coverage against k with gnuplot.
#   make DATA=FOLDER   tables and coverage.svg, in out/
# The folder holds the five files named below: MEDIC from ctdbase.org, the NCBI disease corpus, and
# word and subword vectors of your choice. cand-best gets the abstracts but no --known, since the
# training set is what is scored here.
include ../example.mk
DATA ?= data
MEDIC ?= $(DATA)/medic/medic.tsv.gz
PUBTATOR ?= $(DATA)/ncbi/NCBItrainset_corpus.txt
WORD_VECTORS ?= $(DATA)/vectors/words50.bin
SUBWORD_VECTORS ?= $(DATA)/vectors/bpe50.bin
BPE ?= $(DATA)/vectors/bpe10k.vocab

BY_RANK = skip-grams word-vectors subword-vectors combined cand-best
linking = $(OUT)/terminology.tsv $(OUT)/mentions.tsv
inputs = -d $(linking)
deep = -k 1024 $(inputs)
coverage = coverage --match parts
by_rank = $(coverage) -k 1,2,4,8,16,32,64,128,256,512,1024

all: $(OUT)/cosine.tsv $(OUT)/coverage.svg

$(OUT)/terminology.tsv: $(MEDIC) | $(OUT)
	to-tsv ctd $< > $@

$(OUT)/mentions.tsv: $(PUBTATOR) | $(OUT)
	to-tsv pubtator $< > $@

$(OUT)/documents.tsv: $(PUBTATOR) | $(OUT)
	to-tsv pubtator --documents $< > $@

$(OUT)/cosine.tsv: $(linking)
	cand-cos --min .1 $(inputs) | $(coverage) --min .7,.6,.5,.4,.3,.2,.1 > $@

# A list of candidates is hundreds of megabytes, and quicker to make again than to store.
$(OUT)/skip-grams.tsv: $(linking)
	cand-skip $(deep) | $(by_rank) > $@

$(OUT)/word-vectors.tsv: $(linking) $(WORD_VECTORS)
	cand-emb -v $(WORD_VECTORS) $(deep) | $(by_rank) > $@

$(OUT)/subword-vectors.tsv: $(linking) $(SUBWORD_VECTORS) $(BPE)
	cand-emb -v $(SUBWORD_VECTORS) --bpe $(BPE) $(deep) | $(by_rank) > $@

$(OUT)/combined.tsv: $(linking) $(WORD_VECTORS)
	cand-merge -k 1024 <(cand-skip $(deep)) <(cand-emb -v $(WORD_VECTORS) $(deep)) | $(by_rank) > $@

$(OUT)/cand-best.tsv: $(linking) $(OUT)/documents.tsv
	cand-best --docs $(OUT)/documents.tsv $(deep) | $(by_rank) > $@

$(OUT)/coverage.svg: plot.gp $(BY_RANK:%=$(OUT)/%.tsv)
	gnuplot -c $< $(OUT) '$(BY_RANK)' > $@
