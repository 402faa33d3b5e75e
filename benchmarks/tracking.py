"""`python -m benchmarks.tracking WORKSPACE` tracks and tests it again with 222 slices of 1,600 clusters.

No corpus here gives that many. Each is one of the workspace's own, with a fifth of its members drawn from the others.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.corpora import FIRST_YEAR, YEARS
from wsc_spark.engine.workspace.location import Location
from wsc_spark.engine.workspace.manifest import WHOLE
from wsc_spark.pipeline.request import Request
from wsc_spark.pipeline.run import Run
from wsc_spark.pipeline.stages import EVENTS, TRACK

CLUSTERS = 1600


def main(workspace: Path) -> None:
    with Run(Request(), Location.of(workspace), adds_to_published=True) as run:  # nothing is saved or published
        chance, real = np.random.default_rng(0), run.draft.table("clusters")
        drawn = real.take(chance.integers(len(real), size=YEARS * CLUSTERS)).combine_chunks()
        members = drawn["members"].chunk(0)
        places = np.arange(len(members.values))
        places = np.where(chance.random(len(places)) < 0.2, chance.permutation(places), places)
        slices = pa.array(np.repeat(np.arange(YEARS) + FIRST_YEAR, CLUSTERS))
        ids = pc.binary_join_element_wise(
            slices.cast(pa.string()), pa.array(np.arange(len(slices))).cast(pa.string()), "-"
        )
        columns = (
            slices,
            ids,
            pa.ListArray.from_arrays(members.offsets, members.values.take(places)),
            drawn["curvatures"],
        )
        clusters = pa.table(list(columns), real.schema.names)
        run.manifest.stages["cluster"] = run.draft.write_tables("", ["clusters"], [{"clusters": clusters}])
        for stage in (TRACK, EVENTS):
            with run.runner.working_on(stage) as work:
                (run.manifest.stages[stage.name],) = stage.make(work, {WHOLE: ""})
        print(json.dumps({"stages": run.runner.summaries}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
