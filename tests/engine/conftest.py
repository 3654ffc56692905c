import warnings

import numpy as np
import pytest

from fcm_engine.samples import SAMPLES
from tests import generated


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def blobs(rng):
    """150 rows in three clear clusters and three columns, and their labels."""
    return generated.blobs(rng, 3, 3)


@pytest.fixture(scope="session")
def iris():
    return SAMPLES["iris"].load()


@pytest.fixture(autouse=True)
def no_numeric_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        yield
