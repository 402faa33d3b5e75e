"""The steps from documents to clusters. Each makes the parts that it is given the keys of."""

from pyspark.sql import functions as F

from wsc_spark.cluster.stage import clusters
from wsc_spark.extract.stage import extract_lists
from wsc_spark.graph import stage as graphs
from wsc_spark.pipeline.keys import Keys, years_by_slice
from wsc_spark.pipeline.run import Run
from wsc_spark.runtime.language import language
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.manifest import Results


def extract(run: Run, keys: Keys) -> Results:
    engine, resources = run.engine, language()
    documents = engine.read("documents", (run.manifest.results("ingest")[year] for year in keys))
    lists = extract_lists(documents, resources.load("tagger"), Lexicon(resources.load("lexicon")), run.settings.extract)
    return engine.results(keys, lists=engine.write(lists, "lists", "year", ["doc_id", "doc_key", "start"]))


def graph(run: Run, keys: Keys) -> Results:
    engine, settings, years = run.engine, run.settings.graph, years_by_slice(run.manifest)
    extracted = (run.manifest.results("extract")[year] for part in keys for year in years[part])
    lists = graphs.sliced(engine.read("lists", extracted), settings)
    overlong = lists.where(graphs.is_overlong(settings)).groupBy("slice").agg(F.count("*").alias("lists"))
    return engine.results(
        keys,
        {str(row.slice): {"overlong": row.lists} for row in overlong.collect()},
        terms=engine.write(graphs.terms(lists), "terms", "slice", ["term"]),
        edges=engine.write(graphs.edges(lists, settings), "edges", "slice", ["a", "b"]),
    )


def cluster(run: Run, keys: Keys) -> Results:
    engine, made = run.engine, [run.manifest.results("graph")[part] for part in keys]
    if not any(result.counts["edges"] for result in made):
        return engine.results(keys, clusters={})
    found = clusters(engine.read("edges", made), run.settings.cluster)
    return engine.results(keys, clusters=engine.write(found, "clusters", "slice", ["cluster_id"]))
