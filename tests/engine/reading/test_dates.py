import numpy as np
import pandas as pd
import pytest

from fcm_engine import Settings, table_from_frame
from fcm_engine.prepare.preparation import prepare
from fcm_engine.reading.dates import seconds_of


@pytest.mark.parametrize(
    "cells",
    [
        ["2020-02-01", "2020-01-13", None],
        ["2020/2/1", "2020/1/13", None],
        ["01/02/2020", "13/01/2020", None],
        ["2/1/2020 8:00", "1/13/2020 8:00", None],
        ["01.02.2020 08:00:00", "13.01.2020 08:00:00", None],
    ],
)
def test_dates_that_have_one_reading(cells):
    np.testing.assert_array_equal(seconds_of(pd.Series(cells)), [19 * 86_400, 0, np.nan])


@pytest.mark.parametrize(
    "cells",
    [["01/02/2020", "01/03/2020"], ["13/01/2020", "01/13/2020"], ["2020-01-01", "spring"], [None]],
)
def test_other_texts_are_not_guessed_at(cells):
    assert seconds_of(pd.Series(cells, dtype="str")) is None


def test_smoothing_follows_the_dates_and_not_the_file():
    rng = np.random.default_rng(0)
    days = rng.permutation(200)
    dates = (pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")).strftime("%d/%m/%Y")
    values = rng.normal(days > 100, 0.3)

    def smoothed(time):
        table = table_from_frame(pd.DataFrame({"time": time, "value": values}))
        return prepare(table.with_roles({"time": "depth"}), Settings(smooth=2)).matrix

    assert smoothed(dates) == pytest.approx(smoothed(86_400.0 * days))
