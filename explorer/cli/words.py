"""`words` and `appears-with`: what a corpus says without a model."""

from explorer.cli.corpora import add_corpus, view_from
from explorer.cli.parsing import Arguments, Commands, add_command, positive
from explorer.cli.terminal import Output, drive
from explorer.core.messages import UserError
from explorer.corpus.companions import appears_with, shared_sentences
from explorer.corpus.view import View, words_of
from explorer.corpus.word_lists import tidy


def add_commands(commands: Commands) -> None:
    words = add_command(commands, "words", _words, "List the most frequent words of a corpus.")
    companions = add_command(commands, "appears-with", _appears_with, "List the words that occur with a word.")
    companions.add_argument("word", metavar="WORD")
    for parser in (words, companions):
        add_corpus(parser)
        parser.add_argument("--top", type=positive, default=20, metavar="N")


def _words(arguments: Arguments) -> Output:
    view = view_from(arguments)
    view.require_words()
    found = [
        {"word": word, "count": int(view.vocabulary.counts[row]), "pos": view.part_of_speech(row)}
        for row, word in enumerate(view.vocabulary.words[: arguments.top])
    ]
    return Output(found, ["{count}\t{pos}\t{word}".format(**each) for each in found])


def _appears_with(arguments: Arguments) -> Output:
    view = view_from(arguments)
    view.require_words()
    row = _row_of(tidy(arguments.word), view)
    found = [
        {
            "word": word,
            "sentences": count,
            "score": score,
            "example": "".join(shared_sentences(view, row, other)[0][1:]),
        }
        for other, word, count, score in appears_with(view, row, arguments.top)
    ]
    return Output(found, ["{sentences}\t{word}\t{example}".format(**each) for each in found])


def _row_of(word: str, view: View) -> int:
    row = view.vocabulary.find(word)
    if row is None and len(analysed := drive(words_of(word, view))) == 1:
        row = view.vocabulary.find(analysed[0])
    if row is None:
        raise UserError("“{word}” is not in the vocabulary: it is absent, too rare, or removed by cleaning.", word=word)
    return row
