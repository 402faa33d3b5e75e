"""Spark NLP's perceptron tagger, given NLTK's weights.

Spark NLP's own pretrained models come from a store that many archives' machines cannot reach.
"""

import json
from collections.abc import Mapping
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from wsc_spark.language import Tagging, language, load_lexicon

# The tagger uses positions only to find a token's sentence, so a token's number will do.
_ANNOTATION = """named_struct(
    'annotatorType', '{kind}', 'begin', {begin}, 'end', {end}, 'result', {result},
    'metadata', cast(map() as map<string, string>), 'embeddings', cast(array() as array<float>))"""
_SENTENCE = "array(" + _ANNOTATION.format(kind="document", begin=0, end="size(tokens)", result="'-'") + ")"
_TOKENS = "transform(tokens, (t, n) -> " + _ANNOTATION.format(kind="token", begin="n", end="n", result="t") + ")"


class Tagger:
    def __init__(self, spark: SparkSession, resource: Mapping[str, Any]) -> None:
        from sparknlp.annotator import PerceptronModel  # it takes seconds to load, and executors do without it

        jvm: Any = spark._jvm
        tags = spark.sparkContext._gateway.new_array(jvm.java.lang.String, len(resource["classes"]))  # type: ignore[union-attr]
        for index, tag in enumerate(resource["classes"]):
            tags[index] = tag
        averaged = jvm.com.johnsnowlabs.nlp.annotators.pos.perceptron.AveragedPerceptron(
            tags, _scala_map(jvm, resource["book"]), _scala_map(jvm, resource["weights"])
        )
        self.model = PerceptronModel().setInputCols("sentence", "token").setOutputCol("pos")
        self.model._java_obj.setModel(averaged)

    def tag(self, rows: DataFrame) -> DataFrame:
        """Add `tags` to rows that have `tokens`. Each row is one sentence to the tagger."""
        annotated = rows.select(
            "*",
            F.expr(_SENTENCE).alias("sentence", metadata={"annotatorType": "document"}),
            F.expr(_TOKENS).alias("token", metadata={"annotatorType": "token"}),
        )
        tagged: DataFrame = self.model.transform(annotated)
        return tagged.select(*rows.columns, F.col("pos.result").alias("tags"))


def _scala_map(jvm: Any, content: dict[str, Any]) -> Any:
    """One call, where py4j would make one for each entry."""
    text = jvm.org.json4s.StringInput(json.dumps(content))
    methods = getattr(getattr(jvm.org.json4s.jackson, "JsonMethods$"), "MODULE$")
    return methods.parse(text, False, True).values()


def load_tagger(spark: SparkSession) -> Tagger:
    return Tagger(spark, language().load("tagger"))


def load_tagging() -> Tagging:
    resource = language().load("tagger")
    return Tagging(resource["book"], resource["tagdict"], load_lexicon())
