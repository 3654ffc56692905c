import os
from pathlib import Path

import pytest
from hypothesis import settings

from fcm_engine.wording import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture
def shared():
    """Finds a table that may not ship with the project; the test skips without it."""

    def find(relative):
        path = Path(__file__).parents[2] / "shared" / relative
        if not path.exists():
            pytest.skip(f"{relative} is not here")
        return path

    return find


@pytest.fixture(autouse=True)
def english():
    yield
    set_language("en")
