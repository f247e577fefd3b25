"""Embedding Explorer: train, watch and question embeddings of your own text."""

__version__ = "0.2.0"
