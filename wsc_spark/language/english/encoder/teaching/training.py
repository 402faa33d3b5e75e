"""The loop that trains the teacher and the student."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from wsc_spark.language.english.encoder.teaching.windows import DEVICE

_WARM_UP = 0.05  # of the steps; the learning rate then falls in a line


def train(model: nn.Module, next_loss: Callable[[], Tensor], optimisers: Sequence[Optimizer], steps: int) -> None:
    model.train()
    for step in range(1, steps + 1):
        done = step / steps
        pace = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        with torch.autocast(DEVICE, torch.bfloat16):
            loss = next_loss()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = pace * optimiser.defaults["lr"]
            optimiser.step()
            optimiser.zero_grad()
        if step % max(1, steps // 10) == 0:
            print(f"{done:.0%}: loss {loss.item():.3f}", flush=True)
    model.eval()
