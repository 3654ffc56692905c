"""Every other feature at a usual size and at ten times that, on three shapes of table."""

import contextlib
import io
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import rasterio
from timing import Result, blobs, seconds, spelled

import fcm_engine as engine
from fcm_engine.choosing.structure import check_structure
from fcm_engine.cli import main as command
from fcm_engine.core.assets import asset
from fcm_engine.methods.catalogue import METHODS
from fcm_engine.reading.table import Table

# Rows, columns and clusters.
_TALL, _WIDE, _MANY_CLUSTERS = (20_000, 10, 5), (500, 100, 5), (5_000, 4, 50)
_USUAL = (20_000, 12, 5)
_FOR_TREES = (1000, 10, 5)  # Agglomerative clustering compares all pairs, and has a limit.

Works = dict[str, Callable[[], object]]


def _blob_frame(rows: int, columns: int, c: int) -> pd.DataFrame:
    return pd.DataFrame(blobs(rows, columns, c, spacing=6).round(4)).add_prefix("v")


def _fits(rows: int, columns: int, c: int, folder: Path) -> Works:
    frame = _blob_frame(rows, columns, c)
    table, settings = engine.table_from_frame(frame), engine.Settings(method="fcm", c=c)
    run = engine.cluster(table, settings)
    frame.to_csv(folder / "clean.csv", index=False)
    frame.to_csv(folder / "european.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    frame.to_parquet(folder / "table.parquet")
    fits = {
        f"fit, {key}": partial(engine.cluster, table, engine.Settings(method=key, c=c))
        for key in METHODS
        if key != "agglomerative"
    }
    return fits | {
        "sweep": partial(
            engine.sweep_table, table, settings, engine.Plan(cs=range(max(c - 8, 2), c + 1))
        ),
        "stability": partial(engine.stability, run),
        "structure check": partial(check_structure, run.prepared),
        "read CSV": partial(engine.read_table, folder / "clean.csv"),
        "read UTF-16, decimal commas": partial(engine.read_table, folder / "european.csv"),
        "read Parquet": partial(engine.read_table, folder / "table.parquet"),
    }


def _tree(rows: int, columns: int, c: int, folder: Path) -> Works:
    table = engine.table_from_frame(_blob_frame(rows, columns, c))
    tree = engine.Settings(method="agglomerative", c=c)
    return {"fit, agglomerative (all pairs)": partial(engine.cluster, table, tree)}


def _command(*arguments: object) -> Callable[[], None]:
    """In this process, so without the start that `_start` measures."""

    def run() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            assert command([*map(str, arguments), "-q"]) == 0

    return run


def _exports(rows: int, columns: int, c: int, folder: Path) -> Works:
    """Two of the columns are categories."""
    frame, source = _blob_frame(rows, columns, c), folder / "table.csv"
    frame["v0"] = pd.qcut(frame["v0"], 4, ["clay", "loam", "peat", "sand"])
    frame["v1"] = pd.qcut(frame["v1"], 3, ["maize", "rye", "wheat"])
    frame.to_csv(source, index=False)
    table = engine.read_table(source, roles={"v0": "feature", "v1": "feature"})
    run = engine.cluster(table, engine.Settings(method="fcm", c=c))
    project, partition = engine.Project(table).with_run(run), run.partition()
    saved, book, out = folder / "work.fcmw", folder / "book.xlsx", folder / "out"
    fit = ("run", source, "-c", c, "--method", "fcm", "--roles", "v0=feature,v1=feature")
    return {
        "description": partial(engine.describe, table, run, partition),
        "profile": partial(engine.profile_clusters, table, run, partition),
        "rules": partial(engine.cluster_rules, table, run, partition),
        "predict": partial(engine.predict, run, table),
        "result files": partial(engine.export_results, project, out),
        "member lists": partial(engine.export_member_lists, project, out),
        "report": partial(engine.write_report, project, out / "report.html"),
        "report for Word": partial(engine.write_report, project, out / "report.docx"),
        "export workbook": partial(engine.export_workbook, project, book),
        "read workbook": partial(engine.read_table, book),
        "save project": partial(engine.save_project, project, saved),
        "open project": partial(engine.load_project, saved),
        "repeat on a file": lambda: engine.repeat_on(project, engine.read_like(project, source)),
        "fcm run": _command(*fit),
        "fcm run --out": _command(*fit, "--out", out),
        "fcm run --lists": _command(*fit, "--lists", out),
        "fcm run --report": _command(*fit, "--report", out / "report.html"),
        "fcm run --report, Word": _command(*fit, "--report", out / "report.docx"),
        "fcm run --workbook": _command(*fit, "--workbook", book),
        "fcm run --save": _command(*fit, "--save", saved),
        "fcm run --like": _command("run", source, "--like", saved),
        "fcm predict --out": _command("predict", saved, source, "--out", out),
    }


def _maps(rows: int, columns: int, c: int, folder: Path) -> Works:
    """A noisy field of c stripes: as a raster, and as the points of its cells, scattered."""
    rng, side = np.random.default_rng(0), round(rows**0.5)
    y, x = np.indices((side, side))
    means = rng.normal(size=(columns, c))[:, x * c // side]
    bands = rng.normal(means, 0.7).astype(np.float32)
    raster, points, out = folder / "field.tif", folder / "field.csv", folder / "out"
    grid = {"crs": "EPSG:32650", "transform": rasterio.Affine(2, 0, 500_000, 0, -2, 4_000_000)}
    with rasterio.open(raster, "w", "GTiff", side, side, columns, dtype="float32", **grid) as file:
        file.write(bands)
    frame = pd.DataFrame(bands.reshape(columns, -1).T).add_prefix("v")
    frame["x"], frame["y"] = (2 * (axis.ravel() + rng.random(side**2)) for axis in (x, y))
    frame.round(3).to_csv(points, index=False)

    def project_of(table: Table) -> engine.Project:
        settings = engine.Settings(method="fcm", c=c, smooth="auto")
        return engine.Project(table).with_run(engine.cluster(table, settings))

    cells = project_of(engine.read_table(raster))
    scattered = project_of(engine.read_table(points, roles={"x": "x", "y": "y"}))
    fit = ("-c", c, "--method", "fcm")
    return {
        "rasters": partial(engine.export_rasters, cells, out),
        "zones of a raster": partial(engine.export_zones, cells, out / "zones.geojson"),
        "zones of points": partial(engine.export_zones, scattered, out / "zones.shp"),
        "fcm run RASTER --out": _command("run", raster, *fit, "--out", out),
        "fcm run POINTS --zones": _command(
            "run", points, *fit, "--roles", "x=x,y=y", "--zones", out / "zones.shp"
        ),
    }


def _compared(make: Callable[..., Works], rows: int, columns: int, c: int) -> Iterator[Result]:
    times = []
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            works = make(rows * scale, columns, c, Path(folder))
            times.append(
                {name: seconds(work, 2 if scale == 1 else 1) for name, work in works.items()}
            )
    for name, usual in times[0].items():
        large = times[1][name]
        yield Result(
            f"{rows:,} × {columns}, c = {c}: {name}",
            f"{spelled(usual)} → {spelled(large)} ({large / usual:.1f}×)",
        )


def _start() -> Result:
    iris = asset("samples", "iris.csv")
    line = [sys.executable, "-m", "fcm_engine.cli", "run", iris, "-q"]
    whole = timeit.repeat(partial(subprocess.run, line, check=True, capture_output=True), number=1)
    work = seconds(_command("run", iris), 3)
    return Result(
        "fcm run on Iris: a new process; its work", f"{spelled(min(whole))}; {spelled(work)}"
    )


def exports() -> Iterator[Result]:
    """Explaining, exporting and saving, through Python and through the command."""
    for shape in (_USUAL, _WIDE, _MANY_CLUSTERS):
        yield from _compared(_exports, *shape)
    yield from _compared(_maps, *_USUAL)
    yield _start()


def results() -> Iterator[Result]:
    for shape in (_TALL, _WIDE, _MANY_CLUSTERS):
        yield from _compared(_fits, *shape)
    yield from _compared(_tree, *_FOR_TREES)
    yield from exports()
