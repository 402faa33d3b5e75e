"""Trace named words: jobs/trace_words.py DIR WORD... The driver's Python needs the `trace` extra."""

import sys

from wsc_spark.cli import main

sys.exit(main(["trace", *sys.argv[1:]]))
