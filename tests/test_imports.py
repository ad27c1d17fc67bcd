import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "stud8"
IMPORT = re.compile(r"^from (stud8[\w.]*) c?import (\([^)]*\)|.*)|^c?import (stud8\.[\w.]+)", re.M)


def imports_under(root):
    """What each module imports or cimports as it is loaded."""
    imports = {}
    for path in root.rglob("*"):
        if path.suffix in (".py", ".pyx", ".pxd"):
            name = ".".join(path.relative_to(root.parent).with_suffix("").parts)
            name = name.removesuffix(".__init__")
            imports[name] = imports.get(name, []) + IMPORT.findall(path.read_text("utf-8"))
    return {
        name: {
            f"{base}.{member}" if f"{base}.{member}" in imports else base or whole
            for base, members, whole in found
            for member in re.findall(r"\w+", members) or [""]
        }
        for name, found in imports.items()
    }


def test_no_modules_import_each_other_in_a_circle():
    imports = imports_under(SOURCE)
    assert "stud8.engine.view" in imports["stud8.engine.hand"]
    TopologicalSorter(imports).prepare()


def test_a_circle_inside_a_folder_would_be_found(tmp_path):
    (folder := tmp_path / "stud8/review").mkdir(parents=True)
    (folder / "one.py").write_text("from stud8.review import (\n    two,\n)")
    (folder / "two.pyx").write_text("from stud8.review.one cimport thing")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_under(tmp_path / "stud8")).prepare()
