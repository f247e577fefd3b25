"""The Predict page: what a language model expects next."""
