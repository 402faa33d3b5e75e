"""Each result's key: a fingerprint of its inputs, its settings, its resources and its stage's version."""

from pathlib import Path

from wsc_spark.graph import slices
from wsc_spark.workspace.manifest import WHOLE, Manifest, fingerprint

# Raise a stage's version when the same input would give another output.
VERSIONS = {
    "ingest": 4,
    "measure": 2,
    "extract": 4,
    "sift": 2,
    "graph": 1,
    "cluster": 1,
    "slices": 1,
    "pool": 2,
    "track": 2,
    "attest": 2,
    "events": 3,
    "find": 1,
    "trace": 1,
}
# For the stages that look at all years at once: the stages and the resources that they read.
_READS = {
    "sift": (["extract"], ["lexicon", "variants"]),
    "slices": (["measure", "extract", "cluster"], ["lexicon"]),
    "pool": (["sift"], []),
    "track": (["cluster", "pool"], ["taxonomy"]),
    "attest": (["track", "measure"], ["lexicon", "variants"]),
    "events": (["track", "attest"], []),
    "trace": (["find", "events"], ["lexicon"]),
}
Keys = dict[str, str]


def stage_keys(stage: str, manifest: Manifest) -> Keys:
    if stage in ("measure", "extract"):
        resources = [manifest.resources.get(name) for name in ("tagger", "lexicon", "variants")]
        return {year: _key(stage, manifest, made.key, resources) for year, made in manifest.results("ingest").items()}
    if stage == "find":
        sought = [manifest.trace[name] for name in ("words", "seed", "max_uses")], manifest.resources.get("variants")
        return {year: _key(stage, manifest, made.key, sought) for year, made in manifest.results("ingest").items()}
    if stage == "graph":
        return {
            str(start): _key(stage, manifest, [_lists_key(manifest, str(year)) for year in years])
            for start, years in years_by_slice(manifest).items()
        }
    if stage == "cluster":
        return {part: _key(stage, manifest, made.key) for part, made in manifest.results("graph").items()}
    stages, names = _READS[stage]
    inputs = [made.key for before in stages for made in manifest.results(before).values()]
    others = manifest.settings["graph"]["max_list_terms"] if stage == "sift" else None
    if stage == "trace":
        others = manifest.trace, model_key(manifest.trace["model"]), manifest.settings["events"]
    key = _key(stage, manifest, inputs, [manifest.resources.get(name) for name in names], others)
    return dict.fromkeys([WHOLE, *manifest.results("extract")] if stage == "sift" else [WHOLE], key)


def reads(stage: str, manifest: Manifest) -> list[str]:
    """The stages whose results a stage is made from."""
    graph = ["sift" if manifest.settings["graph"]["source"] == "evidence" else "extract"]
    by_part = {name: ["ingest"] for name in ("measure", "extract", "find")} | {"graph": graph, "cluster": ["graph"]}
    return by_part.get(stage) or _READS[stage][0]


def model_key(model: str) -> str:
    """A model in a folder may be replaced under its name."""
    files = sorted((file.name, file.stat().st_size, file.stat().st_mtime) for file in Path(model).glob("*.*"))
    return fingerprint(VERSIONS["trace"], model, files if Path(model).is_absolute() else None)


def ingest_salt(manifest: Manifest) -> str:
    return _key("ingest", manifest, manifest.settings.get("select"), mending_salt(manifest))


def mending_salt(manifest: Manifest) -> str:
    resources = [manifest.resources.get(name) for name in ("lexicon", "dictionary")]
    return fingerprint(VERSIONS["ingest"], manifest.settings.get("ocr"), resources)


def years_by_slice(manifest: Manifest) -> dict[int, list[int]]:
    return slices.years_by_slice(manifest.by_year("extract", "lists"), manifest.settings["graph"])


def stale_years(manifest: Manifest) -> list[str]:
    """The years whose lists, and so everything after them, do not answer to the documents."""
    stage = "find" if "find" in manifest.stages and "extract" not in manifest.stages else "extract"
    wanted = stage_keys(stage, manifest)
    made = {year: result.key for year, result in manifest.results(stage).items()}
    return sorted(year for year in wanted.keys() | made.keys() if wanted.get(year) != made.get(year))


def _lists_key(manifest: Manifest, year: str) -> object:
    """Sifting is redone for all years, but a year whose terms come out the same keeps its graph."""
    sifted = manifest.settings["graph"]["source"] == "evidence"
    return manifest.results("extract")[year].key, sifted and manifest.results("sift")[year].counts.get("digest")


def _key(stage: str, manifest: Manifest, *inputs: object) -> str:
    return fingerprint(stage, VERSIONS[stage], manifest.settings.get(stage), *inputs)
