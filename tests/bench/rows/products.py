"""The files that lexpipe makes beforehand for other rows: a command line's %NAME."""

PRODUCTS = {
    "medic.pack": "ngram-index --gram 3 --pack -o {out} @medic.tsv",
    "phrases.pack": "ngram-index --gram 3 --pack -o {out} @phrases.tsv",
    "phrases10.pack": "ngram-index --gram 3 --pack -o {out} @phrases10.tsv",
    "medic.index": "ngram-index --gram 3 @medic.tsv",
    "phrases.index": "ngram-index --gram 3 @phrases.tsv",
    "skip.pack": "ngram-index --shapes 2:1,3:1 --pack -o {out} @medic.tsv",
    "skip.index": "ngram-index --shapes 2:1,3:1 @medic.tsv",
    "minilm.emb": "cand-emb -d @medic.tsv --name-vectors @medic.npy --pack -o {out}",
    "cos.candidates": "cand-cos -d %medic.pack -k 64 @medic.queries",
    "skip.candidates": "cand-skip -d %skip.pack -k 64 @medic.queries",
    "many.counts": "cooc-count -t @gcide-10000.topics -w 110 @gcide.tok",
    "nsf.model": "to-tsv mallet-state data:topic/models/mallet/state.gz",
    "ctd.tsv": "to-tsv ctd data:link/medic/medic.tsv.gz",
    "train.mentions": "to-tsv pubtator data:link/ncbi/NCBItrainset_corpus.txt",
    "train.docs": "to-tsv pubtator --documents data:link/ncbi/NCBItrainset_corpus.txt",
    "ncbi.linker": "link-train -d %ctd.tsv --known %train.mentions --docs %train.docs -o {out}",
    "synonyms.linker": "link-train -d @synonyms.tsv -o {out}",
    "dev.mentions": "to-tsv pubtator data:link/ncbi/NCBIdevelopset_corpus.txt",
    "dev.docs": "to-tsv pubtator --documents data:link/ncbi/NCBIdevelopset_corpus.txt",
}
