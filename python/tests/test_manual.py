import re
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).parents[2]


def test_the_examples_of_the_manual_run():
    for page in ("README.md", "docs/python.md"):
        examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
        assert examples
        exec("\n".join(examples), {"__name__": "manual"})  # noqa: S102


def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(ROOT / "python/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 2
