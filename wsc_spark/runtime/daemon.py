"""Spark's daemon for Python workers, with the heavy imports done once, before it forks them."""

from importlib import import_module

from pyspark.daemon import manager

if __name__ == "__main__":
    for module in ("pandas", "pyarrow.parquet", "pyarrow.acero", "wsc_spark.settings", "pyspark.sql.pandas.types"):
        import_module(module)
    manager()
