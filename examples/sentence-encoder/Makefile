# Link by the vectors of a sentence encoder. Needs: pip install sentence-transformers
#   make [TERMINOLOGY=… MENTIONS=… MODEL=…]   candidates, in out/
# MODEL is a name on Hugging Face or a folder. The names are encoded and packed once for each model,
# so new mentions cost only their own vectors.
include ../example.mk
PYTHON ?= python3
MODEL ?= sentence-transformers/all-MiniLM-L6-v2
K ?= 5
VECTORS = $(OUT)/$(subst /,_,$(MODEL))

all: $(VECTORS).candidates.tsv

$(VECTORS).names.npy: $(TERMINOLOGY) encode.py | $(OUT)
	$(PYTHON) encode.py $(MODEL) $< $@

$(VECTORS).mentions.npy: $(MENTIONS) encode.py | $(OUT)
	$(PYTHON) encode.py $(MODEL) $< $@

$(VECTORS).emb: $(TERMINOLOGY) $(VECTORS).names.npy
	cand-emb -d $< --name-vectors $(VECTORS).names.npy --pack -o $@

$(VECTORS).candidates.tsv: $(VECTORS).emb $(VECTORS).mentions.npy $(MENTIONS)
	cand-emb -d $< --mention-vectors $(VECTORS).mentions.npy --per-concept -k $(K) $(MENTIONS) > $@
