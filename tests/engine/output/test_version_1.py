"""Every later version must open this file. Never write it again."""

from pathlib import Path

import pytest

from fcm_engine import export_results, load_project, write_report
from tests.engine.output.examples import read_csv

PATH = Path(__file__).parents[2] / "data" / "version_1.fcmw"
# As they were when the file was saved: method, J, the first row's first membership, and sizes.
RUNS = [
    ("fcm", 17.35939404, 0.9660199213, [11, 12]),
    ("mfcm", 12.99692093, 0.9790679639, [11, 12]),
    ("kmeans", 23.75946347, 1, [11, 12]),
    ("agglomerative", 46.32961111, 1, [22, 1]),
    ("noise", 11.03443145, 0.9277520152, [11, 11]),
    ("pfcm", 15.42083455, 0.9756065376, [11, 12]),
    ("gath-geva", -41.25493714, 1, [11, 12]),
    ("mfcm", 15.39978656, 0.9634771245, [12, 12]),
    ("mfcm", 30.11337061, 0.3881327527, [12, 11]),
    ("fcm", 11.9223991, 0.9700973927, [12, 10]),
    ("fcm", 7.570640441, 0.0177753572, [12, 11]),
    ("fcm", 1.406472819, 0.9978056074, [11, 12]),
    ("fcm", 17.35939404, 0.9660199213, [11, 12]),
    ("fcm", 5.575616289, 0.9588173584, [11, 11, 1]),
    ("kmeans", 23.75946347, 1, [11, 12]),
    ("kmeans", 5.943594367, 1, [11, 11, 1]),
]


def test_every_run_gives_the_memberships_it_had():
    for run, (method, objective, first, sizes) in zip(load_project(PATH).runs, RUNS, strict=True):
        partition = run.partition()
        assert (run.settings.method, partition.sizes.tolist()) == (method, sizes)
        assert (run.objective, partition.shares[0, 0]) == pytest.approx((objective, first))


def test_the_table_sweep_and_annotations_are_whole(tmp_path):
    project = load_project(PATH)
    table, (sweep,) = project.table, project.sweeps
    assert (table.name, table.path, table.features) == ("soil.csv", None, ["钙", "Pb<LOD", "pH"])
    assert (table.reading.decimal, project.settings.seed, project.plan.alpha) == ("comma", 7, 0.5)
    assert [list(series.failures) for series in sweep.series] == [[30], [30]]
    assert sweep.structure.found
    annotations = project.annotations_of(project.shown)
    assert (annotations.name(0), annotations.color(1)) == ("酸性", "#123456")
    assert (annotations.core_threshold, annotations.stability.jaccard.shape) == (0.7, (4, 3))

    write_report(project, tmp_path / "report.html")
    row = read_csv(export_results(project, tmp_path)[0])[3]
    assert (row["id"], row["钙"], row["Pb<LOD"], row["cluster"]) == ("0003", "2.87", "n/a", "")
