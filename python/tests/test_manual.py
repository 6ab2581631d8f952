import doctest
import re
from pathlib import Path

import nbclient
import nbformat
import pytest

import anyply

ROOT = Path(__file__).parents[2]
EXAMPLES = {
    page.name: examples
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    if (examples := re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
}


@pytest.mark.parametrize("page", sorted({"README.md", "python.md", *EXAMPLES}))
def test_the_examples_of_the_manual_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(EXAMPLES[page]), {"__name__": "manual"})  # noqa: S102


def test_the_example_in_the_help_runs():
    results = doctest.testmod(anyply)
    assert results.attempted and not results.failed


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "python/adversarial-search.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert sum("<img" in it.get("text/html", "") or "image/svg+xml" in it for it in shown) == 7
