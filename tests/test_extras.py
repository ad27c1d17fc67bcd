import sys

import pytest


@pytest.mark.parametrize(
    "error", ["ImportError('libarrow.so is gone')", "ValueError('numpy.dtype size changed')"]
)
@pytest.mark.parametrize(
    ("library", "option"), [("pyarrow", "--rows=a.csv"), ("distributed", "--scheduler=unused")]
)
def test_a_library_that_fails_to_import_shows_its_error(
    cli, tmp_path, monkeypatch, library, option, error
):
    (tmp_path / f"{library}.py").write_text(f"raise {error}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, library, raising=False)
    result = cli("simulate", "call", "call", option)
    assert result.exit_code == 2
    assert error.split("'")[1] in result.stderr
    assert "pip install" not in result.stderr
