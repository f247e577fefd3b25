"""Networks that read words in context. They need the extra `contextual`."""
