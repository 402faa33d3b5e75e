"""Measure and tag the documents, and find their lists.

It takes run.py's arguments, and first does any earlier stage that is due.
"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", "--until", "extract", *sys.argv[1:]]))
