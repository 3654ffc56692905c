import docx
import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from fcm_gui.pages.coloring import color_rows, colorings
from fcm_gui.plots.marks import Dots
from tests.driver import marks_of


@pytest.fixture
def shoppers(user, write):
    """Two groups in spend and visits. Town, reply and note are not clustered."""
    rng, group = np.random.default_rng(0), np.repeat([0, 1], 40)
    frame = {
        "id": [f"=C{k:02}" for k in range(80)],
        "spend": 100 + 60 * group + rng.normal(0, 12, 80),
        "visits": 5 + 4 * group + rng.normal(0, 1.5, 80),
        "town": np.where(rng.random(80) < 0.15 + 0.7 * group, "Leeds", "York"),
        "reply": np.where(np.arange(80) == 3, np.nan, rng.random(80) < 0.1 + 0.4 * group),
        "note": [f"called on day {k}" for k in range(80)],
    }
    user.open(write(frame))
    user.run(2, method="fcm", columns=("spend", "visits"), automatic=())
    return user


def test_members_means_and_fuzzy_centers_are_told_apart(shoppers):
    page, displayed = shoppers.tab("centers"), shoppers.displayed
    frame, labels = displayed.table.frame, displayed.partition.labels
    means = frame["spend"].groupby(labels).mean()
    lines = {line[0]: line[1:] for line in page.table.texts()}
    assert list(lines) == ["spend", "visits", "town: York", "reply"]
    assert lines["spend"][:2] == [f"{mean:.0f}" for mean in means]
    assert (lines["spend"][-1], lines["town: York"][-1]) == ("clustered", "< 0.001")
    assert lines["reply"][2] == f"{frame['reply'].mean():.1%}"
    assert "no p-value" in page.note.text() and not page.note.is_cut
    assert not page.table.horizontalScrollBar().isVisible()
    assert [dot.x for dot in marks_of(page.figure.plot, Dots)[:2]] == pytest.approx([*means])
    shoppers.click_cell(page.table, 2)
    assert {"town", "Leeds", "York"} <= set(shoppers.printed_texts(page.figure))

    shoppers.choose(page.statistic, "Fuzzy centers")
    centers = displayed.run.prepared.transform.invert(displayed.run.model.centers)
    assert page.table.texts()[1] == ["visits", *(f"{center:.2f}" for center in centers[:, 1])]
    assert "not the members' means" in page.note.text()


def test_a_cluster_shows_its_rule_and_members_and_takes_its_name(shoppers):
    page = shoppers.tab("centers")
    shoppers.click_cell(page.clusters, 1)
    card, partition = page.card, shoppers.displayed.partition
    assert card.rule.text().startswith("spend > 1") and "accuracy" in card.verdict.text()
    best = int(partition.memberships[:, 1].argmax())
    assert f"=C{best:02}" in card.typical.text()
    card.typical.linkActivated.emit(str(best))
    assert shoppers.selected == [best]
    shoppers.click("Use this name")
    assert shoppers.session.annotations.names == {1: "High spend / High visits"}
    shoppers.rename(1, "Regulars")
    shoppers.click("Name all")
    assert shoppers.session.annotations.names == {0: "Low spend / Low visits", 1: "Regulars"}


def test_any_column_colors_the_rows(shoppers):
    scatter, displayed = shoppers.tab("clusters").scatter, shoppers.displayed
    frame, annotations = displayed.table.frame, shoppers.session.annotations
    shoppers.choose(scatter.coloring, "town")
    assert {"Leeds", "York"} <= set(shoppers.printed_texts(scatter.figure))
    colors = {
        name: color_rows(coloring, displayed.partition, annotations, displayed).rgba
        for coloring, name in colorings(displayed, annotations)
    }
    assert set(frame) < set(colors)
    for name in ("town", "reply"):
        shades = pd.factorize(colors[name].view(np.uint32).ravel())[0]
        assert list(shades) == list(pd.factorize(frame[name], use_na_sentinel=False)[0])
    assert (np.diff(colors["spend"][frame["spend"].argsort(), 1].astype(int)) >= 0).all()


def test_every_table_on_screen_copies_as_text_and_html(shoppers):
    clipboard, copied = QApplication.clipboard(), {}
    for keys in shoppers.offered_tabs():
        shoppers.tab(*keys)
        for view in shoppers.window.visible_tables():
            if view.accessibleName() not in copied:
                shoppers.window.exports.copy_table(view)
                shoppers.settle()
                copied[view.accessibleName()] = text = clipboard.text()
                lines = view.model().rowCount() + 1
                assert clipboard.mimeData().html().count("<tr>") == lines == text.count("\n")
    assert "'=C00\t" in copied["Rows"] and "Cluster 2\t" in copied["Clusters"]
    table = shoppers.tab("centers").table
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9), QPoint(9, 9))
    QApplication.sendEvent(table.viewport(), event)
    shoppers.pick("Copy table")
    assert [line.split("\t") for line in clipboard.text().splitlines()[1:]] == table.texts()
    clipboard.clear()


def test_lists_and_the_word_report_are_one_action_each(shoppers, tmp_path):
    (folder := tmp_path / "lists").mkdir()
    shoppers.export("A list of members for each cluster…", folder)
    listed = [len(path.read_text("utf-8").split()) for path in sorted(folder.iterdir())]
    assert listed == shoppers.displayed.partition.sizes.tolist()
    word = docx.Document(shoppers.export("Report for Word…", tmp_path / "report.docx"))
    assert word.paragraphs[0].text == "Clusters of table.csv"


def test_a_header_without_room_keeps_its_clusters_number(shoppers):
    shoppers.rename(0, "Careful shoppers")
    table = shoppers.tab("centers").table

    def headers(width):
        for column in (1, 2):
            table.setColumnWidth(column, width)
        return [table.model().headerData(k, Qt.Horizontal, Qt.DisplayRole) for k in (1, 2)]

    assert headers(150) == ["Careful shoppers", "Cluster 2"]
    assert headers(40) == ["Careful shoppers", "2"]
