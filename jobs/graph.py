"""Sift the lists and build each slice's graph.

It takes run.py's arguments, and first does any earlier stage that is due.
"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", "--until", "graph", *sys.argv[1:]]))
