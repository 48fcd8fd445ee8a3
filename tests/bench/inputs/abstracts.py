"""Raw abstracts, for finding mentions."""

from pathlib import Path

from work import data, recipe, write_lines

COPIES = {"abstracts.tsv": 100, "few-abstracts.tsv": 10}


def ncbi_abstracts() -> list[str]:
    texts: dict[str, str] = {}
    for name in ("train", "develop"):
        for line in data(f"link/ncbi/NCBI{name}set_corpus.txt").read_text().splitlines():
            document, part, text = [*line.split("|", 2), "", ""][:3]
            if part in ("t", "a"):
                texts[document] = text if part == "t" else f"{texts[document]} {text}"
    return list(texts.values())


@recipe(*COPIES)
def copied_abstracts(out: Path) -> None:
    """Copies are cheaper than new text: both sides remember words, and link-text mentions too."""
    texts = ncbi_abstracts() * COPIES[out.name]
    write_lines(out, (f"d{number}\t{text}" for number, text in enumerate(texts)))


@recipe("book.tsv")
def book(out: Path) -> None:
    """The text of few-abstracts.tsv as one document."""
    write_lines(out, ["book\t" + " ".join(ncbi_abstracts() * COPIES["few-abstracts.tsv"])])
