import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.optimize import isotonic_regression

from fcm_engine import KeepMean, apply_steps, read_table
from fcm_engine.prepare.transform import Transform
from fcm_gui.dialogs.name_list import NameListDialog
from fcm_gui.pages.profile_axis import ProfileAxis
from fcm_gui.plots import colormaps
from fcm_gui.plots.labels import PointLabels, place_labels
from fcm_gui.plots.marks import Picture
from fcm_gui.plots.sheet import OVERLAY
from fcm_gui.plots.ticks import spread
from fcm_gui.state.row_names import find_listed
from tests.driver import RIGHT, marks_of
from tests.gui.test_saved_figures import COLUMN, assert_legible

TOWNS = [f"Town {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
GENES = [f"GEN{k:04}" for k in range(7, 600, 30)]


@pytest.fixture
def towns(user, write):
    values = np.random.default_rng(0).normal(size=(24, 3)) + np.repeat([0, 3, 6], 8)[:, None]
    user.open(write(pd.DataFrame(values, columns=[*"abc"]).assign(name=TOWNS)))
    user.run(3, method="fcm")
    return user


def beside(figure, frame=0):
    return [label for (label,) in figure.laid_out().frames[frame].row_ticks.labels]


def heatmap_of(user):
    page = user.tab("profiles")
    user.choose(page.view, "Heatmap")
    return page.heatmap.figure


def test_a_small_table_names_all_rows_and_prints_its_numbers(towns):
    user, partition = towns, towns.displayed.partition
    scatter, heatmap = user.tab("clusters").scatter.figure, user.tab("memberships").heatmap.figure
    assert set(TOWNS) <= set(assert_legible(user.printed(scatter, **COLUMN)))
    order = np.lexsort((-partition.largest, partition.labels))
    assert beside(heatmap) == [TOWNS[k] for k in order]
    numbers = [t for t in assert_legible(user.printed(heatmap, **COLUMN)) if t[1:2] == "."]
    assert numbers == [f"{share:.2f}" for share in partition.memberships[order].ravel()]
    assert not set(TOWNS) & set(user.printed_texts(scatter, row_names=False))


def test_the_tree_names_its_leaves_in_scipys_order(towns):
    user = towns
    user.run(3, method="agglomerative")
    figure = user.tab("clusters").dendrogram.figure
    order = hierarchy.leaves_list(user.displayed.run.model.tree.merges)
    assert beside(figure) == [TOWNS[k] for k in order]
    assert set(TOWNS) <= set(assert_legible(user.printed(figure, **COLUMN)))
    user.click_at(figure, 0.1, 4.5)
    assert user.selected == [order[4]]


def test_a_pasted_list_selects_its_rows_and_names_them_everywhere(user, qapp):
    user.open("profiles")
    user.run(5)
    scatter = user.tab("clusters").scatter.figure
    assert not [text for text in user.printed_texts(scatter) if text.startswith("GEN")]
    qapp.clipboard().setText("\r\n".join([*map(str.lower, GENES), "SOX10", ""]))
    user.menu("Select rows by name…")
    dialog = user.dialog(NameListDialog)
    user.click("Paste", dialog)
    assert dialog.outcome.toPlainText() == "Found 20 of 21 names. Not in the table: SOX10."
    user.click("OK", dialog)
    assert user.selected == list(range(6, 600, 30))
    figures = [scatter, user.tab("memberships").heatmap.figure, user.tab("profiles").figure]
    figures.append(heatmap_of(user))
    assert sorted(beside(figures[-1])) == GENES
    for figure in figures:
        texts = assert_legible(user.printed(figure, **COLUMN))
        assert sorted(text for text in texts if text.startswith("GEN")) == GENES


def test_a_selected_cluster_is_not_buried_under_its_names(user):
    user.open("profiles")
    user.run(5)
    user.click_cell(user.legend.tree, 0)
    texts = user.printed_texts(user.tab("clusters").scatter.figure)
    assert len(user.selected) > 100 and not [text for text in texts if text.startswith("GEN")]


def test_many_names_wait_for_the_end_of_a_pan(user):
    user.open("profiles")
    user.run(5)
    user.session.select(np.arange(len(user.project.table.frame)) < 45)
    figure, named = user.tab("clusters").scatter.figure, []
    figure.plot.moved.connect(lambda: named.append(bool(marks_of(figure.plot, PointLabels))))
    user.drag(figure, [(0.05 * k, 0) for k in range(8)], button=RIGHT)
    assert False in named
    assert len(marks_of(figure.plot, PointLabels)[0].names) > 40


def test_zooming_in_names_every_row(user):
    user.open("profiles")
    user.run(5)
    figure = heatmap_of(user)
    assert beside(figure) == []
    figure.plot.view.setYRange(100, 120, padding=0)
    user.settle()
    assert len(beside(figure)) == 20


def test_only_the_lines_of_selected_rows_stay_bright(towns):
    user, partition = towns, towns.displayed.partition
    user.session.select(np.arange(24) % 5 == 0)
    figure = user.tab("memberships").heatmap.figure
    order = np.lexsort((-partition.largest, partition.labels))
    is_bright = marks_of(figure.plot, Picture)[0].rgba[:, 0, 3] == 255
    assert is_bright.tolist() == figure.plot.row_names.chosen.tolist() == (order % 5 == 0).tolist()


def test_the_find_box_takes_a_list(towns):
    towns.type(towns.window.workspace.inspector.search, "town b；Town D, Atlantis")
    towns.settle()
    assert towns.selected == [1, 3]
    assert "Not in the table: Atlantis" in towns.window.statusBar().currentMessage()


def test_a_list_tells_rows_that_a_step_left_out_from_unknown_names(write):
    columns = {"id": ["g1", "g2", "g3"], "symbol": ["上  海", "Pax7", "Sox9"], "v": [5.5, 0.1, 7.5]}
    source = read_table(write(columns), roles={"id": "identifier", "v": "feature"})
    table = apply_steps(source, [KeepMean(1)])
    for text in ("上海\tpax7\nSOX9\nSox", "上海 pax7 SOX9 Sox"):
        found = find_listed(table, text)
        assert found.rows.tolist() == [True, True] and found.column == "symbol"
        assert (found.left_out, found.absent) == (["pax7"], ["Sox"])
    assert not find_listed(table, "").rows.any()


def test_the_heatmap_holds_the_rows_in_blocks_by_falling_membership(towns):
    user, partition = towns, towns.displayed.partition
    figure = heatmap_of(user)
    order = np.lexsort((-partition.largest, partition.labels))
    values = user.project.table.frame[[*"abc"]].to_numpy()
    scores = ((values - values.mean(axis=0)) / values.std(axis=0))[order]
    limit = float(figure.key.content.high[2:])
    expected = colormaps.colored(scores / limit / 2 + 0.5, colormaps.diverging())
    (picture,) = marks_of(figure.plot, Picture)
    assert np.abs(picture.rgba.astype(int) - expected).max() < 16
    assert beside(figure) == [TOWNS[k] for k in order]
    user.drag(figure, [(1, 0.5), (1, 2), (1, 3.5)])
    assert user.selected == sorted(order[:4])


@pytest.mark.parametrize(
    ("names", "by_row", "ordered", "positions"),
    [
        ("0h 1h 2h 6h", False, "0h 1h 2h 6h", [0, 0.5, 1, 3]),
        ("2h 30min 0h", False, "0h 30min 2h", [0, 0.5, 2]),
        ("1990 2000 2020", False, "1990 2000 2020", [0, 2 / 3, 2]),
        ("A_1 B_1 A_2 B_2 A_5 B_5", True, "A_1 A_2 A_5 B_1 B_2 B_5", [0, 0.5, 2, 3.5, 4, 5.5]),
        ("Q7 Q1 Q2", False, "Q7 Q1 Q2", [0, 1, 2]),
        ("PM2.5 PM10 SO2", True, "PM2.5 PM10 SO2", [0, 1, 2]),
        ("1h 1h_b 4h 9h", True, "1h 1h_b 4h 9h", [0, 1, 2, 3]),
    ],
)
def test_times_are_spaced_by_their_values(names, by_row, ordered, positions):
    axis = ProfileAxis.of(replace(Transform.identity(names.split()), by_row=by_row))
    assert axis.names == ordered.split() and axis.positions == pytest.approx(positions)
    assert axis.breaks.tolist() == ([3] if "A_1" in names else [])


def test_crowded_times_all_keep_their_labels(user, write):
    times = ["0min", "5min", "15min", "30min", "1h", "2h", "24h", "96h"]
    user.open(write(pd.DataFrame(np.random.default_rng(0).normal(size=(60, 8)), columns=times)))
    user.run(2)
    figure = user.tab("profiles").figure
    assert set(times) <= set(assert_legible(user.printed(figure, **COLUMN)))
    marks = np.array(figure.laid_out().frames[-1].x_ticks.marks)
    assert (marks[6] - marks[0]) / (marks[7] - marks[0]) == pytest.approx(24 / 96)


@given(st.lists(st.floats(0, 300), min_size=1, max_size=25))
def test_names_beside_a_plot_move_as_little_as_they_can(wanted):
    wanted, steps = np.sort(wanted), 12 * np.arange(len(wanted))
    nearest = isotonic_regression(wanted - steps).x + steps
    assert spread(wanted, np.full(len(wanted), 12), -1e9, 1e9) == pytest.approx(nearest, abs=1e-6)
    bounded = spread(wanted, np.full(len(wanted), 12), 0, 300)
    assert bounded[0] > 5.99 and bounded[-1] < 294.01 and (np.diff(bounded) > 11.99).all()


@given(st.integers(0, 1000), st.integers(1, 60), st.sampled_from([2, 20, 80]))
def test_labels_cover_neither_each_other_nor_a_point(seed, count, scatter):
    random, room = np.random.default_rng(seed), np.array([400, 300])
    points = random.normal(room / 2, scatter, (count, 2)).clip(0, room)
    sizes = np.column_stack([random.uniform(15, 70, count), np.full(count, 12)])
    centers = place_labels(points, sizes, room, np.zeros((0, 4)), 3)
    placed = np.flatnonzero(~np.isnan(centers[:, 0]))
    assert len(placed) >= min(count, 10)
    for k in placed:
        assert (centers[k] >= sizes[k] / 2).all() and (centers[k] <= room - sizes[k] / 2).all()
        assert (np.abs(points - centers[k]) >= sizes[k] / 2).any(axis=1).all()
    for i, k in itertools.combinations(placed, 2):
        assert (np.abs(centers[i] - centers[k]) >= (sizes[i] + sizes[k]) / 2 - 1e-9).any()


def test_a_far_row_shifts_no_name_in_the_tree_and_no_color_in_the_heatmap(user, write):
    values = np.random.default_rng(0).normal(size=(36, 3)) + np.repeat([0, 6], 18)[:, None]
    values[3, 1] = 6000
    user.open(write(pd.DataFrame(values, columns=[*"abc"]).assign(id=[f"S{k}" for k in range(36)])))
    user.run(2, method="agglomerative")
    assert user.displayed.run.prepared.far[3]
    near = [f"S{k}" for k in range(36) if k != 3]
    order = hierarchy.leaves_list(user.displayed.run.model.tree.merges)
    assert beside(user.tab("clusters").dendrogram.figure) == [near[k] for k in order]
    assert float(heatmap_of(user).key.content.high[2:]) < 3


def test_rows_go_by_the_column_that_the_list_came_from(user, write):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(500, 3)), columns=[*"abc"])
    user.open(
        write(
            frame.assign(id=[f"E{k}" for k in range(500)], symbol=[f"Sox{k}" for k in range(500)])
        )
    )
    user.run(2, method="fcm")
    user.type(user.window.workspace.inspector.search, "sox9, sox10")
    user.settle()
    assert sorted(beside(user.tab("memberships").heatmap.figure)) == ["Sox10", "Sox9"]


@pytest.mark.parametrize(
    ("rows", "columns", "c"), [(6, 1, 2), (20, 500, 2), (200, 3, 50), (2, 2, 2)]
)
def test_the_heatmap_has_every_row_and_block_at_the_extremes(user, write, rows, columns, c):
    values = np.random.default_rng(0).normal(size=(rows, columns))
    user.open(write(pd.DataFrame(values).add_prefix("v")))
    user.run(c, method="kmeans")
    figure = heatmap_of(user)
    (picture,), (profiles,) = marks_of(figure.plot, Picture), figure.plot.marks(OVERLAY)
    assert picture.rgba.shape == (rows, columns, 4)
    assert [block.last - block.first for block in profiles.blocks] == [
        *user.displayed.sizes.values()
    ]
    assert not user.printed(figure, palette="black", **COLUMN).image(96).isNull()
