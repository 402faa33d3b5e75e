"""Each result's key: a fingerprint of its inputs, its settings, its resources and its stage's version."""

from collections import defaultdict

from wsc_spark.workspace.manifest import WHOLE, Manifest, fingerprint

# Raise a stage's version when the same input would give another output.
VERSIONS = {"ingest": 1, "extract": 2, "graph": 1, "cluster": 1, "track": 1, "events": 1, "slices": 1}
Keys = dict[str, str]


def ingest_salt(manifest: Manifest) -> str:
    return _key("ingest", manifest)


def extract_keys(manifest: Manifest) -> Keys:
    resources = [manifest.resources.get(name) for name in ("tagger", "lexicon")]
    return {
        year: _key("extract", manifest, result.key, resources) for year, result in manifest.results("ingest").items()
    }


def years_by_slice(manifest: Manifest) -> dict[str, list[str]]:
    width, origin = (manifest.settings["graph"][name] for name in ("slice_years", "slice_origin"))
    years = defaultdict(list)
    for year in manifest.results("extract"):
        years[str(int(year) - (int(year) - origin) % width)].append(year)
    return years


def graph_keys(manifest: Manifest) -> Keys:
    lists = manifest.results("extract")
    return {
        part: _key("graph", manifest, [lists[year].key for year in years])
        for part, years in years_by_slice(manifest).items()
    }


def cluster_keys(manifest: Manifest) -> Keys:
    return {part: _key("cluster", manifest, result.key) for part, result in manifest.results("graph").items()}


def whole_key(stage: str, manifest: Manifest) -> Keys:
    """The key of a stage that looks at all slices at once."""
    before = "track" if stage == "events" else "cluster"
    inputs = [result.key for result in manifest.results(before).values()]
    return {WHOLE: _key(stage, manifest, inputs, manifest.resources.get("taxonomy"))}


def stale_years(manifest: Manifest) -> list[str]:
    """The years whose lists, and so everything after them, do not answer to the documents."""
    wanted = extract_keys(manifest)
    made = {year: result.key for year, result in manifest.results("extract").items()}
    return sorted(year for year in wanted.keys() | made.keys() if wanted.get(year) != made.get(year))


def _key(stage: str, manifest: Manifest, *inputs: object) -> str:
    return fingerprint(stage, VERSIONS[stage], manifest.settings.get(stage), *inputs)
