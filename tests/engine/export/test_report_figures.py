import numpy as np
import pytest
from matplotlib.figure import Figure

from fcm_engine import Annotations, Settings, cluster, sweep_table
from fcm_engine.export.placed_rows import PlacedRows
from fcm_engine.export.report_figures import draw_clusters, draw_indices, draw_memberships
from fcm_engine.export.text_tables import distinct_numbers
from fcm_engine.methods.partition import Partition
from fcm_engine.samples import SAMPLES


def test_the_heatmap_gives_each_cluster_its_share_of_the_width():
    partition, figure = Partition.of(np.eye(2)[[0] * 343 + [1] * 271], 2), Figure()
    draw_memberships(figure, partition, np.arange(614))
    first_cluster = figure.axes[0].images[0].get_array()[0]
    assert first_cluster.mean() == pytest.approx(343 / 614, abs=0.005)


def test_duplicate_clusters_do_not_set_the_scale_of_an_index():
    settings, figure = Settings(method="fcm", m=2), Figure()
    verdict = sweep_table(SAMPLES["customers"].load(), settings).verdict
    draw_indices(figure, verdict, 5)
    assert verdict.scores["xb"].max() > 1000
    assert figure.axes[list(verdict.scores).index("xb")].get_ylim()[1] < 10


def test_the_axes_of_clustered_components_give_shares_of_the_whole_variance():
    table, figure = SAMPLES["wine"].load(), Figure()
    run = cluster(table, Settings(components=3))
    placed = PlacedRows(table, run.prepared, run.partition(), run, Annotations())
    draw_clusters(figure, placed, np.arange(len(table.frame)))
    variances = np.linalg.eigvalsh(table.frame[table.features].corr())
    assert figure.axes[0].get_xlabel() == f"PC1 ({variances[-1] / variances.sum():.0%})"


def test_close_centers_keep_the_digits_that_tell_them_apart():
    assert distinct_numbers(np.array([39.90421, 39.90688])) == ["39.90421", "39.90688"]
    assert distinct_numbers(np.array([1.23456, 7.0])) == ["1.235", "7"]
