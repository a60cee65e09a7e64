"""Making a notebook from its cells, the same way every time."""

import hashlib
from collections import Counter
from collections.abc import Iterable

import nbformat

from .markup import outside_formulas

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
DRAWING = "# Draw"  # a code cell that starts so is folded, and shows only that line


def assemble(cells: Iterable[tuple[bool, str]]) -> nbformat.NotebookNode:
    """From (is it text?, source) pairs. A cell's id depends on its source, so diffs stay small."""
    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    seen: Counter[str] = Counter()
    for is_text, source in cells:
        source = outside_formulas(source) if is_text else source
        seen[source] += 1
        cell_id = hashlib.sha256(f"{seen[source]} {source}".encode()).hexdigest()[:10]
        make = nbformat.v4.new_markdown_cell if is_text else nbformat.v4.new_code_cell
        folded = not is_text and source.startswith(DRAWING)
        metadata = {"jupyter": {"source_hidden": True}, "tags": ["hide-input"]} if folded else {}
        notebook.cells.append(make(source, id=cell_id, metadata=metadata))
    return notebook
