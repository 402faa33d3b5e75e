"""Look closer at named words: jobs/trace_words.py DIR WORD..."""

import sys

from wsc_spark.cli import main

sys.exit(main(["trace", *sys.argv[1:]]))
