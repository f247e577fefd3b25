"""One space against another: shared neighbours, changed words, and what is only noise."""
