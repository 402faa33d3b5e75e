"""A caller's DataFrame as input. It is written to scratch files, and read from those as any table is."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.writer import scratch_folder
from wsc_spark.errors import InputError
from wsc_spark.pipeline.run import Run

_NAME = "dataframe"


def frame_folder(root: Location, run_id: str) -> Location:
    return root / scratch_folder(run_id) / _NAME


def write_frame(run: Run, frame: DataFrame) -> None:
    scratch, settings = run.draft.scratch, run.settings.ingest
    columns = {name.lower(): f"`{name.replace('`', '``')}`" for name in frame.columns}
    dates = [columns[name] for name in (settings.date_column, "year") if name in columns]
    if settings.text_column not in columns or not dates:
        wanted = f"{settings.text_column}, and {settings.date_column} or year"
        raise InputError(f"the DataFrame needs the columns {wanted}. It has {', '.join(frame.columns)}.")
    if settings.id_column not in columns:  # a row's place would change with the partitioning
        content = F.concat_ws(" ", *dates, columns[settings.text_column])
        frame = frame.withColumn(settings.id_column, F.substring(F.sha2(content, 256), 1, 16))
    # As text, a time is in the session's zone, as the caller sees it.
    frame = frame.withColumns(
        {name: F.col(f"`{name}`").cast("string") for name, kind in frame.dtypes if kind == "timestamp"}
    )

    def write(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            yield pa.record_batch({"rows": [scratch.write(_NAME, "rows", pa.table(batch)).rows]})

    with run.runner.engine().job("ingest"):
        if not frame.mapInArrow(write, "rows long").groupBy().sum().collect()[0][0]:
            raise InputError("the DataFrame has no rows.")
