"""Every notebook runs from top to bottom, and is committed with its output."""

from pathlib import Path

import pytest

from support.notebooks import NotebookClient, nbformat

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def outputs(notebook):
    return [output for cell in code_cells(notebook) for output in cell.outputs]


def errors(notebook):
    return [output.evalue for output in outputs(notebook) if output.output_type == "error"]


def test_it_is_committed_as_one_clean_run(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1))
    assert outputs(notebook)
    assert errors(notebook) == []
    # A warning or a traceback would show the paths of whoever ran it.
    assert "site-packages" not in str(outputs(notebook))


def test_it_runs_in_an_empty_folder_and_leaves_it_empty(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, kernel_name="python3", timeout=600, resources=resources).execute()
    assert outputs(notebook)
    assert errors(notebook) == []
    assert list(tmp_path.iterdir()) == []
