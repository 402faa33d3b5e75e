"""The model that tells senses apart: a small BERT from Hugging Face, and what we taught it."""
