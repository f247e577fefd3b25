"""Every model that can be trained, by the name that the command line and saved projects use."""

from explorer.models import (
    doc2vec,
    elmo,
    encoder,
    fasttext,
    glove,
    lda,
    lsa,
    ngram,
    nplm,
    ppmi,
    swivel,
    term_counts,
    word2vec,
)
from explorer.models.kind import ModelKind

MODELS: dict[str, ModelKind] = {
    kind.name: kind
    for kind in (
        word2vec.SKIPGRAM,
        word2vec.CBOW,
        fasttext.FASTTEXT,
        glove.GLOVE,
        swivel.SWIVEL,
        ppmi.PPMI,
        lsa.LSA,
        term_counts.BOW,
        term_counts.TFIDF,
        doc2vec.PV_DBOW,
        doc2vec.PV_DM,
        lda.LDA,
        encoder.ENCODER,
        ngram.NGRAM,
        nplm.NPLM,
        elmo.ELMO,
    )
}


def warm_up(name: str) -> None:
    """A model's `warm_up` as a plain function, which can be sent to a worker process."""
    MODELS[name].warm_up()
