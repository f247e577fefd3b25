"""The sample corpora, as project files."""
