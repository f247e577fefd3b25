"""Kiwi's tags as the parts of speech that people choose among, and each word's dictionary form."""

from itertools import repeat

import numpy as np
import regex

from explorer.core.messages import mark

ANY_WORD = "word"  # from the tokenizers that give no tags
USER_WORD = "user"
PHRASE = "phrase"
USER_TAG = "USER"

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
EVERY_MORPHEME = tuple(WORD_CLASSES)
# All that a word can be; the three that are not among WORD_CLASSES are always kept. Projects rely on this order.
PARTS_OF_SPEECH = {
    ANY_WORD: mark("Untagged"),
    USER_WORD: mark("User dictionary"),
    PHRASE: mark("Phrases"),
    **WORD_CLASSES,
}
CLASS_CODES = {name: code for code, name in enumerate(PARTS_OF_SPEECH)}

_CLASS_OF_TAG = {
    tag: word_class
    for word_class, tags in {
        ANY_WORD: [""],
        USER_WORD: [USER_TAG],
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
_CODE_OF_PLAIN_TAG = {tag: CLASS_CODES[_CLASS_OF_TAG[tag]] for tag in ("NNG", "NNP")}  # most of any Korean lexicon
_UNDECIDED = 255
_NEGATION = {("안", "MAG"), ("못", "MAG"), ("아니", "MAG")} | {
    (stem, tag) for stem in ("않", "못하", "말", "아니하") for tag in ("VX", "VV", "VA")
}
_CONJUNCTIONS = {"및", "또는", "또한", "혹은", "즉", "또"}  # Kiwi tags these as adverbs.
_JAMO = regex.compile(r"[ㄱ-ㅣ]+")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
# Unicode or Kiwi calls these letters: the dot of 한ㆍ일, the ˈ and ː of pronunciations, × and °C.
_SIGNS = regex.compile(r"(?:[ㆍᆞ\p{Lm}\p{M}]|\P{L})+|°[CF]")
_MEASURE = regex.compile(
    r"(?:\d[\d.,]*[-~]?)*(?:[kcmnμ]m[23]?|m[23]|[km]g|[kMG]Hz|ｍ|ｇ)|\d[\d.,]*(?:[mgt°]|°[CF]|ha|m[lL]|[kMG]W|[KMGT]B)"
)
_REPEATS = regex.compile(r"(.)\1{2,}")


def describe_all(forms: list[str], tags: list[str]) -> tuple[list[str], np.ndarray]:
    """Each word as it is shown, and the code of its class."""
    spellings, codes = list(forms), bytearray(map(_CODE_OF_PLAIN_TAG.get, tags, repeat(_UNDECIDED)))
    for entry, code in enumerate(codes):
        if code == _UNDECIDED or forms[entry] < "가":
            spellings[entry], word_class = _describe(forms[entry], tags[entry])
            codes[entry] = CLASS_CODES[word_class]
    return spellings, np.frombuffer(codes, np.uint8)


def _describe(form: str, tag: str) -> tuple[str, str]:
    if not tag:
        return form, ANY_WORD
    if tag.startswith("V"):
        return form + "다", "negation" if (form, tag) in _NEGATION else _CLASS_OF_TAG.get(tag, "verb")
    if (form, tag) in _NEGATION:
        return form, "negation"
    if tag == "MAG" and form in _CONJUNCTIONS:
        return form, "function"
    if tag in ("SW", "UN", "NNG", "IC") and _JAMO.fullmatch(form):
        return _REPEATS.sub(r"\1\1", form), "emotion"
    if tag in ("SL", "SW"):
        return _describe_foreign(form, tag)
    return form, _CLASS_OF_TAG.get(tag, "symbol")


def _describe_foreign(form: str, tag: str) -> tuple[str, str]:
    if _MEASURE.fullmatch(form):
        return form, "number"
    if _SIGNS.fullmatch(form) or (tag == "SW" and not _LETTERS.fullmatch(form)):
        return form, "symbol"
    return form.removesuffix(".") if form.count(".") == 1 else form, "foreign"
