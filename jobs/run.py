"""The whole pipeline: spark-submit --jars "$(wsc setup)" jobs/run.py INPUT... --out DIR [options]"""

import sys

from wsc_spark.cli import main

sys.exit(main(["run", *sys.argv[1:]]))
