"""`python -m benchmarks.tasks LOG_FOLDER` counts the tasks in Spark's event log, and how even they were, by stage."""

import json
import sys
from collections import defaultdict
from pathlib import Path


def seconds_by_stage(folder: Path) -> dict[str, dict[int, list[float]]]:
    """For each of our stages and each of Spark's in it, its tasks' seconds."""
    ours, seconds = {}, defaultdict(lambda: defaultdict(list))
    with max(folder.iterdir()).open() as lines:
        for event in map(json.loads, lines):
            if event["Event"] == "SparkListenerJobStart":
                ours |= dict.fromkeys(event["Stage IDs"], event["Properties"].get("spark.job.description", ""))
            elif event["Event"] == "SparkListenerTaskEnd":
                milliseconds = event["Task Metrics"]["Executor Run Time"]
                seconds[ours[event["Stage ID"]]][event["Stage ID"]].append(milliseconds / 1000)
    return seconds


if __name__ == "__main__":
    print(f"{'':10}{'work, s':>9}{'tasks of its heaviest step':>28}{'longest task, s':>17}")
    for stage, steps in seconds_by_stage(Path(sys.argv[1])).items():
        work, longest = sum(map(sum, steps.values())), max(map(max, steps.values()))
        print(f"{stage:10}{work:9.0f}{len(max(steps.values(), key=sum)):28}{longest:17.1f}")
