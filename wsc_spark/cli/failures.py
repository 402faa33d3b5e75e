"""Turn what can stop a command from outside into an error with a message and an exit code."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from wsc_spark.errors import NoSpaceError, StoppedError, WscError, is_no_space


@contextmanager
def as_wsc_errors() -> Iterator[None]:
    try:
        with _terminable():
            yield
    except BrokenPipeError:  # `wsc export ... | head` is no failure
        raise
    except OSError as error:
        raise NoSpaceError() if is_no_space(str(error)) else WscError(error) from error
    except KeyboardInterrupt:
        raise StoppedError("stopped. The same command goes on from the years and stages it finished.") from None


@contextmanager
def _terminable() -> Iterator[None]:
    """A scheduler stops a job with SIGTERM, and the job should then give up its lease as it does on Ctrl-C."""
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        yield
