"""Read each word's sample of uses, and find its senses.

It takes run.py's arguments, and first does any earlier stage that is due.
"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", "--until", "attest", *sys.argv[1:]]))
