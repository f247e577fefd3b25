"""FastText's n-grams of jamo against those of characters, at the defaults of each. Prints Markdown tables.

The syntactic analogies use inflected forms, so they need text split on spaces; the rest is measured on morphemes.

Usage: EXPLORER_TEST_DATA=FOLDER python benchmarks/jamo.py
"""

from collections.abc import Iterator

from corpora import open_stream
from scores import KOREAN, score, table_head, table_row, typo_recovery

from explorer.core.work import finish
from explorer.models.fasttext import FASTTEXT, FastTextSettings
from explorer.space.model import Model


def models(corpus: str) -> Iterator[tuple[list[str], Model]]:
    stream = open_stream(corpus)
    for letters in ("jamo", "characters"):
        result = finish(FASTTEXT.train(stream, FastTextSettings(letters=letters)))
        ngrams = f"{letters}, {result.settings.min_n}–{result.settings.max_n}"
        yield [corpus, ngrams], Model(result, None)


def main() -> None:
    table_head("Corpus", "N-grams", *KOREAN[1:], "Typo: first", "Typo: top ten")
    for corpus in ("sample:ko-wiki", "kowiki_7m"):
        for cells, model in models(corpus):
            table_row(*cells, *(score(model, name) for name in KOREAN[1:]), *typo_recovery(model))
    print()
    table_head("Corpus", "N-grams", "ko/kor_analogy_syntactic.txt", f"{KOREAN[0]}, syntactic")
    for cells, model in models("kowiki_core"):
        kor2vec = score(model, "ko/kor_analogy_syntactic.txt")
        table_row(*cells, kor2vec, score(model, KOREAN[0], sections="syn"))


if __name__ == "__main__":
    main()
