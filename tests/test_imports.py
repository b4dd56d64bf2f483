"""import-linter holds the layers. This holds the files within each."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import gtrank


def test_no_file_imports_itself_through_others_even_late():
    graph = grimp.build_graph("gtrank", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "gtrank.cli" in list(TopologicalSorter(imports).static_order())  # a cycle raises, and is named


def test_no_import_hides_in_a_string():
    sources = Path(gtrank.__file__).parent.rglob("*.py")
    assert [path for path in sources if "import_module" in path.read_text(encoding="utf-8")] == []
