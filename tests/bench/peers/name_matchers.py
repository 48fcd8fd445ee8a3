"""Names in text: daachorse|spacy TERMINOLOGY DOCUMENTS. Only the search is timed.

It writes doc, start and end for the first documents.
"""

import sys

from peers import PRINTED, records, texts, timed_call

library, terminology, path = sys.argv[1:]
names = sorted({name.lower() for name in texts(terminology)})
labels, documents = zip(*records(path), strict=True)

if library == "daachorse":
    import daachorse

    find = daachorse.DoubleArrayAhoCorasick(
        [name.encode() for name in names], daachorse.MATCH_KIND_LEFTMOST_LONGEST
    ).find
    folded = [text.lower().encode() for text in documents]
    with timed_call():
        found = [find(text) for text in folded]
    spans = [[match[:2] for match in matches] for matches in found[:PRINTED]]
else:
    import spacy
    from spacy.matcher import PhraseMatcher

    tokenizer = spacy.blank("en").tokenizer
    matcher = PhraseMatcher(tokenizer.vocab, attr="LOWER")
    matcher.add("name", list(tokenizer.pipe(names)))
    with timed_call():
        found = [matcher(document) for document in tokenizer.pipe(documents)]
    spans = [
        [(tokens[first:last].start_char, tokens[first:last].end_char) for _, first, last in matches]
        for tokens, matches in zip(tokenizer.pipe(documents), found[:PRINTED], strict=False)
    ]

for label, offsets in zip(labels, spans, strict=False):
    sys.stdout.writelines(f"{label}\t{start}\t{end}\n" for start, end in offsets)
