"""The Context page: one word, several meanings."""
