"""The archive as tokens. Concordances, the search for uses and tracing read this, and only quoted documents."""
