"""A reader that needs no network: each layer adds more of the sentence's other words."""

import zlib

import numpy as np

from explorer.encoders.reader import Reading

MONEY, RIVER = ["loan", "cash", "credit", "savings", "teller"], ["water", "mud", "reeds", "boat", "fish"]


def sentences(money=36, river=24):
    rng = np.random.default_rng(0)
    return [f"the bank {' '.join(rng.choice(words, 4))}" for words in [MONEY] * money + [RIVER] * river]


def _vector(word):
    topic = np.eye(32)[0] * 8 * ((word in MONEY) - (word in RIVER))
    return topic + np.random.default_rng(zlib.crc32(word.encode())).normal(size=32)


class BagReader:
    def read(self, places):
        yield from ()
        contexts = np.array([np.mean([_vector(word) for word in place.sentence.split()], axis=0) for place in places])
        noise = np.random.default_rng(0).normal(size=contexts.shape)
        layers = [0 * noise, 9 * noise + contexts, noise / 2 + contexts, noise + contexts]
        return Reading((1 + np.array(layers)).astype(np.float32), best_layer=2)
