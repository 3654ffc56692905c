import numpy as np
import pandas as pd
import pytest

from fcm_engine.methods.catalogue import METHODS
from fcm_gui.plots.sheet import OVERLAY


def look_everywhere(user, colorings=False):
    for keys in user.offered_tabs():
        page = user.tab(*keys)
        chooser = getattr(getattr(page, "scatter", page), "coloring", None)
        for k in range(chooser.count() if chooser and colorings else 0):
            user.choose(chooser, chooser.itemText(k))
        user.window.grab()
        assert not user.stale_views()
        for figure in user.window.visible_figures():
            for plot in figure.plots:
                assert plot.marks() or plot.marks(OVERLAY), (keys, figure.accessibleName())
                assert np.isfinite(plot.view.viewRange()).all()
    assert user.window.size().toTuple() == (1366, 768)
    assert not user.session.alerts.current


def table_of(rows, columns):
    values = np.random.default_rng(0).normal(size=(rows, columns))
    values[: rows // 2] += 4
    return pd.DataFrame(values, columns=[f"v{k}" for k in range(columns)])


def with_every_role(frame):
    order = np.arange(len(frame))
    places = {"easting": order % 10 * 5.0, "northing": order // 10 * 5.0, "depth": order / 4}
    return frame.assign(**places, species=np.where(order < len(frame) // 2, "oak", "elm"))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_in_every_tab(user, write, method):
    user.open(write(with_every_role(table_of(60, 2))))
    user.choose(user.panel.method.widget, str(METHODS[method].title))
    user.type(user.panel.range, "2..3")
    user.run()
    user.click_cell(user.legend.tree, 0)
    assert user.displayed.run.settings.method == method and len(user.offered_tabs()) == 11
    look_everywhere(user, colorings=True)


@pytest.mark.parametrize(
    ("rows", "columns", "c"), [(6, 1, 2), (40, 500, 2), (30, 3, 1), (200, 3, 50), (2, 2, 2)]
)
def test_every_tab_at_the_extremes(user, write, rows, columns, c):
    user.open(write(table_of(rows, columns)))
    user.run(c, method="kmeans")
    user.run(c, method="fcm", init="k-means++")
    assert len(user.displayed.sizes) == c
    look_everywhere(user)


@pytest.mark.parametrize(
    "settings", [{"missing": "partial"}, {"missing": "drop", "components": 2}, {"scale": "row"}]
)
def test_every_tab_with_gaps(user, write, settings):
    frame = with_every_role(table_of(60, 4))
    user.open(write(frame.mask(np.random.default_rng(1).random(frame.shape) < 0.1)))
    user.run(3)
    user.run(2, **settings)
    assert user.displayed.run.c == 2
    look_everywhere(user)


def test_a_sweep_of_one_c_offers_a_range(user):
    user.open("elongated")
    user.click("Stop comparing")
    user.click(user.tab("validity", "count").try_range)
    assert user.project.sweep_of(user.displayed.run).plan.cs == tuple(range(2, 11))


def test_every_tab_before_a_run_and_in_chinese(user):
    user.open("field")
    look_everywhere(user)
    user.run(3)
    user.menu("简体中文")
    assert user.panel.run_button.text() == "运行"
    look_everywhere(user)
