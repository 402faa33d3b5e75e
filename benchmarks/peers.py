"""The peers. `python -m benchmarks.peers NAME CORPUS` prints words a second on all cores, not counting start-up.

The two taggers get every twentieth document, since the whole corpus would take them a quarter of an hour.
"""

import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from wsc_spark.engine.spark.jars import jars
from wsc_spark.engine.spark.java import find_java

_EVERY = 20


def nltk(corpus: Path) -> float:
    """Tagging alone: the time to find sentences and tokens is left out."""
    texts, cores = _sample(corpus), os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:
        return sum(pool.map(_nltk_rate, [texts[core::cores] for core in range(cores)]))


def stock(corpus: Path) -> float:
    """Spark NLP over whole documents: sentences, tokens, tags, lemmas and chunks. Its JVM is set up as ours is."""
    from pyspark.ml import Pipeline
    from pyspark.sql import functions as F
    from sparknlp.annotator import Chunker, Lemmatizer, SentenceDetector, Tokenizer
    from sparknlp.base import DocumentAssembler

    from wsc_spark.engine.spark.session import start_spark
    from wsc_spark.language.english.lists.weights import rename_features
    from wsc_spark.language.english.resources import language, nltk_tagger
    from wsc_spark.language.tagger import Tagger

    with tempfile.TemporaryDirectory() as folder:
        spark, resource = start_spark(Path(folder, "log"), {}), nltk_tagger()
        lemmas = Path(folder, "lemmas")
        lemmas.write_text("".join(f"{noun} -> {noun}s\n" for noun in language().lexicon().nouns if noun.isalpha()))
        stages: list[Any] = [
            DocumentAssembler().setInputCol("text").setOutputCol("document"),
            SentenceDetector().setInputCols("document").setOutputCol("sentence"),
            Tokenizer().setInputCols("sentence").setOutputCol("token"),
            Tagger(
                spark, resource | {"weights": rename_features(resource["weights"]), "book": resource["tagdict"]}
            ).model,
            Lemmatizer().setInputCols("token").setOutputCol("lemma").setDictionary(str(lemmas), "->", " "),
            Chunker()
            .setInputCols("sentence", "pos")
            .setOutputCol("chunk")
            .setRegexParsers(["<JJ>*<NN|NNS|NNP|NNPS>+"]),
        ]
        texts, tasks = _sample(corpus), 4 * spark.sparkContext.defaultParallelism
        rows = spark.createDataFrame([(text,) for text in texts], "text string").repartition(tasks).cache()
        model = Pipeline(stages=stages).fit(rows)
        for some in (rows.sample(0.1, 0), rows):  # the first pass warms the JVM
            started = time.monotonic()
            model.transform(some).select(F.sum(F.size("lemma") + F.size("chunk"))).collect()
        return _words(texts) / (time.monotonic() - started)


def split(corpus: Path) -> float:
    """The limit: Spark only reads the text and splits it."""
    rows = _plain_session().read.parquet(str(corpus))
    rows.limit(100).collect()
    started = time.monotonic()
    return float(rows.selectExpr(r"sum(size(split(text, '\\s+')))").first()[0] / (time.monotonic() - started))


def session(_: Path) -> float:
    """A session with the jars, and one trivial job. The caller times the whole process."""
    return float(_plain_session().range(1000).count())


def _plain_session() -> Any:
    from pyspark.sql import SparkSession

    os.environ.update(JAVA_HOME=str(find_java()), SPARK_LOCAL_IP="127.0.0.1")
    settings = {"spark.jars": ",".join(map(str, jars())), "spark.ui.enabled": False, "spark.driver.memory": "4g"}
    return SparkSession.builder.master("local[*]").config(map=settings).getOrCreate()  # type: ignore[arg-type]


def _nltk_rate(texts: list[str]) -> float:
    from nltk.tag.perceptron import PerceptronTagger
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    from wsc_spark.language.english.resources import nltk_tagger

    tagger, resource = PerceptronTagger(load=False), nltk_tagger()
    tagger.model.weights, tagger.model.classes, tagger.tagdict = (
        resource[part] for part in ("weights", "classes", "tagdict")
    )
    sentences = [NLTKWordTokenizer().tokenize(own) for text in texts for own in PunktSentenceTokenizer().tokenize(text)]
    started = time.monotonic()
    tagger.tag_sents(sentences)
    return _words(texts) / (time.monotonic() - started)


def _sample(corpus: Path) -> list[str]:
    import pyarrow.parquet as pq

    texts: list[str] = pq.read_table(corpus, columns=["text"])["text"].to_pylist()
    return texts[::_EVERY]


def _words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


if __name__ == "__main__":
    print({peer.__name__: peer for peer in (nltk, stock, split, session)}[sys.argv[1]](Path(sys.argv[2])))
