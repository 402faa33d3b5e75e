"""Failures that a user can act on. The command prints the message and exits with the class's code."""


class WscError(Exception):
    exit_code = 1


class UsageError(WscError):
    """A setting, table, word or argument that does not exist or makes no sense."""

    exit_code = 2


class InputError(WscError):
    """Input that is missing or cannot be read as dated text."""

    exit_code = 3


class SetupError(WscError):
    """Java, a jar or language data is missing and cannot be had."""

    exit_code = 4


class WorkspaceError(WscError):
    """The folder is not a workspace that this release can use."""

    exit_code = 5


class SparkError(WscError):
    """A Spark job failed; its log has the detail."""

    exit_code = 6


class BusyError(WscError):
    """Another run is writing to the workspace."""

    exit_code = 7


class NoSpaceError(WscError):
    """The disk is full."""

    exit_code = 8

    def __init__(self) -> None:
        super().__init__(
            "there is no space left on the disk of the workspace or of Spark's temporary files. The published "
            "version is unchanged. Make room, and the same command goes on from what it had finished."
        )


class StoppedError(WscError):
    """By Ctrl-C or SIGTERM."""

    exit_code = 130


def is_no_space(detail: str) -> bool:
    return "No space left on device" in detail or "quota exceeded" in detail.lower()
