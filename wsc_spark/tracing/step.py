"""Trace the words that are due: a few on the driver's cores, and many on the executors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import pyarrow as pa

from wsc_spark.engine.processes import map_batches
from wsc_spark.engine.stage import Keys
from wsc_spark.engine.work import Work
from wsc_spark.engine.workspace.manifest import Result, Results
from wsc_spark.engine.workspace.reader import Workspace
from wsc_spark.engine.workspace.store import Store, results
from wsc_spark.language import language
from wsc_spark.senses.uses.models import Models, models_for_executors, own_models
from wsc_spark.senses.uses.on_demand import WordReader
from wsc_spark.settings import Settings
from wsc_spark.tracing.spellings import spellings_of
from wsc_spark.tracing.stage import TRACE, Named, named_words
from wsc_spark.tracing.word import trace_word

_ON_THE_DRIVER = 24  # words, at most
_FILES = "word"  # a word's own letters are in no file's name
Traced = tuple[str, Result, int]  # a part, its result, and the uses that were encoded for it


@dataclass(frozen=True)
class _Tracer:
    workspace: Workspace
    earlier: Workspace  # the stage's own past work, whose vectors still serve
    store: Store
    settings: Settings
    keys: Keys
    named: Mapping[str, Named]
    spellings: Mapping[str, list[str]]

    def trace(self, part: str, models: Models) -> Traced:
        reader = WordReader(self.workspace, self.named[part].word)
        reader.models, reader.settings, reader.spellings = models, self.settings, self.spellings[part]
        reader.kept = pa.concat_tables([reader.kept, self.earlier.table("vectors", reader.word)])
        tables = trace_word(reader, self.named[part])
        written = [self.store.write(name, _FILES, rows) for name, rows in tables.items() if len(rows)]
        result = results({_FILES: self.keys[part]}, list(TRACE.tables), written, {_FILES: {"traced": 1}})[_FILES]
        return part, replace(result, replaces=reader.spellings), reader.reader.encoded


def trace(work: Work, keys: Keys) -> Iterator[Results]:
    workspace, named = work.workspace, named_words(work.manifest)
    words, variants = [each.word for each in named.values()], language().load("variants")
    screened = workspace.table("screen", columns=["word", "spellings"]).to_pylist()
    spellings = {part: spellings_of(named[part].word, words, variants, screened) for part in keys}
    tracer = _Tracer(workspace, work.earlier_tables(), work.store, work.settings, keys, named, spellings)

    if len(keys) <= _ON_THE_DRIVER:
        batches = map_batches("trace", partial(_trace_here, tracer), dict.fromkeys(keys, 1), 1)
        traced = list(chain.from_iterable(batches))
    else:
        shared, models = work.engine.share(tracer), work.engine.shared(models_for_executors)
        traced = work.engine.spread(list(keys)).map(lambda part: shared.value.trace(part, models.value)).collect()
    work.summary["encoded"] = sum(encoded for _, _, encoded in traced)
    yield {part: result for part, result, _ in traced}


def _trace_here(tracer: _Tracer, parts: list[str]) -> list[Traced]:
    return [tracer.trace(part, own_models()) for part in parts]
