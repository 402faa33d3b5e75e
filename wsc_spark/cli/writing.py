"""The subcommands that write: to the cache, or to a workspace."""

import argparse
import shlex
from collections.abc import Iterable
from itertools import chain
from typing import Any

from wsc_spark.common.progress import print_lines, say
from wsc_spark.common.words import without_tag
from wsc_spark.errors import UsageError


def setup(args: argparse.Namespace) -> None:
    from wsc_spark.common.cache import cache_home
    from wsc_spark.engine.spark.jars import jars
    from wsc_spark.engine.spark.java import find_java
    from wsc_spark.language import encoder_folder, language

    java, paths = find_java(), jars(args.s3)
    language()
    encoder_folder(args.model and args.model.expanduser())
    say(f"setup: ready in {cache_home()}, with the Java at {java}")
    print(",".join(map(str, paths)))


def write(args: argparse.Namespace) -> dict[str, Any]:
    """Gives the run's summary, as `trace` does."""
    from wsc_spark.engine.workspace.location import Location
    from wsc_spark.engine.workspace.notes import summary_file
    from wsc_spark.pipeline import commands
    from wsc_spark.pipeline.dry_run import dry_run
    from wsc_spark.pipeline.request import Request, requested_settings
    from wsc_spark.pipeline.run import Run
    from wsc_spark.results.text.decisions import checked_rulings, lapsed_lines
    from wsc_spark.results.text.summary import summary
    from wsc_spark.results.text.update import plan_lines, update_lines

    words = [f"track.words={','.join(args.word)}"] if args.word else []
    settings = requested_settings(args.preset, args.config, args.set + words, reset=args.reset, unset=args.unset)
    needed = {"track.senses": "merged"} if args.command == "track" else {}  # clusters have no uses
    request = Request(args.inputs, args.add, args.replace, needed=needed, verify=args.verify, **settings)
    out = Location.of(args.out)
    if args.dry_run:
        plan = dry_run(request, out, args.skip_bad, args.until)
        _print_as_text(args, plan_lines(plan))
        return plan
    with Run(request, out) as run:
        if args.command == "run":
            workspace, done = commands.run_all(run, args.skip_bad, args.until)
        else:
            workspace, done = (commands.ingest_only if args.command == "ingest" else commands.track_file)(
                run, args.skip_bad
            )
    rulings = checked_rulings(workspace) if workspace else []
    if workspace:
        lines = chain(summary(workspace), update_lines(done, summary_file(out, run.id)), lapsed_lines(rulings))
    else:
        finished = f"Finished up to {args.until}. Readers see it once a run has finished the last stage."
        lines = chain(update_lines(done, None), [finished])
    _print_as_text(args, lines)
    tracked = workspace and workspace.manifest.total("track", "units") + workspace.manifest.rows("senses")
    say(f"Done in {done['seconds']:.0f} s." + (f" Next: wsc show {shlex.quote(args.out)}" if tracked else ""))
    lapsed = (ruling for ruling in rulings if not ruling.applies)
    return done | {
        "lapsed_decisions": [
            {"number": each.number, "word": each.decision.word, "reason": each.text} for each in lapsed
        ]
    }


def trace(args: argparse.Namespace) -> dict[str, Any]:
    from wsc_spark.engine.workspace.location import Location
    from wsc_spark.engine.workspace.reader import Workspace
    from wsc_spark.pipeline.commands import trace_words
    from wsc_spark.pipeline.request import Request, requested_settings
    from wsc_spark.pipeline.run import Run, prepare_stores
    from wsc_spark.results.text.decisions import checked_rulings, lapsed_lines
    from wsc_spark.results.text.summary import traced_summary
    from wsc_spark.settings import load_settings

    settings, out = load_settings("paper", args.config, args.set), Location.of(args.out)
    words = load_settings(assignments=[f"trace.words={','.join(map(without_tag, args.words))}"]).trace.words
    # The paper preset sets nothing itself, so what is set here was given.
    if not args.config and (others := sorted(settings.model_fields_set - {"trace", "spark", "workspace"})):
        raise UsageError(
            f"wsc trace takes settings of trace, spark and workspace. Give those of {others[0]} to wsc run."
        )
    request = Request(given=requested_settings(config=args.config, assignments=args.set)["given"])
    prepare_stores(request)
    Workspace.open(args.out)
    with Run(request, out, adds_to_published=True) as run:
        workspace, done = trace_words(run, set(words), args.forget)
    assert workspace
    _print_as_text(args, chain(traced_summary(workspace), lapsed_lines(checked_rulings(workspace))))
    then = f" Next: wsc show {shlex.join([args.out, *words[:1]])}" if not args.forget else ""
    say(f"Done in {done['seconds']:.0f} s.{then}")
    return done


def _print_as_text(args: argparse.Namespace, lines: Iterable[str]) -> None:
    if args.format == "text":
        print_lines(lines)


def rollback(args: argparse.Namespace) -> None:
    from wsc_spark.engine.workspace.notes import summary_file
    from wsc_spark.pipeline.rollback import roll_back
    from wsc_spark.results.text.update import update_lines

    workspace, done = roll_back(args.workspace, args.version)
    restored = f"Version {done['version']} is version {done['restored']} again, with its inputs and settings."
    print_lines([restored, *update_lines(done, summary_file(workspace.root, done["run"]))])
    say("The next run reads those inputs as they then are.")


def pin(args: argparse.Namespace) -> None:
    from wsc_spark.pipeline.rollback import pin_version

    number = pin_version(args.workspace, args.version, args.note)
    print_lines(
        [f"Version {number} is pinned. Read it with: wsc show {shlex.quote(args.workspace)} --version {number}"]
    )


def unpin(args: argparse.Namespace) -> None:
    from wsc_spark.engine.workspace import versions
    from wsc_spark.engine.workspace.reader import Workspace

    versions.unpin(Workspace.open(args.workspace).root, args.version)
    print_lines([f"Version {args.version} is no longer pinned."])
