"""Test for changes, and publish.

It takes run.py's arguments, and first does any earlier stage that is due.
"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", *sys.argv[1:]]))
