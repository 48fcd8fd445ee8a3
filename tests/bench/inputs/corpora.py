"""Corpora, raw and tokenised."""

import csv
import gzip
import json
import re
from collections import Counter
from pathlib import Path

from work import data, lines, made, recipe, texts, write_lines

GCIDE = Path("/usr/share/dictd/gcide.dict.dz")
RUSSIAN = Path("/usr/share/games/fortunes/ru")
PERIOD, PERIODS, PERIODIC_DOCUMENTS = 512, 128, 520


@recipe("gcide.tsv")
def dictionary_entries(out: Path) -> None:
    text = gzip.decompress(GCIDE.read_bytes()).decode("utf-8", errors="ignore")
    entries = (" ".join(entry.split()) for entry in re.split(r"\n\n(?=\S)", text))
    write_lines(out, (f"{entry.split()[0]}\t{entry}" for entry in entries if entry))


@recipe("gcide.tok")
def dictionary_tokens(out: Path) -> None:
    entries = (line.lower().split("\t") for line in lines(made("gcide.tsv")))
    tokenised = ((title, re.findall("[a-z]+", text)) for title, text in entries)
    write_lines(out, (f"{title}\t{' '.join(tokens)}" for title, tokens in tokenised if tokens))


@recipe("gcide-part.tok")
def every_eighth_entry(out: Path) -> None:
    write_lines(out, lines(made("gcide.tok"))[::8])


@recipe("gcide10.tok", "gcide10.tsv")
def ten_copies(out: Path) -> None:
    out.write_bytes(made(out.name.replace("10", "")).read_bytes() * 10)


@recipe("gcide.tok.gz", "gcide.tsv.gz")
def compressed(out: Path) -> None:
    out.write_bytes(gzip.compress(made(out.stem).read_bytes(), compresslevel=6, mtime=0))


@recipe("gcide.csv")
def spreadsheet(out: Path) -> None:
    with out.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "title", "length", "text"])
        for number, line in enumerate(lines(made("gcide.tsv"))):
            title, text = line.split("\t")
            table.writerow([number, title, len(text), text])


@recipe("leads.tsv")
def wikipedia_leads(out: Path) -> None:
    out.write_bytes(gzip.decompress(data("topic/wikipedia/leads.tsv.gz").read_bytes()))


@recipe("cirrus.json")
def search_dump(out: Path) -> None:
    """Pages as CirrusSearch dumps them, each made of five leads, with wikitext and links."""
    leads = [line.split("\t") for line in lines(made("leads.tsv"))]
    with out.open("w", encoding="utf-8") as file:
        for number, (title, opening) in enumerate(leads[:10_000]):
            text = " ".join(lead for _, lead in leads[number : number + 5])
            page = {
                "namespace": 0,
                "title": title,
                "outgoing_link": text.split()[:100],
                "source_text": text.replace(". ", '.<ref name="a">{{cite}}</ref>\n'),
                "text": text,
                "opening_text": opening,
            }
            print(json.dumps({"index": {"_id": number}}), json.dumps(page), sep="\n", file=file)


@recipe("russian.tsv")
def russian_sayings(out: Path) -> None:
    write_lines(
        out,
        (
            f"{path.stem}\t{' '.join(saying.split())}"
            for path in sorted(RUSSIAN.glob("*.u8"))
            for saying in path.read_text(encoding="utf-8").split("\n%\n")
            if saying.strip()
        ),
    )


@recipe("leads.stop", "russian.stop")
def commonest_words(out: Path) -> None:
    words = re.findall(r"[^\W_]+", " ".join(texts(made(f"{out.stem}.tsv"))).casefold())
    write_lines(out, (word for word, _ in Counter(words).most_common(150)))


@recipe("periodic.tok")
def periodic_corpus(out: Path) -> None:
    """A corpus whose counts are known, for sizes that no oracle can reach."""
    period = ["a", "b"] + ["x"] * (PERIOD - 2)
    write_lines(out, [" ".join(period * PERIODS)] * PERIODIC_DOCUMENTS)


@recipe("periodic.topics")
def periodic_topic(out: Path) -> None:
    write_lines(out, ["a b"])
