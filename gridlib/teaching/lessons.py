"""Read and run the course's notebooks."""

import os
import re
from pathlib import Path

import nbformat
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from tqdm import tqdm

from gridlib.course import journal
from gridlib.language import _
from gridlib.language.choice import VARIABLE

CELL_SECONDS = 300


class LessonError(ValueError):
    """A notebook cannot be read, or one of its cells fails."""


def read_notebook(path: Path) -> NotebookNode:
    """The notebook in a file."""
    try:
        notebook: NotebookNode = nbformat.reads(path.read_bytes().decode("utf-8-sig"), as_version=4)
        for cell in notebook.cells:
            cell.setdefault("source", "")
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise LessonError(_("{path} is not a notebook: {cause}").format(path=path, cause=error)) from None
    return notebook


def run_notebook(notebook: NotebookNode, path: Path, *, for_site: bool = False) -> None:
    """Run every cell in a fresh kernel of this Python, in the folder of `path`, and fill in the outputs.

    A terminal shows progress. With `for_site` the widgets' state is stored in the notebook's metadata, and a
    cell tagged `saved-output` is not run, because it needs a package that the course does not install.
    """
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_SECONDS,
        startup_timeout=CELL_SECONDS,
        # Left to itself, nbclient drops an output that comes 4 seconds late, as it may on a busy machine.
        iopub_timeout=CELL_SECONDS,
        raise_on_iopub_timeout=True,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=for_site,
        resources={"metadata": {"path": str(path.parent)}},
    )
    if for_site:
        client.skip_cells_with_tag = "saved-output"
    kernel = client.create_kernel_manager()
    # With no folders to search, "python3" can only mean this Python, which has gridlib.
    kernel.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    if zmq.has("curve"):
        kernel.transport_encryption = "auto"
    with tqdm(desc=path.name, total=len(notebook.cells), unit=_("cell"), leave=False, disable=None) as bar:
        started: list[int] = []

        def begin(cell: NotebookNode, cell_index: int) -> None:
            started.append(cell_index)
            bar.update()

        client.on_cell_start = begin
        settings = {journal.SWITCH: "off"}  # No learner does this work.
        if "gridlib" in notebook.metadata and not for_site:
            settings[VARIABLE] = "en"  # What a lesson has saved must not depend on its author's language.
        try:
            client.execute(env=os.environ | settings)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            cause = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
            message = _("{path}, cell {number}: {cause}")
            raise LessonError(message.format(path=path, number=len(started), cause=cause)) from None
