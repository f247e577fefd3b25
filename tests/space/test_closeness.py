import re
from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors

from explorer.core.messages import UserError
from explorer.core.work import finish
from explorer.models.word2vec import Word2VecSettings
from explorer.space.closeness import explain_closeness

TEXTS = [
    *["The cat drinks milk. The dog drinks water."] * 3,
    "A cat purrs, and a cat sleeps",
    "The dog barks. The dog sleeps\nThe dog bites the cat",
    *["The sun is the star of the day"] * 6,
]


@pytest.fixture
def pets(view_of, random_model):
    view = view_of(TEXTS)
    return random_model(view.vocabulary, view)


def lit(meeting):
    return [meeting.word[start:end] for start, end in (meeting.own, meeting.companion)]


def test_shared_contexts_are_those_typical_of_both(pets):
    found = finish(explain_closeness("Cat", "dog", pets))
    assert [(side.word, side.uses) for side in found.sides] == [("cat", 6), ("dog", 6)]
    assert [link[1:3] for link in found.contexts.shared] == [("drinks", (3, 3)), ("bites", (1, 1)), ("sleeps", (1, 1))]
    assert [links[0].word for links in found.contexts.own] == ["milk", "water"]
    assert found.contexts.together == 1
    cats, dogs = found.contexts.examples(pets.vocabulary.find("sleeps"))
    assert [each[:4] for each in cats] == [(3, "A cat purrs, and a ", "cat sleeps", "")]
    assert [(each.before, *lit(each)) for each in dogs] == [("The ", "dog", "sleeps")]


def test_figures_and_examples_agree_with_a_plain_count_inside_the_models_window(view_of, random_model):
    rng, ends = np.random.default_rng(0), [" "] * 20 + [". ", "\n"]
    texts = ["".join(f"é{rng.integers(25)}{rng.choice(ends)}" for _ in range(50)) for _ in range(30)]
    sentences = [part.split() for text in texts for part in re.split(r"\. |\n", text)]
    view = view_of(texts)
    model = random_model(view.vocabulary, view)
    model = replace(model, result=replace(model.result, settings=Word2VecSettings(window=2)))
    contexts = finish(explain_closeness("é0", "é1", model)).contexts
    assert contexts.reach == 2 and contexts.shared
    for link in (*contexts.shared, *contexts.own[0], *contexts.own[1]):
        for word, figure, meetings in zip(("é0", "é1"), link.figures, contexts.examples(link.row), strict=True):
            plain = sum(
                any(each == word and link.word in words[max(0, at - 2) : at + 3] for at, each in enumerate(words))
                for words in sentences
            )
            assert figure == plain == len(meetings)
            assert all(lit(each) == [word, link.word] and len(each.word.split()) <= 3 for each in meetings)


def test_vectors_without_text_give_the_cosine_ranks_and_common_neighbours(pets):
    model, peer = replace(pets, view=None), KeyedVectors(pets.dimensions)
    peer.add_vectors(model.vocabulary.words, model.word_vectors)
    found = finish(explain_closeness("cat", "dog", model))
    assert found.contexts is None
    assert found.cosine == pytest.approx(peer.similarity("cat", "dog"), abs=1e-6)
    assert [side.rank for side in found.sides] == [peer.rank("dog", "cat"), peer.rank("cat", "dog")]
    others = set(model.vocabulary.words) - {"cat", "dog"}
    assert found.neighbours[0].word == max(others, key=lambda w: min(peer.similarity(w, x) for x in ("cat", "dog")))


@pytest.mark.parametrize("kind", ["skipgram", "ppmi", "lsa", "fasttext"])
def test_words_of_one_topic_share_its_other_words(trained, kind):
    found = finish(explain_closeness("horse", "sheep", trained(kind)))
    assert {link.word for link in found.contexts.shared} == {"rabbit", "donkey"}


def test_a_word_built_from_subwords_has_no_contexts(trained):
    found = finish(explain_closeness("rabbits", "sheep", trained("fasttext")))
    assert found.contexts is None and found.sides[0].row is None and found.neighbours


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (" ", "Type two"),
        ("CAT", "Both are “cat”"),
        ("dog + sun", "one word"),
        ("the dog", "one word"),
        ("yak", "never"),
    ],
)
def test_anything_but_another_word_is_refused(pets, second, message):
    with pytest.raises(UserError, match=message):
        finish(explain_closeness("cat", second, pets))
