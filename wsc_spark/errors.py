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
