"""Word sense change in dated archives, after Tahmasebi et al. (2010) and Tahmasebi and Risse (2017)."""

from typing import TYPE_CHECKING, Any

from wsc_spark.common.release import RELEASE
from wsc_spark.errors import WscError
from wsc_spark.pipeline import stages as _stages  # noqa: F401  # every process must know the tables that they declare

if TYPE_CHECKING:
    from wsc_spark.api import History, Workspace, run, spark_settings

__version__ = RELEASE
__all__ = ["History", "Workspace", "WscError", "run", "spark_settings"]


def __getattr__(name: str) -> Any:
    """The API loads when it is first used, so that the command and the executors start without it."""
    if name in __all__:
        from wsc_spark import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
