"""Find each word's units and paths.

It takes run.py's arguments, and first does any earlier stage that is due.
"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", "--until", "track", *sys.argv[1:]]))
