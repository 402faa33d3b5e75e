"""Spark NLP's perceptron tagger, given NLTK's weights: the two share their features and their scoring.

Spark NLP's own pretrained models come from a store that many archives' machines cannot reach.
"""

import json
from typing import Any

from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from sparknlp.annotator import PerceptronModel


def perceptron(spark: SparkSession, resource: dict[str, Any]) -> PerceptronModel:
    jvm: Any = spark._jvm
    weights = {
        # Spark NLP's name for a hyphenated word is !HYPEN, which also shows in three-letter suffixes.
        feature.replace("!HYPHEN", "!HYPEN").replace("1 suffix HEN", "1 suffix PEN"): {
            tag: float(weight) for tag, weight in by_tag.items()
        }
        for feature, by_tag in resource["weights"].items()
    }
    # It looks words up in lower case, so an entry for "New" would never be found.
    word_book = {word: tag for word, tag in resource["tagdict"].items() if word == word.lower()}
    tags = spark.sparkContext._gateway.new_array(jvm.java.lang.String, len(resource["classes"]))  # type: ignore[union-attr]
    for index, tag in enumerate(resource["classes"]):
        tags[index] = tag
    averaged = jvm.com.johnsnowlabs.nlp.annotators.pos.perceptron.AveragedPerceptron(
        tags, _scala_map(jvm, word_book), _scala_map(jvm, weights)
    )
    model = PerceptronModel().setInputCols("sentence", "token").setOutputCol("pos")
    model._java_obj.setModel(averaged)
    return model


def tag(windows: DataFrame, model: PerceptronModel) -> DataFrame:
    """Add `tags` to rows that have `tokens`. Each row is one sentence to the tagger."""
    # The tagger uses positions only to find a token's sentence, so a token's number will do.
    sentence = F.array(_annotation("document", F.lit(0), F.size("tokens"), F.lit("-")))
    token = F.transform("tokens", lambda text, number: _annotation("token", number, number, text))
    annotated = windows.select(
        "*",
        sentence.alias("sentence", metadata={"annotatorType": "document"}),
        token.alias("token", metadata={"annotatorType": "token"}),
    )
    tagged: DataFrame = model.transform(annotated)
    return tagged.select(*windows.columns, F.col("pos.result").alias("tags"))


def _annotation(kind: str, begin: Column, end: Column, result: Column) -> Column:
    return F.struct(
        F.lit(kind).alias("annotatorType"),
        begin.alias("begin"),
        end.alias("end"),
        result.alias("result"),
        F.create_map(F.lit("sentence"), F.lit("0")).alias("metadata"),
        F.array().cast("array<float>").alias("embeddings"),
    )


def _scala_map(jvm: Any, content: dict[str, Any]) -> Any:
    """One call, where py4j would make one for each entry."""
    text = jvm.org.json4s.StringInput(json.dumps(content))
    methods = getattr(getattr(jvm.org.json4s.jackson, "JsonMethods$"), "MODULE$")
    return methods.parse(text, False, True).values()
