"""Read new and changed files into documents.

It takes run.py's arguments, and first does any earlier stage that is due.
"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", "--until", "ingest", *sys.argv[1:]]))
