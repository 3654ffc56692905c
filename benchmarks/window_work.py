"""The files on which window.py measures, and what a user does with each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
from PySide6.QtTest import QTest

from fcm_engine.steps.catalogue import STEPS
from fcm_gui.dialogs.base import Dialog
from tests.driver import RIGHT, Driver

if TYPE_CHECKING:
    from window import Watch

_CIRCLE = [(3 * np.cos(turn), 2 * np.sin(turn)) for turn in np.linspace(0, 6, 30)]


def _groups(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Eight groups, one after the other: their values (rows, columns), and each row's group."""
    rng, groups = np.random.default_rng(0), np.arange(rows) * 8 // rows
    return (rng.normal(size=(rows, columns)) + rng.normal(0, 2, (8, columns))[groups]), groups


def _write_csv(path: Path, columns: dict[str, Any], values: np.ndarray) -> Path:
    columns |= {f"v{k}": column.round(4) for k, column in enumerate(values.T)}
    pyarrow.csv.write_csv(pa.table(columns), path)
    return path


def write_field(folder: Path, rows: int) -> Path:
    """Named points on a map, with ten numbers and a category."""
    order, side, (values, groups) = np.arange(rows), round(rows**0.5), _groups(rows, 10)
    columns = {
        "id": [f"S{number}" for number in range(rows)],
        "x": order % side * 10.0,
        "y": order // side * 10.0,
        "soil": np.array(["clay", "loam", "sand", "silt"])[groups // 2],
    }
    return _write_csv(folder / "field.csv", columns, values)


def write_logs(folder: Path, rows: int) -> Path:
    """Three wells, with four curves and a known class."""
    order, (values, groups) = np.arange(rows), _groups(rows, 4)
    columns = {
        "well": np.array(["A", "B", "C"])[order % 3],
        "depth": 1000 + order // 3 / 100,
        "facies": np.array(["shale", "sand", "chalk", "coal"])[groups // 2],
    }
    return _write_csv(folder / "logs.csv", columns, values)


def write_picture(folder: Path, rows: int) -> Path:
    """Twelve pixels for each row: a photograph is that much larger than a table."""
    from PIL import Image

    side = round(rows**0.5)
    values, _ = _groups(3 * side * side // 4, 3)
    small = (128 + 20 * values).clip(0, 255).astype(np.uint8)
    small = small[: len(small) // side * side].reshape(-1, side, 3)
    Image.fromarray(small).resize((4 * side, 3 * side)).save(folder / "picture.jpg", quality=92)
    return folder / "picture.jpg"


def write_raster(folder: Path, rows: int) -> Path:
    """A cell for each row, with four bands."""
    import rasterio

    side, path = round(rows**0.5), folder / "raster.tif"
    bands = _groups(side * side, 4)[0].T.reshape(4, side, side).astype(np.float32)
    place = {"crs": "EPSG:32615", "transform": rasterio.Affine(10, 0, 5e5, 0, -10, 46e5)}
    with rasterio.open(path, "w", "GTiff", side, side, 4, dtype="float32", **place) as file:
        file.write(bands)
    return path


def use_views(user: Driver, watch: Watch, file: Path) -> None:
    """The first Run, and then every view of its result."""
    watch.stop("opening", "open", partial(user.window.documents.open_file, file))
    with watch.during("opening a table"):
        user.window.documents.open_file(file)
    watch.stop("the first Run", "fit", user.window.run)
    with watch.during("the first Run"):
        user.run()
    with watch.during("a run, drawn live"):
        user.run(8, method="fcm", init="k-means++", tol=0, max_iter=40)
    page = user.tab("clusters")
    with watch.during("pan"):
        user.drag(page.scatter.figure, _CIRCLE, button=RIGHT)
    with watch.during("lasso"):
        user.drag(page.scatter.figure, _CIRCLE)
    with watch.during("scrub"):
        middle = np.mean(page.convergence.figure.plot.view.viewRange()[1])
        steps = np.linspace(user.session.player.last, 0, 30)
        user.drag(page.convergence.figure, [(step, middle) for step in steps])
        user.skip_replay()
    for keys in user.offered_tabs():
        with watch.during(f"tab {' / '.join(keys)}"):
            user.tab(*keys)
    profiles = user.tab("profiles")
    with watch.during("heatmap of the data"):
        user.choose(profiles.view, "Heatmap")
        lines = np.linspace(0.02, 0.4, 20) * len(user.project.table.frame)
        user.drag(profiles.heatmap.figure, [(1, line) for line in lines])
    centers = user.tab("centers")
    with watch.during("a column's distribution, a cluster's rule"):
        user.click_cell(centers.table, 1)
        user.click_cell(centers.clusters, 1)
    with watch.during("copying a table"):
        user.window.exports.copy_table(centers.table)
    _use_scatter(user, watch, file)
    with watch.during("How many, and its offers"):
        user.session.show_run(user.project.sweeps[0].recommended_run)
        count = user.tab("validity", "count")
        for widget in (*count.offers, count.all_indices):
            if widget.isVisible():
                user.click(widget)
    watch.stop("stability", "stability", user.window.check_stability)


def _use_scatter(user: Driver, watch: Watch, file: Path) -> None:
    scatter, figures = user.tab("clusters").scatter, user.window.exports.figures
    with watch.during("coloring by a category and a number"):
        for name in ("soil", "v0", "Cluster"):
            user.choose(scatter.coloring, name)
    with watch.during("selecting by name"):
        user.menu("Select rows by name…")
        dialog = user.dialog(Dialog)
        step = len(user.project.table.frame) // 100
        dialog.names.setPlainText("\n".join(f"S{k * step}" for k in range(100)))
        user.settle()
        dialog.accept()
    with watch.during("pan, with 100 names"):
        user.drag(scatter.figure, _CIRCLE, button=RIGHT)
    with watch.during("copying a figure"):
        figures.copy(scatter.figure)
    with watch.during("styling and saving a figure"):
        figures.open_dialog(scatter.figure)
        user.settle()
        user.answers.append(file.with_suffix(".pdf"))
        user.click("Save…", user.dialog(Dialog))


def use_table(user: Driver, watch: Watch, file: Path) -> None:
    """The Data tab, the steps, and what is written."""
    user.window.documents.open_file(file)
    user.settle()
    data = user.tab("data")
    with watch.during("a category's values"):
        data.columns.model().kinds.edit("soil")
        user.settle()
        user.dialog(Dialog).accept()
    with watch.during("changing a role"):
        user.click_cell(user.panel.features, 4)
    with watch.during("each step's dialog"):
        for kind in STEPS.values():
            data.steps.add(kind)
            user.settle()
            user.dialog(Dialog).reject()
    scale = partial(user.session.change_steps, lambda _: [STEPS["zscores_within"](group="soil")])
    watch.stop("a step", "steps", scale)
    with watch.during("applying and undoing steps"):
        for key, formula in (("compute", "sum = v0 + v1"), ("keep", "v0 > -3")):
            data.steps.add(STEPS[key])
            dialog = user.dialog(Dialog)
            next(iter(dialog.editors.values())).line.setText(formula)
            dialog.accept()
            user.settle()
        user.press("Ctrl+Z")
    user.run(8, method="fcm")
    user.tab("data")
    with watch.during("sort"):
        data.rows.sort_by(6)
    with watch.during("select all"):
        QTest.keySequence(data.rows, "Ctrl+A")
    user.session.select(np.arange(len(user.project.table.frame)) % 20 == 0)
    watch.stop("copying rows", "copy", user.window.exports.copy_selection)
    with watch.during("copying a twentieth of the rows"):
        user.window.exports.copy_selection()
    _export(user, watch, "Save project", file.with_suffix(".fcmw"))
    _export(user, watch, "Memberships…", file.with_stem("memberships"))
    _export(user, watch, "Report…", file.with_suffix(".html"))

    def predict() -> None:
        user.answers.append(file)
        user.window.exports.predict()

    watch.stop("predicting", "other table", predict)
    with watch.during("predicting"):
        user.export("Apply the model to a new table…", file)
    with watch.during("opening a project"):
        user.window.documents.open_file(file.with_suffix(".fcmw"))


def use_zones(user: Driver, watch: Watch, file: Path) -> None:
    """Of a raster, or of points."""
    what = "a raster" if file.suffix == ".tif" else "points"
    with watch.during(f"opening {what}"):
        user.window.documents.open_file(file)
    user.session.change_settings(False, c=4, method="fcm", smooth="auto")
    watch.stop(f"smoothing {what}", "fit", user.window.run)
    with watch.during(f"smoothing {what}"):
        user.run()
    with watch.during(f"map and zones of {what}"):
        page = user.tab("map")
        user.window.exports.zones.make()
    with watch.during(f"panning the map of {what}"):
        _pan(user, page.figure)
    _export(user, watch, "Zones…", file.with_suffix(".geojson"))


def use_logs(user: Driver, watch: Watch, file: Path) -> None:
    """Smoothed along the depth."""
    with watch.during("opening logs"):
        user.window.documents.open_file(file)
    with watch.during("smoothing logs"):
        user.run(4, method="fcm", smooth="auto")
    with watch.during("logs side by side"):
        _pan(user, user.tab("strip").figure)
    with watch.during("known classes"):
        user.tab("validity", "classes")


def use_picture(user: Driver, watch: Watch, file: Path) -> None:
    """From the file to its labels."""
    watch.stop("opening a picture", "open", partial(user.window.documents.open_file, file))
    with watch.during("opening a picture"):
        user.window.documents.open_file(file)
    user.session.change_settings(False, c=4)
    watch.stop("segmenting", "fit", user.window.run)
    with watch.during("segmenting"):
        user.run()
    with watch.during("panning a picture"):
        _pan(user, user.tab("picture").figure)
    with watch.during("selecting a picture's cluster"):
        user.click_cell(user.legend.tree, 0)
    with watch.during("a picture's other tabs"):
        for key in ("data", "clusters", "memberships", "profiles"):
            user.tab(key)
    _export(user, watch, "Labels…", file.with_suffix(".png"))


def _pan(user: Driver, figure: Any) -> None:
    ranges = np.array(figure.plot.view.viewRange())
    user.drag(figure, ranges.mean(axis=1) + _CIRCLE * np.ptp(ranges, axis=1) / 20, button=RIGHT)


def _export(user: Driver, watch: Watch, item: str, path: Path) -> None:
    with watch.during(f"{item} ({path.suffix})"):
        user.export(item, path)


Write = Callable[[Path, int], Path]
Use = Callable[[Driver, "Watch", Path], None]
PARTS: dict[str, tuple[Write, Use]] = {
    "views": (write_field, use_views),
    "table": (write_field, use_table),
    "points": (write_field, use_zones),
    "raster": (write_raster, use_zones),
    "logs": (write_logs, use_logs),
    "picture": (write_picture, use_picture),
}
