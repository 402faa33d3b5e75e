"""`python -m benchmarks.encoding CORPUS` encodes uses of *cell* as we do, and with the same model left as it comes."""

import json
import sys
import time
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch
from transformers import AutoModelForMaskedLM

from wsc_spark.language.english.resources import language
from wsc_spark.senses.uses.encoder import Encoder
from wsc_spark.senses.uses.find import Finder, context
from wsc_spark.settings import TraceSettings

_USES, _BATCH = 256, 32


def main(corpus: Path) -> None:
    texts = pq.read_table(corpus, columns=["text"])["text"].to_pylist()[::10]
    found = list(Finder(["cell"], language().lexicon(), {}).spans(texts))[:_USES]
    uses = [context(texts[text], start, end) | {"word": word} for word, text, start, end in found]
    encoder, plain = Encoder(TraceSettings().model), AutoModelForMaskedLM.from_pretrained(TraceSettings().model)
    encoder.encode(uses[:8])
    started = time.monotonic()
    ours = encoder.encode(uses)
    halfway, vectors = time.monotonic(), []
    with torch.inference_mode():
        for start in range(0, len(uses), _BATCH):
            views = encoder.inputs(uses[start : start + _BATCH])
            first, second = (
                encoder.tokenizer.pad({"input_ids": [tokens for tokens, _ in view]}, return_tensors="pt")
                for view in views
            )
            states = plain.base_model(**first, output_hidden_states=True).hidden_states[10]
            vectors += [own[read].mean(dim=0) for own, (_, read) in zip(states, views[0], strict=True)]
            plain(**second).logits[range(len(states)), [read.start for _, read in views[1]]].topk(200)
    rates = {"ours": len(uses) / (halfway - started), "plain": len(uses) / (time.monotonic() - halfway)}
    quick = torch.tensor(pc.list_flatten(ours["vector"]).to_numpy()).float().view(len(uses), -1)
    agreement = torch.cosine_similarity(quick, torch.stack(vectors)).mean().item()
    print(json.dumps({name: round(value, 3) for name, value in (rates | {"cosine": agreement}).items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
