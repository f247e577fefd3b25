"""Questions to vectors: neighbours, formulas and documents."""
