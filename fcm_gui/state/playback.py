"""A fit's iterations as a film, live or replayed."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from fcm_engine.methods.history import Attempt, Snapshot, Stage, frames_for
from fcm_engine.methods.model import Model
from fcm_engine.methods.run import LiveSnapshot
from fcm_engine.methods.settings import Settings
from fcm_engine.methods.update_rule import ClusterShape, Prototypes, UpdateRule
from fcm_gui.state.coordinates import Coordinates

_MOST_FRAMES = 1500
_LONGEST_REPLAY = 7.0  # seconds
_SLOW, _QUICK = 0.4, 0.05  # seconds for a frame in which centers visibly move, or do not
_VISIBLE_SHIFT = 3e-3
_SHORT_TRAVEL = 0.5  # of the table's spread
_SCREEN_REFRESH = 0.03  # seconds


@dataclass(frozen=True, eq=False)
class Frame:
    model: Model
    snapshot: Snapshot
    stage: Stage
    attempt: int
    lost: bool = False


@dataclass(frozen=True, eq=False)
class Film:
    """The way from a start to the result, along which J only falls."""

    settings: Settings
    coordinates: Coordinates
    frames: tuple[Frame, ...]
    others: tuple[Attempt, ...]  # the attempts that lost, if their J is comparable
    is_live: bool = False

    @classmethod
    def of(
        cls,
        settings: Settings,
        coordinates: Coordinates,
        attempts: Sequence[Attempt],
        last: Model,
        is_live: bool = False,
    ) -> Film:
        final = attempts[-1]
        comparable = [one for one in attempts if _has_same_j(one.update_rule, final.update_rule)]
        others = tuple(attempt for attempt in comparable if not attempt.led_to_winner)
        played = [final] if is_live else _worth_playing(comparable)
        frames = [
            frame
            for number, attempt in enumerate(played)
            for frame in _frames_of(attempt, number, last)
            if frame.snapshot is not final.snapshots[-1]
        ]
        result = Frame(last, final.snapshots[-1], final.stage, len(played) - 1)
        return cls(settings, coordinates, (*_falling(frames, result), result), others, is_live)


def _has_same_j(one: UpdateRule, other: UpdateRule) -> bool:
    """FCM's J is M-FCM's with round shapes. A noise cluster or another membership changes it."""
    first, second = one.membership, other.membership
    is_alike = (first.typicality is None) == (second.typicality is None)
    return is_alike and (first.kind, first.noise) == (second.kind, second.noise)


def _worth_playing(attempts: Sequence[Attempt]) -> list[Attempt]:
    """A good start leaves the winner little to do. The film then opens with a worse one."""

    def travel(attempt: Attempt) -> float:
        return float(np.nansum([snapshot.shift for snapshot in attempt.snapshots]))

    played = [attempt for attempt in attempts if attempt.led_to_winner]
    if sum(map(travel, played)) > _SHORT_TRAVEL:
        return played
    # Losers keep no covariances, so only round ones can be replayed truly.
    losers = [attempt for attempt in attempts if not attempt.led_to_winner]
    round_losers = [loser for loser in losers if loser.update_rule.shape == ClusterShape.ROUND]
    return sorted(round_losers, key=travel)[-1:] + played


def _frames_of(attempt: Attempt, number: int, last: Model) -> Iterator[Frame]:
    shapes = None
    for snapshot in attempt.snapshots[:: len(attempt.snapshots) // _MOST_FRAMES + 1]:
        if snapshot.prototypes is None:
            continue
        # Large fits keep covariances at checkpoints only.
        if shapes is None or snapshot.prototypes.covariances is not None:
            shapes = snapshot.prototypes
        prototypes = replace(shapes, centers=snapshot.prototypes.centers)
        model = Model(last.space, attempt.update_rule, prototypes)
        yield Frame(model, snapshot, attempt.stage, number, lost=not attempt.led_to_winner)


def _falling(frames: Sequence[Frame], result: Frame) -> list[Frame]:
    """Each attempt joins where it gets below the best J so far. The last is then shown whole."""
    kept: list[Frame] = []
    for frame in frames:
        objective = frame.snapshot.objective
        is_best = not kept or objective < kept[-1].snapshot.objective
        if frame.attempt != result.attempt:
            # On a sample, J can fall a little below that of all rows.
            is_kept = is_best and objective > result.snapshot.objective
        else:
            is_kept = is_best or kept[-1].attempt == result.attempt
        if is_kept:
            kept.append(frame)
    return kept


class LiveFeed:
    """Collects snapshots from the fitting threads. Of a sweep's parallel runs it follows one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs: dict[Settings, list[LiveSnapshot]] = {}
        self._updated: dict[Settings, None] = {}  # the runs that moved since the last film
        self._followed: Settings | None = None
        self.coordinates: Coordinates | None = None

    def add(self, live: LiveSnapshot) -> None:
        with self._lock:
            snapshots = self._runs.setdefault(live.settings, [])
            previous = snapshots[-1].snapshot if snapshots else None
            is_first = live.attempt == 0 and live.snapshot.iteration == 0
            if previous and previous.iteration > 0 and is_first:
                snapshots.clear()  # A refit with a lower m has begun.
            elif previous and previous.prototypes and previous.prototypes.covariances is not None:
                centers_only = replace(previous, prototypes=Prototypes(previous.prototypes.centers))
                snapshots[-1] = replace(snapshots[-1], snapshot=centers_only)
            prototypes = live.snapshot.prototypes
            if prototypes and len(snapshots) > min(frames_for(prototypes), _MOST_FRAMES):
                del snapshots[1::2]
            snapshots.append(live)
            self._updated[live.settings] = None

    def film(self) -> Film | None:
        """None if nothing new has arrived."""
        with self._lock:
            if not self._updated or self.coordinates is None:
                return None
            if self._followed not in self._updated:
                self._followed = next(reversed(self._updated))
            snapshots = list(self._runs[self._followed])
            # A run that has not moved has ended, or can start its film afresh.
            self._runs = {settings: self._runs[settings] for settings in self._updated}
            self._updated.clear()
        newest, prototypes = snapshots[-1], snapshots[-1].snapshot.prototypes
        if prototypes is None or len(newest.space.origin) != self.coordinates.columns:
            return None
        by_attempt: dict[int, list[LiveSnapshot]] = {}
        for live in snapshots:
            by_attempt.setdefault(live.attempt, []).append(live)
        attempts = []
        for own in by_attempt.values():
            history, is_newest = tuple(live.snapshot for live in own), own[-1] is newest
            attempts.append(Attempt(own[0].stage, own[0].update_rule, history, is_newest))
        model = Model(newest.space, newest.update_rule, prototypes)
        return Film.of(newest.settings, self.coordinates, attempts, model, is_live=True)


