"""Whether the structure check tells tables with clusters from tables without."""

from collections.abc import Iterator

from benchmarks.goals.figures import Figure, Trials, tally
from fcm_engine import Settings
from fcm_engine.choosing.structure import check_structure
from fcm_engine.prepare.preparation import prepare
from fcm_engine.reading.table import Table
from fcm_engine.samples import SAMPLES
from tests import generated


def structure(trials: Trials) -> Iterator[Figure]:
    def found(table: Table) -> bool:
        return check_structure(prepare(table, Settings()), trials.seed).found

    for name, make in generated.STRUCTURELESS.items():
        shapes = (
            (rng, (rng.integers(100, 700), rng.integers(2, 11)))
            for rng in trials.generators(name, 100)
        )
        tables = (generated.as_table(make(rng, shape)) for rng, shape in shapes)
        yield tally(f"structureless, {name}: called so", (not found(t) for t in tables), 0.9)
    real = [SAMPLES["iris"].load(), SAMPLES["wine"].load(), trials.table("s1.csv")]
    yield tally("Iris, Wine, s1: structure found", map(found, filter(None, real)), 1)
    yield tally(
        "WDBC, Breast Cancer: structure found",
        (found(SAMPLES[key].load()) for key in ("wdbc", "breast_cancer")),
    )
    for kind in generated.CLUSTER_KINDS:
        made = (
            generated.clusters_of_kind(rng, kind, *rng.integers(2, 9, 2))
            for rng in trials.generators(kind, 10)
        )
        tables = (generated.as_table(points) for points, _ in made)
        yield tally(f"{kind} clusters: structure found", map(found, tables), 0.9)
