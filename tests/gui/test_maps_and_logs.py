import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from fcm_engine.cli import main
from fcm_gui.plots.map_marks import ScaleBar
from fcm_gui.plots.marks import Lines, Picture
from tests.driver import LEFT, PLAIN, marks_of
from tests.generated_maps import harvest, two_soils, write_geotiff


def color_at(user, figure, x, y, plot=0):
    return figure.grab().toImage().pixelColor(user.pixel(figure, x, y, plot)).name()


def test_the_window_shows_and_exports_the_zones_of_the_command(user, write, tmp_path):
    source = write(harvest(0.7))
    user.open(source)
    user.run(2)
    page = user.tab("map")
    user.click("Make zones")
    user.skip_replay()
    assert page.coloring.currentText() == "Zones" and "2 zones" in page.remark.text()
    path = user.export("Zones…", tmp_path / "window.geojson")
    assert not main(["run", str(source), "-c2", "--zones", str(tmp_path / "command.geojson")])
    assert path.read_bytes() == (tmp_path / "command.geojson").read_bytes()
    east, west, outside = (
        color_at(user, page.figure, 10 + x / 55_800, 60 + y / 111_412)
        for x, y in ((250, 50), (50, 150), (250, 150))
    )
    first = int(user.displayed.partition.labels[0])  # in the west
    assert [west, east] == [*map(user.session.annotations.color, (first, 1 - first))]
    assert outside == "#ffffff"

    user.type(page.least_area, "2.5")
    user.settle()
    assert "1 zone covers" in page.remark.text() and user.session.has_unsaved_work
    user.press("Ctrl+Z")
    assert "2 zones" in page.remark.text()


def test_zones_keep_the_number_of_clusters_that_was_chosen_from_a_sweep(user, write):
    user.open(write(harvest()[::11]))
    user.session.change_plan(True, cs=(2, 3), grow=False)
    user.run(method="fcm")
    user.session.show_run(next(run for run in user.project.runs if run.c == 3))
    user.menu("Zones…")  # They have not been seen yet, so no file is asked for.
    user.skip_replay()
    assert user.displayed.run.c == 3 and user.displayed.run.settings.smooth == "auto"
    assert user.tab("map").coloring.currentText() == "Zones"


def test_eastings_are_given_a_coordinate_system_on_the_map(user, write):
    x, y = np.random.default_rng(0).uniform(0, 300, (2, 200))
    user.open(write(two_soils(500_000 + x, 4_000_000 + y, x > 100)))
    user.run(2)
    page, run = user.tab("map"), user.displayed.run
    user.type(page.crs, "4326")
    user.settle()
    assert (
        "do not fit" in str(user.session.alerts.current) and user.project.table.reading.crs is None
    )
    user.type(page.crs, "32650")
    user.settle()
    assert "UTM zone 50N" in page.remark.text() and user.displayed.run is run
    user.drag(page.figure, [(500_000 + a, 4e6 + b) for a, b in ((0, 0), (150, 0), (0, 150))])
    assert abs(len(user.selected) - (x + y < 150).sum()) <= 2


def test_a_raster_is_drawn_the_right_way_up(user, tmp_path):
    bands = np.random.default_rng(0).normal(0, 0.1, (2, 20, 30)).astype("float32")
    bands[:, :8, :12] += 5
    user.open(write_geotiff(tmp_path / "a.tif", bands))
    user.run(2)
    figure = user.tab("map").figure
    corners = [color_at(user, figure, 500_000 + x, 4e6 - y) for x in (50, 250) for y in (40, 150)]
    assert corners[0] != corners[1] == corners[2] == corners[3]


@pytest.mark.parametrize(
    ("meters", "span", "length", "text"),
    [(1, 1300, 200, "200 m"), (55_800, 1, 10_000 / 55_800, "10 km"), (None, 3, 0.5, "0.5 units")],
)
def test_the_scale_bar_has_a_round_length(meters, span, length, text):
    assert ScaleBar(meters).length_for(span) == (pytest.approx(length), text)


def well(top, is_sand):
    noise = np.random.default_rng(top).normal(0, 1, (2, len(is_sand)))
    curves = {"GR": 100 - 70 * is_sand + noise[0], "RHOB": 2.5 - 0.3 * is_sand + noise[1] / 100}
    return pd.DataFrame({"DEPT": top + np.arange(len(is_sand)), **curves})


def test_dropped_logs_are_stacked_and_stand_side_by_side(user, tmp_path):
    data = QMimeData()
    for name, is_sand in (("b", np.arange(60) >= 30), ("a", np.arange(60) < 30)):
        head = "~V\nVERS. 2.0:\nWRAP. NO:\n~C\nDEPT.m :\nGR. :\nRHOB. :\n~A\n"
        rows = well(1000, is_sand).to_csv(sep=" ", header=False, index=False)
        (tmp_path / f"{name}.las").write_text(head + rows)
    data.setUrls([QUrl.fromLocalFile(path) for path in tmp_path.glob("*.las")])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.settle()
    user.run(2)
    page = user.tab("strip")
    first, second = page.figure.plots
    assert [first.title, second.title] == ["a", "b"] and page.same_depths.isChecked()
    a, b = (marks_of(plot, Picture)[1].rgba for plot in (first, second))
    assert (a[100] == b[900]).all() and (a[900] == b[100]).all() and (a[100] != b[100]).any()
    user.drag(page.figure, [(0.5, 1009.5), (0.5, 1015), (0.5, 1019.5)], plot=1)
    assert user.selected == list(range(70, 80))
    first.view.setYRange(1020, 1040, padding=0)
    assert second.view.viewRange()[1] == [1020, 1040]


def test_curves_wells_and_classes_are_tracks(user, write):
    sand = np.arange(40) % 20 < 10
    wells = [well(top, sand).assign(well=f"W{top}", **{"class": 1 + sand}) for top in (100, 900)]
    user.open(write(pd.concat(wells)))
    user.run(2)
    page = user.tab("strip")
    plot = page.figure.plot
    assert not page.same_depths.isChecked() and plot.view.viewRange()[1] == [100, 139]
    assert [name.split()[0] for name in plot.x_axis.names] == [
        "GR",
        "RHOB",
        "Membership",
        "Cluster",
        "Class",
    ]
    _, clusters, classes = marks_of(plot, Picture)
    assert np.array_equal(clusters.rgba, classes.rgba)
    gamma = marks_of(plot, Lines)[1]
    assert np.corrcoef(gamma.x, wells[0].GR)[0, 1] > 0.999 and list(gamma.y) == list(wells[0].DEPT)
    for ticks in (page.curves, page.groups):
        ticks.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    user.settle()
    assert [one.title for one in page.figure.plots] == ["W900"]
    assert plot.x_axis.names[0].startswith("RHOB")
