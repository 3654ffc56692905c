import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from fcm_engine.reading.read_options import Role
from fcm_gui.pages import columns
from fcm_gui.plots.marks import Dots, ReferenceLine
from fcm_gui.plots.sheet import OVERLAY
from tests.driver import LEFT, RIGHT, SHIFT, marks_of

FIRST, SECOND = list(range(30)), list(range(30, 60))


def square(x, y, reach=2.2):
    return [(x + i * reach, y + k * reach) for i, k in ((1, 1), (-1.5, 1), (-1.5, -1.5), (1, -1.5))]


def rows_of(user, cluster):
    return np.flatnonzero(user.displayed.partition.labels == cluster).tolist()


def test_a_lasso_lights_the_same_rows_everywhere(clustered, qapp):
    user = clustered
    scatter = user.tab("clusters").scatter
    user.drag(scatter.figure, square(0, 0))
    assert user.selected == FIRST
    user.drag(scatter.figure, [(7, 3), (13, 3), (13, -3), (7, -3)], keys=SHIFT)
    assert user.selected == FIRST + SECOND
    picture = user.tab("memberships").heatmap.figure.plot.marks()[0]
    assert (picture.rgba[:, 0, 3] == 255).sum() == 60
    data = user.tab("data")
    user.click(data.only_selected)
    assert list(data.rows.order) == FIRST + SECOND
    user.press("Ctrl+C")
    assert len(qapp.clipboard().text().splitlines()) == 61
    user.press("Ctrl+D")
    assert not user.selected and len(data.rows.order) == 90


def test_hover_and_click_name_a_row(clustered):
    user = clustered
    figure, row = user.tab("clusters").scatter.figure, int(user.project.table.frame.a.argmax())
    x, y = user.project.table.frame.loc[row, ["a", "b"]]
    user.hover(figure, x, y)
    assert user.window.workspace.inspector.title.text() == f"S{row}"
    user.click_at(figure, x, y)
    assert user.selected == [row]


def test_right_drag_pans_and_the_menu_resets(clustered):
    user = clustered
    figure = user.tab("clusters").scatter.figure
    before = figure.plot.view.viewRange()
    user.drag(figure, [(5, 5), (6, 5), (8, 5)], button=RIGHT)
    assert figure.plot.view.viewRange()[0][0] < before[0][0] - 1 and not user.selected
    user.click_at(figure, 5, 5, button=RIGHT)
    user.pick("Reset zoom")
    assert figure.plot.view.viewRange() == before


def test_a_drag_in_the_heatmap_selects_its_rows(clustered):
    user = clustered
    user.drag(user.tab("memberships").heatmap.figure, [(1, 30.5), (1, 40), (1, 59.5)])
    assert user.selected == rows_of(user, 1)


def test_a_drag_in_the_strip_selects_a_depth_range(user):
    user.open("borehole")
    user.run(4)
    user.drag(user.tab("strip").figure, [(0.5, 1210), (0.5, 1220), (0.5, 1230)])
    depths = user.project.table.frame.depth_m[user.selected]
    assert np.allclose([depths.min(), depths.max()], [1210, 1230], atol=0.8)


def test_the_table_sorts_and_selects(clustered):
    user = clustered
    rows = user.tab("data").rows
    header = rows.horizontalHeader()
    for _ in range(2):
        QTest.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(3) + 20, 8)
        )
        user.settle()
    user.click_cell(rows, 0)
    user.click_cell(rows, 29, keys=SHIFT)
    assert user.selected == SECOND
    QTest.keySequence(rows, "Ctrl+A")
    assert len(user.selected) == 90


def test_search_finds_a_row_by_its_identifier(clustered):
    user = clustered
    user.press("Ctrl+F")
    search = user.window.focusWidget()
    for wanted, rows in (("s42", [42]), ("S0", list(range(10))), ("nobody", [])):
        user.type(search, wanted)
        user.settle()
        assert user.selected == rows


def test_a_cluster_from_the_legend_is_clustered_on_its_own(clustered):
    user = clustered
    user.click_cell(user.legend.tree, 2)
    members = rows_of(user, 2)
    assert user.selected == members
    user.click("Cluster only these")
    assert user.displayed.rows.tolist() == members
    user.tab("compare")
    user.click("Use all rows")
    assert len(user.displayed.rows) == 90


def test_a_dragged_center_restarts_the_fit_from_there(clustered):
    user = clustered
    run = user.displayed.run
    centers = run.prepared.transform.invert(run.model.centers)
    user.drag(user.tab("clusters").scatter.figure, [centers[0], (4, 4), (5, 5)])
    assert np.allclose(user.displayed.run.settings.init, [(5, 5), *centers[1:]], atol=0.1)
    user.run(4)
    assert user.displayed.run.settings.init == "auto"


def test_dragging_the_cut_of_the_dendrogram_changes_c(clustered):
    user = clustered
    user.run(3, method="agglomerative")
    figure, heights = (
        user.tab("clusters").dendrogram.figure,
        user.displayed.run.model.tree.merges[:, 2],
    )
    (cut,) = marks_of(figure.plot, ReferenceLine, OVERLAY)
    user.drag(figure, [(cut.x, 45), (heights[-1], 45), (heights[-2:].mean(), 45)])
    assert user.displayed.run.c == 2


