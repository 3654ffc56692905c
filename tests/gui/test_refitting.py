"""What stays when the table is read again or the clusters are fitted again."""

import pandas as pd
import pytest

from fcm_engine import Project, Settings, cluster, read_table, save_project
from fcm_gui.control import preparation_preview


def name_of_row(user, row):
    return user.session.annotations.names.get(user.displayed.partition.labels[row])


def test_names_follow_a_refit_and_a_reused_run(clustered):
    user = clustered
    user.run(m=1.5)
    user.rename(int(user.displayed.partition.labels[40]), "east")
    for m in (1.7, "auto"):
        user.run(m=m)
        assert (name_of_row(user, 40), name_of_row(user, 0)) == ("east", None)
    assert len(user.project.runs) == 3


def test_leaving_out_a_last_row_keeps_runs_and_names(user, three_groups):
    frame = pd.read_csv(three_groups)
    frame.loc[90] = ["S90", 5.0, 5.0]
    frame.to_csv(three_groups, index=False)
    user.open(three_groups)
    user.run(3)
    user.rename(int(user.displayed.partition.labels[40]), "east")
    user.session.select_cluster(0)
    user.window.documents.read_again({"footer_rows": 1})
    user.settle()
    assert (len(user.project.runs), user.displayed, user.selected) == (1, None, [])
    user.run()
    assert (len(user.displayed.rows), name_of_row(user, 40)) == (90, "east")
    for keys in user.offered_tabs():
        user.tab(*keys)
        for run, rows in zip(user.project.runs, (91, 90), strict=True):
            user.session.show_run(run)
            user.settle()
            assert len(user.project.table.frame) == len(user.displayed.rows) == rows
            assert "Out of date" not in user.notices


def test_a_run_takes_over_the_previews_preparation(user, three_groups, monkeypatch):
    made, prepare = [], preparation_preview.prepare
    monkeypatch.setattr(
        preparation_preview, "prepare", lambda *given: made.append(prepare(*given)) or made[-1]
    )
    user.open(three_groups)
    user.run(3, method="fcm")
    assert made == [user.displayed.run.prepared]
    user.run(scale="none")
    assert made[1:] == [user.displayed.run.prepared]
    table = user.project.table
    assert made[1].matrix.tolist() == table.frame[table.features].to_numpy().tolist()


def test_a_typed_m_is_not_reported_as_automatic(user, three_groups):
    user.open(three_groups)
    user.run(method="fcm")
    user.run(3, m=2.0)
    assert user.displayed.run.resolved["m_rule"] == "given"


@pytest.mark.parametrize("method", ["noise", "mfcm"])
def test_a_project_built_in_python_is_up_to_date(user, three_groups, tmp_path, method):
    table = read_table(three_groups)
    run = cluster(table, Settings(method=method, c=3, scale="robust"))
    save_project(Project(table).with_run(run), tmp_path / "made.fcmw")
    user.open(tmp_path / "made.fcmw")
    assert user.displayed.run.settings.method == method and "Out of date" not in user.notices
