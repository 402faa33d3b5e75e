"""What runs stages and keeps their tables. It names no stage."""
