"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fcm_engine.core.wording import Text


class Cancelled(Exception):
    """The work was stopped on request."""


def _ignore(*_: Any) -> None:
    pass


@dataclass(frozen=True)
class Monitor:
    """The callbacks may be called from any thread."""

    on_progress: Callable[[Text, int, int], None] = _ignore  # activity, done, total (0: unknown)
    on_snapshot: Callable[[Any], None] = _ignore  # a `LiveSnapshot`, for each iteration
    on_sweep: Callable[[Any], None] = _ignore  # the `Sweep` so far, after each run
    # An array, so that compiled kernels can see it change in the middle of a pass.
    stop_flag: np.ndarray = field(default_factory=lambda: np.zeros(1, np.uint8))

    @property
    def wants_snapshots(self) -> bool:
        return self.on_snapshot is not _ignore

    def cancel(self) -> None:
        self.stop_flag[0] = 1

    def check(self) -> None:
        """Raises `Cancelled` once `cancel` has been called."""
        if self.stop_flag[0]:
            raise Cancelled

    def progress(self, activity: Text, done: int = 0, total: int = 0) -> None:
        self.check()
        self.on_progress(activity, done, total)

    def muted(self) -> Monitor:
        """For inner work that stops with this one but is not shown."""
        return replace(self, on_progress=_ignore, on_snapshot=_ignore, on_sweep=_ignore)