def test_names_and_colors_follow_into_views_and_exports_and_can_be_undone(clustered):
    user = clustered
    user.rename(1, "Wet & cold")
    user.answers.append(QColor("#123456"))
    user.click("Color…")
    assert ("Wet & cold", "#123456") in user.tab("clusters").scatter.figure.key.content
    assert user.tab("profiles").figure.plots[1].title == "Wet & cold (30)"
    frame = pd.read_csv(user.export("Memberships…", "named.csv"))
    assert set(frame.cluster_name[frame.cluster == 2]) == {"Wet & cold"}
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.legend.tree.topLevelItem(1).text(0) == "Cluster 2"
    user.press("Ctrl+Y")
    assert user.session.annotations.names == {1: "Wet & cold"}
    assert not user.session.annotations.colors


def test_roles_log_and_ticks_change_what_is_clustered(user):
    user.open("iris")
    view = user.tab("data").columns
    user.click_cell(view, 0, columns.ROLE)
    user.pick("Ignored")
    user.click_cell(view, 2, columns.LOG)
    user.click_cell(user.panel.features, 1)
    assert user.panel.features.item(0).checkState() == Qt.CheckState.Unchecked
    assert user.project.table.roles["sepal_width"].role == Role.IGNORED
    user.run(3)
    settings = user.displayed.run.settings
    assert (settings.columns, settings.log) == (("petal_length", "petal_width"), ("petal_length",))


def test_far_rows_do_not_squash_the_scatter(user, three_groups, write):
    frame = pd.read_csv(three_groups)
    frame.loc[:2, ["a", "b"]] = [[900, 0], [-700, 500], [40, -800]]
    user.open(write(frame))
    user.run(3, method="noise")
    scatter = user.tab("clusters").scatter
    assert np.abs(scatter.figure.plot.view.viewRange()).max() < 60
    user.click(scatter.far_rows)
    assert scatter.figure.plot.view.viewRange()[0][1] > 900
    user.run(2, method="noise")
    compare = user.tab("compare")
    assert np.abs([plot.view.viewRange() for plot in compare.scatters.plots]).max() < 60
    assert "far rows" in compare.summary.text()


def test_long_numbers_keep_their_axis_labels(user, three_groups, write):
    user.open(write(pd.read_csv(three_groups)[["a", "b"]] * 100))
    user.run(3, scale="none")
    figure = user.tab("clusters").convergence.figure
    labels = [label for (label,) in figure.laid_out().frames[0].y_ticks.labels]
    assert max(map(len, labels)) >= 7 and max(labels, key=len) in user.printed_texts(figure)


def test_the_matrix_of_pairs_has_equal_panels(user):
    user.open("iris")
    user.run(3)
    scatter = user.tab("clusters").scatter
    user.click(scatter.pairs)
    sizes = np.array([plot.view.size().toTuple() for plot in scatter.figure.plots])
    assert len(sizes) == 16 and (np.ptp(sizes, axis=0) < 5).all()


def test_the_four_points_start_as_in_the_textbook(user):
    user.open("four_points")
    user.skip_replay()
    film = user.session.player.film
    first = film.frames[0].model.assign(film.coordinates.prepared.matrix).memberships
    assert first[:, 0] == pytest.approx([81 / 82, 1, 0.98, 0.5])


def test_a_center_is_dragged_along_one_column(user):
    user.open("four_points")
    user.skip_replay()
    low, high = user.displayed.run.model.centers[:, 0]
    user.drag(user.tab("clusters").scatter.figure, [(high, 0), (6, 0.1), (5, 0.2)])
    assert np.allclose(user.displayed.run.settings.init, [[low], [5]], atol=0.1)


@pytest.mark.parametrize("typed", ["2;4;9", "2, 4, 9", "２；４；９；"])
def test_typed_centers_set_the_start_and_the_number_of_clusters(user, typed):
    user.open("four_points")
    user.skip_replay()
    user.click("Advanced")
    start = user.panel.advanced.editors["init"]
    user.type(start, "1,2;3,4")
    assert "Each center needs 1 number" in user.notices
    user.type(start, typed)
    user.run()
    assert user.displayed.run.settings.init == ((2,), (4,), (9,))
    assert start.line.text() == "2;4;9"


def test_a_row_that_is_set_aside_pulls_no_center_in_the_comparison(user, three_groups, write):
    frame = pd.read_csv(three_groups)
    frame.loc[0, "a"] = -1e5
    user.open(write(frame))
    for c in (2, 3):
        user.run(c, method="fcm", m=2)
    run = user.displayed.run
    assert run.prepared.far[0]
    drawn = marks_of(user.tab("compare").scatters.plots[0], Dots, OVERLAY)[::2]
    centers = user.displayed.coordinates.values(run.model.centers, ("column", 0))
    assert [dot.x for dot in drawn] == pytest.approx(centers, abs=0.01)
