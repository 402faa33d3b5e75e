"""How the encoder's weights are made. No run needs any of this: see docs/encoder.md."""
