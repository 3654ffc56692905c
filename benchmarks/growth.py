"""Every other feature at a usual size and at ten times that, in Python and through the command."""

import contextlib
import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import rasterio
from PIL import Image
from timing import Result, blobs, seconds, spelled

import fcm_engine as engine
from fcm_engine.choosing.structure import check_structure
from fcm_engine.cli import main as command
from fcm_engine.core.assets import asset
from fcm_engine.methods.catalogue import METHODS
from fcm_engine.prepare.automatic.steps import with_automatic_steps
from fcm_engine.prepare.preparation import prepare
from fcm_engine.reading.table import Table

# Rows, columns and clusters.
_TALL, _WIDE, _MANY_CLUSTERS = (20_000, 10, 5), (500, 100, 5), (5_000, 4, 50)
_USUAL = (20_000, 12, 5)
_FOR_TREES = (1000, 10, 5)  # Agglomerative clustering compares all pairs, and has a limit.

Works = dict[str, Callable[[], object]]


def _blob_frame(rows: int, columns: int, c: int) -> pd.DataFrame:
    return pd.DataFrame(blobs(rows, columns, c, spacing=6).round(4)).add_prefix("v")


def _fits(rows: int, columns: int, c: int, folder: Path) -> Works:
    table = engine.table_from_frame(_blob_frame(rows, columns, c))
    run = engine.cluster(table, settings := engine.Settings(method="fcm", c=c))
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


def _before_fit(path: Path) -> Callable[[], object]:
    return lambda: prepare(*with_automatic_steps(engine.read_table(path), engine.Settings()))


def _reading(rows: int, columns: int, c: int, folder: Path) -> Works:
    frame = _blob_frame(rows, columns, c)
    frame.insert(0, "sample", [f"s{row}" for row in range(rows)])
    frame.to_csv(clean := folder / "clean.csv", index=False)
    return {
        "pandas' read_csv": partial(pd.read_csv, clean),
        "read CSV": partial(engine.read_table, clean),
        "read, automatic steps, prepare": _before_fit(clean),
    }


def _formats(rows: int, columns: int, c: int, folder: Path) -> Works:
    frame, rng = _blob_frame(rows, columns, c), np.random.default_rng(0)
    frame.to_csv(folder / "european.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    frame.to_parquet(folder / "table.parquet")
    frame.to_stata(folder / "table.dta", write_index=False)
    with_gaps = frame.mask(rng.random(frame.shape) < 0.02)
    with_gaps.to_csv(folder / "gaps.csv", index=False, na_rep="NA")
    with_gaps.abs().to_csv(folder / "limits.csv", index=False, na_rep="<0.01")
    return {
        "read CSV with NA": partial(engine.read_table, folder / "gaps.csv"),
        "read UTF-16, decimal commas": partial(engine.read_table, folder / "european.csv"),
        "read Parquet": partial(engine.read_table, folder / "table.parquet"),
        "read Stata": partial(engine.read_table, folder / "table.dta"),
        "detection limits: read to prepare": _before_fit(folder / "limits.csv"),
    }


def _fields(rows: int, columns: int, c: int, folder: Path) -> Works:
    """A survey of worded scales and categories, and counts of genes in three replicates."""
    frame, rng = _blob_frame(rows, columns, c), np.random.default_rng(0)
    scale = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
    answers = frame.apply(lambda column: pd.qcut(column, 5, scale))
    answers["v0"] = pd.qcut(frame["v0"], 4, ["bus", "car", "foot", "train"])
    answers.to_csv(survey := folder / "survey.csv", index=False)
    levels = np.exp(rng.normal(5, 2, (rows, 1)) + frame.to_numpy()[:, : columns // 3] / 10)
    names = [f"t{k // 3}h_rep{k % 3 + 1}" for k in range(3 * levels.shape[1])]
    counts = pd.DataFrame(rng.poisson(levels.repeat(3, axis=1)), columns=names)
    counts.add_prefix("g", axis=0).to_csv(genes := folder / "genes.csv", index_label="gene")
    fit = ("-c", c, "--method", "fcm")
    steps = ("--keep", "t0h_rep1 > 5", "--normalize", "ratios", "--combine-replicates", "mean")
    return {
        "survey: read to prepare": _before_fit(survey),
        "fcm run SURVEY": _command("run", survey, *fit),
        "gene counts: read to prepare": _before_fit(genes),
        "fcm run GENES": _command("run", genes, *fit),
        "fcm run GENES, four typed steps": _command("run", genes, *fit, *steps, "--log2"),
    }


def _picture(rows: int, columns: int, c: int, folder: Path) -> Works:
    """Noisy stripes of c colors."""
    rng, side = np.random.default_rng(0), round(rows**0.5)
    colors = rng.integers(40, 216, (c, columns))[np.indices((side, side))[1] * c // side]
    pixels = rng.normal(colors, 25).clip(0, 255).astype(np.uint8)
    Image.fromarray(pixels).save(path := folder / "stripes.png")
    table, settings = engine.read_table(path), engine.Settings(method="fcm", c=c)
    project = engine.Project(table).with_run(engine.cluster(table, settings))
    return {
        "read picture": partial(engine.read_table, path),
        "smooth a picture": partial(prepare, table, settings),
        "masks": partial(engine.export_masks, project, folder / "masks"),
        "fcm run PICTURE --out": _command("run", path, "-c", c, "--out", folder / "out"),
    }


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

    settings = engine.Settings(method="fcm", c=c, smooth="auto")

    def project_of(table: Table) -> engine.Project:
        return engine.Project(table).with_run(engine.cluster(table, settings))

    cells = project_of(engine.read_table(raster))
    scattered = project_of(engine.read_table(points, roles={"x": "x", "y": "y"}))
    fit = ("-c", c, "--method", "fcm")
    return {
        "read raster": partial(engine.read_table, raster),
        "smooth a raster": partial(prepare, cells.table, settings),
        "smooth points": partial(prepare, scattered.table, settings),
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
            f"{rows:,} × {columns:,}, c = {c}: {name}",
            f"{spelled(usual)} → {spelled(large)} ({large / usual:.1f}×)",
        )


def _start() -> Result:
    iris = asset("samples", "iris.csv")
    line = [sys.executable, "-m", "fcm_engine.cli", "run", iris, "-q"]
    whole = seconds(partial(subprocess.run, line, check=True, capture_output=True), 3)
    work = seconds(_command("run", iris), 3)
    return Result("fcm run on Iris: a new process; its work", f"{spelled(whole)}; {spelled(work)}")


def reading() -> Iterator[Result]:
    """From a file to the matrix."""
    for shape in ((2000, 10, 5), (2000, 60, 5), _USUAL, (30, 20_000, 3)):
        yield from _compared(_reading, *shape)
    yield from _compared(_formats, *_USUAL)
    yield from _compared(_fields, *_USUAL)
    yield _start()


def maps() -> Iterator[Result]:
    """Rasters, zones, smoothing and pictures."""
    yield from _compared(_maps, *_USUAL)
    yield from _compared(_picture, 250_000, 3, 5)


def exports() -> Iterator[Result]:
    """Explaining, exporting and saving, through Python and through the command."""
    for shape in (_USUAL, _WIDE, _MANY_CLUSTERS):
        yield from _compared(_exports, *shape)


def results() -> Iterator[Result]:
    for shape in (_TALL, _WIDE, _MANY_CLUSTERS):
        yield from _compared(_fits, *shape)
    yield from _compared(_tree, *_FOR_TREES)
    for part in (reading, exports, maps):
        yield from part()
