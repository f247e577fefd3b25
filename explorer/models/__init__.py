"""One file a model: frozen settings and a training generator."""
