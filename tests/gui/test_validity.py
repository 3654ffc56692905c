import numpy as np

from fcm_gui.plots.marks import Area
from tests.driver import marks_of


def swept(user):
    user.open("iris")
    user.run()
    return user.tab("validity", "count"), user.project.sweeps[-1]


def test_each_offer_is_one_click_away(user):
    page, sweep = swept(user)
    assert len(sweep.alternatives) > 1
    for run in reversed(sweep.alternatives):
        (offer,) = (one for one in page.offers if str(sweep.describe(run)) in one.text())
        user.click(offer)
        assert user.displayed.run is run
        assert [one for one in page.offers if one.isVisible() and one.isChecked()] == [offer]


def test_the_bars_of_the_flow_diagram_are_the_clusters_and_a_click_shows_them(user):
    page, sweep = swept(user)
    user.click_at(page.splits, sweep.cs.index(5), 0.5)
    assert user.displayed.run.c == 5
    bars = [area for area in marks_of(page.splits.plot, Area) if area.opacity == 1]
    heights = np.array([np.ptp(bar.y) for bar in bars if round(np.mean(bar.x)) == 3])
    assert np.allclose(150 * heights / heights.sum(), np.bincount(user.displayed.partition.labels))


def test_the_user_chooses_which_indices_decide_without_a_refit(user):
    page, sweep = swept(user)
    assert len(page.plots.plots) == len(sweep.verdict.voters)
    for action in page.deciding.editors["deciding"].widget.menu().actions():
        if action.text().startswith(("Fuzziness performance", "Normalized classification")):
            action.trigger()
            user.settle()
    changed = user.project.sweeps[-1]
    assert changed.runs == sweep.runs and changed.verdict.voters == ("fpi", "nce")
    assert changed.recommended in (sweep.scores["fpi"].idxmin(), sweep.scores["nce"].idxmin())
    assert [plot.title[-5:] for plot in page.plots.plots] == ["(FPI)", "(NCE)"]


def test_the_indices_of_one_run_are_read_without_scrolling_sideways(user):
    user.open("iris")
    user.run(3, method="fcm")
    scores = user.tab("validity", "count").scores
    assert scores.isVisible() and scores.horizontalScrollBar().maximum() == 0
    assert float(scores.texts()[0][1]) == round(user.displayed.run.scores["pc"], 4)