class Player(QObject):
    loaded = Signal()
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.film: Film | None = None
        self.position = 0
        self.shows_others = False
        self._seconds = np.zeros(0)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def last(self) -> int:
        return len(self.film.frames) - 1 if self.film else 0

    @property
    def frame(self) -> Frame | None:
        return self.film.frames[self.position] if self.film else None

    @property
    def shows_result(self) -> bool:
        return self.film is not None and not self.film.is_live and self.position == self.last

    @property
    def others(self) -> tuple[Attempt, ...]:
        """The attempts that lost, while they are asked for."""
        return self.film.others if self.film and self.shows_others else ()

    def show_others(self, shown: bool) -> None:
        self.shows_others = shown
        self.moved.emit()

    def load(self, film: Film | None) -> None:
        self._timer.stop()
        self.film = film
        self.position = self.last
        if film:
            # A frame stays for as long as the move that follows it deserves.
            shifts = np.array([frame.snapshot.shift for frame in film.frames[1:]])
            self._seconds = np.where(shifts < _VISIBLE_SHIFT, _QUICK, _SLOW)
            self._seconds *= min(1, _LONGEST_REPLAY / max(self._seconds.sum(), _QUICK))
        self.loaded.emit()
        self.moved.emit()

    def seek(self, position: int) -> None:
        self._timer.stop()
        self.position = min(max(position, 0), self.last)
        self.moved.emit()

    def play(self) -> None:
        if self.film and self.last and not self.film.is_live:
            self._show(0 if self.position == self.last else self.position)

    def toggle(self) -> None:
        if self.is_playing:
            self.seek(self.position)
        else:
            self.play()

    def _advance(self) -> None:
        # Frames shorter than a screen refresh are passed over.
        passed = int(np.searchsorted(np.cumsum(self._seconds[self.position :]), _SCREEN_REFRESH))
        self._show(min(self.position + passed + 1, self.last))

    def _show(self, position: int) -> None:
        self.position = position
        if position < self.last:
            self._timer.start(round(1000 * max(self._seconds[position], _SCREEN_REFRESH)))
        self.moved.emit()
