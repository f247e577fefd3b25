"""Kiwi's tags as the parts of speech that people choose among, and each word's dictionary form."""

import regex

from explorer.core.messages import mark

ANY_WORD = "word"  # from the tokenizers that give no tags; always kept

WORD_CLASSES = {
    "noun": mark("Nouns"),
    "name": mark("Proper nouns"),
    "verb": mark("Verbs"),
    "adjective": mark("Adjectives"),
    "adverb": mark("Adverbs"),
    "negation": mark("Negation"),
    "foreign": mark("Foreign words, Hanja"),
    "emotion": mark("ㅋㅋ, ㅠㅠ, emoji"),
    "number": mark("Numbers"),
    "pronoun": mark("Pronouns"),
    "particle": mark("Particles"),
    "ending": mark("Endings, affixes"),
    "function": mark("Other function words"),
    "symbol": mark("Punctuation, links"),
}
CONTENT_CLASSES = ("noun", "name", "verb", "adjective", "adverb", "negation", "foreign", "emotion")

_CLASS_OF_TAG = {
    tag: word_class
    for word_class, tags in {
        ANY_WORD: [""],
        "noun": ["NNG", "XR", "UN", "W_HASHTAG"],
        "name": ["NNP"],
        "verb": ["VV"],
        "adjective": ["VA"],
        "adverb": ["MAG"],
        "negation": ["VCN"],
        "foreign": ["SL", "SH"],
        "emotion": ["W_EMOJI"],
        "number": ["SN", "NR", "W_SERIAL"],
        "pronoun": ["NP"],
        "particle": ["JKS", "JKC", "JKG", "JKO", "JKB", "JKV", "JKQ", "JX", "JC", "VCP"],
        "ending": ["EP", "EF", "EC", "ETN", "ETM", "XPN", "XSN", "XSV", "XSA", "XSM", "Z_CODA", "Z_SIOT"],
        "function": ["NNB", "VX", "MM", "MAJ", "IC"],
    }.items()
    for tag in tags
}
_NEGATION = {("안", "MAG"), ("못", "MAG"), ("아니", "MAG")} | {
    (stem, tag) for stem in ("않", "못하", "말", "아니하") for tag in ("VX", "VV", "VA")
}
_CONJUNCTIONS = {"및", "또는", "또한", "혹은", "즉", "또"}  # Kiwi tags these as adverbs.
_JAMO = regex.compile(r"[ㄱ-ㅣ]+")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_REPEATS = regex.compile(r"(.)\1{2,}")


def describe(form: str, tag: str) -> tuple[str, str]:
    """The word as it is shown, and its class."""
    if not tag:
        return form, ANY_WORD
    if tag.startswith("V"):
        return form + "다", "negation" if (form, tag) in _NEGATION else _CLASS_OF_TAG[tag]
    if (form, tag) in _NEGATION:
        return form, "negation"
    if tag == "MAG" and form in _CONJUNCTIONS:
        return form, "function"
    if tag in ("SW", "UN", "NNG", "IC") and _JAMO.fullmatch(form):
        return _REPEATS.sub(r"\1\1", form), "emotion"
    if tag == "SW" and _LETTERS.fullmatch(form):
        return form, "foreign"
    return form, _CLASS_OF_TAG.get(tag, "symbol")
