"""The steps that run on Spark. Each makes the parts that it is given the keys of."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wsc_spark.attest import stage as attesting
from wsc_spark.attest.occurrences import WordSearch, occurrences
from wsc_spark.cluster.stage import clusters
from wsc_spark.extract.stage import extract_lists
from wsc_spark.graph import stage as graphs
from wsc_spark.graph.slices import min_count
from wsc_spark.measure import stage as measuring
from wsc_spark.pipeline.keys import Keys, years_by_slice
from wsc_spark.pipeline.run import Run
from wsc_spark.pool.stage import neighbours
from wsc_spark.runtime.language import language
from wsc_spark.sift import stage as sifting
from wsc_spark.wordnet.lexicon import Lexicon
from wsc_spark.workspace.manifest import WHOLE, Results
from wsc_spark.workspace.reader import Workspace

_LIST_ORDER = ["doc_id", "doc_key", "start"]
_FACET_ORDER = ["word", "sense", "facet", "year"]


def measure(run: Run, keys: Keys) -> Results:
    documents = run.engine.read("documents", (run.manifest.results("ingest")[year] for year in keys))
    found = measuring.years(documents, language().load("tagger"), _lexicon())
    return run.engine.results(keys, years=run.engine.write(found, "years", "year", ["year"]))


def extract(run: Run, keys: Keys) -> Results:
    engine = run.engine
    documents = engine.read("documents", (run.manifest.results("ingest")[year] for year in keys))
    lists = extract_lists(documents, language().load("tagger"), _lexicon(), run.settings.extract)
    return engine.results(keys, lists=engine.write(lists, "lists", "year", _LIST_ORDER))


def sift(run: Run, keys: Keys) -> Results:
    engine, settings, lexicon = run.engine, run.settings.sift, _lexicon()
    lists = sifting.marked(_whole(run, "lists"), lexicon)
    forms = engine.kept(sifting.vocabulary(lists, lexicon, language().load("variants"), settings), "vocabulary")
    evidence = engine.kept(sifting.evidence(lists, forms, settings, run.settings.graph.max_list_terms), "evidence")
    digests = evidence.groupBy("year").agg(F.sum(F.xxhash64("terms") % 2**32).alias("digest")).collect()
    return engine.results(
        keys,
        {str(row.year): {"digest": row.digest} for row in digests},
        vocabulary=engine.write(forms, "vocabulary", None, ["form"]),
        evidence=engine.write(evidence, "evidence", "year", _LIST_ORDER),
    )


def graph(run: Run, keys: Keys) -> Results:
    engine, settings, sizes = run.engine, run.settings.graph, run.manifest.by_year("extract", "lists")
    slices = {start: years for start, years in years_by_slice(run.manifest).items() if str(start) in keys}
    slice_of = {year: start for start, years in slices.items() for year in years}
    thresholds = {
        start: min_count(sum(sizes[year] for year in years), vars(settings)) for start, years in slices.items()
    }
    counts = {str(start): {"min_count": threshold} for start, threshold in thresholds.items()}

    def read(table: str, stage: str) -> DataFrame:
        return graphs.sliced(
            engine.read(table, (run.manifest.results(stage)[str(year)] for year in slice_of)), slice_of
        )

    lists = read("lists", "extract")
    for start, overlong in lists.where(graphs.is_overlong(settings)).groupBy("slice").count().collect():
        counts[str(start)]["overlong"] = overlong
    if settings.source == "evidence":
        lists = read("evidence", "sift")
    return engine.results(
        keys,
        counts,
        terms=engine.write(graphs.terms(lists), "terms", "slice", ["term"]),
        edges=engine.write(graphs.edges(lists, thresholds, settings), "edges", "slice", ["a", "b"]),
    )


def cluster(run: Run, keys: Keys) -> Results:
    engine, made = run.engine, [run.manifest.results("graph")[part] for part in keys]
    if not any(result.counts["edges"] for result in made):
        return engine.results(keys, clusters={})
    found = clusters(engine.read("edges", made), run.settings.cluster)
    return engine.results(keys, clusters=engine.write(found, "clusters", "slice", ["cluster_id"]))


def pool(run: Run, keys: Keys) -> Results:
    found = neighbours(_whole(run, "evidence"), run.settings.pool)
    return run.engine.results(keys, neighbours=run.engine.write(found, "neighbours", None, ["word", "term"]))


def attest(run: Run, keys: Keys) -> Results:
    engine = run.engine
    uses = engine.kept(attesting.uses(_whole(run, "evidence"), _whole(run, "facets")), "uses")
    found = occurrences(_whole(run, "documents"), word_search(run.draft))
    by_year = engine.write(attesting.attestations(uses), "attestations", "year", ["word", "sense", *_LIST_ORDER])
    return engine.results(
        keys,
        attestations={WHOLE: [file for files in by_year.values() for file in files]},
        shares=engine.write(attesting.shares(uses), "shares", None, ["word", "sense", "year"]),
        votes=engine.write(attesting.votes(uses), "votes", None, _FACET_ORDER),
        companions=engine.write(attesting.companions(uses), "companions", None, [*_FACET_ORDER, "term"]),
        occurrences=engine.write(found, "occurrences", None, ["word", "year"]),
    )


def word_search(workspace: Workspace) -> WordSearch:
    tracked = {row["word"] for row in workspace.rows("paths")}
    return WordSearch(workspace.rows("vocabulary"), tracked, _lexicon(), language().load("variants"))


def _whole(run: Run, table: str) -> DataFrame:
    return run.engine.whole(table, run.manifest)


def _lexicon() -> Lexicon:
    return Lexicon(language().load("lexicon"))
