"""Remake the years that new, changed or removed files touch.

The comparison is a Spark job, since a folder of text files has as many files as documents.
"""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from wsc_spark.ingest import stage
from wsc_spark.ingest.listing import LISTING
from wsc_spark.ocr.stage import mended
from wsc_spark.pipeline.keys import mending_salt
from wsc_spark.pipeline.run import Run
from wsc_spark.runtime.language import language
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.location import Location
from wsc_spark.workspace.manifest import WHOLE, Results, fingerprint


def read_changed_files(run: Run, listing_file: Location, key: str, retry_bad: bool) -> None:
    engine, draft = run.engine, run.draft
    listing = _each_file_once(engine.read_files([listing_file], LISTING))
    before = [result for result in run.manifest.results("sources").values() if draft.intact(result)]
    old_years = run.manifest.results("ingest") if before else {}
    old_sources, old_skipped = engine.read("sources", before), engine.read("skipped", before)

    unchanged = old_sources.join(listing, "stamp", "left_semi")
    if retry_bad:
        unchanged = unchanged.join(old_skipped.where("bad"), "stamp", "left_anti")
    fresh = _read(run, listing.join(unchanged, "stamp", "left_anti"), "changed")

    outdated = old_sources.join(unchanged, "stamp", "left_anti").select(F.explode("years").alias("year"))
    years = {row.year for row in fresh.select("year").union(outdated).dropna().distinct().collect()}
    years |= {int(year) for year, result in old_years.items() if not draft.intact(result)}
    records = fresh
    if shared := [year for year in years if str(year) in old_years]:
        sharing = unchanged.where(F.exists("years", lambda year: year.isin(shared)))
        again = _read(run, listing.join(sharing, "stamp", "left_semi"), "sharing")
        records = fresh.union(again.where(F.col("year").isin(shared)))

    sources = unchanged.unionByName(stage.sources(fresh))
    skipped = old_skipped.join(unchanged, "stamp", "left_semi").unionByName(stage.problems(fresh))
    draft.finish(
        sources=engine.results(
            {WHOLE: key},
            {WHOLE: {"bad": skipped.where("bad").count()}},
            sources=engine.write(sources, "sources", None, ["source"]),
            skipped=engine.write(skipped, "skipped", None, _FILE_ORDER),
        ),
        ingest={year: result for year, result in old_years.items() if int(year) not in years}
        | _write_years(run, records),
    )


_FILE_ORDER = ["source", "length(place)", "place"]


def _each_file_once(listing: DataFrame) -> DataFrame:
    """Inputs may overlap, and links may lead to one file."""
    names = Window.partitionBy("source").orderBy(F.col("reason").asc_nulls_first(), "name")
    return listing.withColumn("rank", F.row_number().over(names)).where("rank = 1").drop("rank")


def _read(run: Run, files: DataFrame, name: str) -> DataFrame:
    tasks = 4 * run.engine.spark.sparkContext.defaultParallelism
    records = stage.read_records(files.repartition(tasks), frozenset(run.manifest.inputs), run.settings)
    return run.engine.kept(records, name)


def _write_years(run: Run, records: DataFrame) -> Results:
    engine = run.engine
    copies = engine.kept(stage.copies(records), "copies")
    documents = stage.documents(records, copies)
    # A year's key depends on what its documents say, so a touched or moved file is not tagged again.
    content = F.sum(F.conv(F.substring("key", 1, 15), 16, 10).cast("decimal(38)"))
    years = documents.groupBy("year").agg(content.alias("content"), F.sum("words").alias("words")).collect()
    documents = mended(documents, Lexicon(language().load("lexicon")), run.settings.ocr.repair)
    return engine.results(
        {str(row.year): fingerprint(row.year, str(row.content), mending_salt(run.manifest)) for row in years},
        {str(row.year): {"words": row.words} for row in years},
        documents=engine.write(documents, "documents", "year", ["date", "id", "key"]),
        skipped=engine.write(copies, "skipped", "year", _FILE_ORDER),
    )
