"""The peer that users would otherwise reach for: gensim's word2vec, and the words nearest to the seeds."""

from gensim.models import Word2Vec


def train(sentences, *, workers=2, seed=1, **settings):
    """Word vectors by gensim's defaults. `sentences` holds lists of tokens, and is read once an epoch.

    Only one worker gives the same vectors each time.
    """
    return Word2Vec(sentences, workers=workers, seed=seed, **settings).wv


def nearest(vectors, seeds, size):
    """The `size` tokens nearest to the mean of the seeds that have a vector, nearest first."""
    known = [seed for seed in seeds if seed in vectors]
    return [token for token, _ in vectors.most_similar(known, topn=size)] if known else []
