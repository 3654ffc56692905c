import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from fcm_engine.core.wording import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # Off the screen, Qt would find no fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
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


@pytest.fixture
def launch(qapp, tmp_path, monkeypatch):
    """Opens windows whose preferences and recovery copies stay in the test's folder.

    pytest-qt fails the test on any exception in a slot or a paint.
    """
    from tests.driver import Driver, keep_files_in

    keep_files_in(tmp_path / "home", monkeypatch.setattr)
    monkeypatch.chdir(tmp_path)
    drivers = []

    def launch():
        drivers.append(Driver.launch())
        return drivers[-1]

    gc.collect(0)
    gc.disable()  # As in the program: a widget freed on a worker would crash Qt.
    yield launch
    faults = [fault for driver in drivers for fault in driver.dispose()]
    drivers.clear()
    gc.collect(0)
    gc.enable()
    assert not faults


@pytest.fixture
def user(launch):
    return launch()
