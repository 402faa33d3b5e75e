import sys

from wsc_spark.cli import main

sys.exit(main())
