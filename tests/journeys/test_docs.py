"""The manual's `bash` and `python` blocks run, in the order of their page.

Blocks marked `console` install or open things, or need a table that cannot ship.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fcm_gui.manual.pages import anchors

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def broken_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    places = [(page.parent / name if name else page, anchor) for name, anchor in links]
    return [
        (target.name, anchor)
        for target, anchor in places
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


# A translated page has the commands of its original, as the tests of the help check.
ORIGINALS = [page for page in PAGES if page.parent.name != "zh_CN"]
EXAMPLES = [(page, kind) for page in ORIGINALS for kind in ("bash", "python") if blocks(page, kind)]


@pytest.mark.parametrize(("page", "language"), EXAMPLES, ids=lambda part: Path(part).name)
def test_examples_run(page, language, tmp_path):
    shell = shutil.which("bash")
    if language == "bash" and not shell:
        pytest.skip("there is no bash here")
    # The default, copy2, calls a function that Wine lacks.
    samples = "resources/samples"
    shutil.copytree(ROOT / samples, tmp_path / samples, copy_function=shutil.copy)
    program = [shell, "-euo", "pipefail"] if language == "bash" else [sys.executable]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        [*program, "-c", "\n".join(blocks(page, language))],
        cwd=tmp_path,
        # A console prints any character. On Windows, a pipe would take only its code page.
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_headings_and_pictures_exist(page):
    assert broken_links(page) == []
