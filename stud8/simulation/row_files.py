"""Streams the rows of a run into a Parquet or CSV file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stud8.extras import needing
from stud8.files import replacing
from stud8.simulation.results import Rows
from stud8.table.rows import Sheet

_GROUP = 1 << 18  # rows written at once. It is fixed, so that a seed always gives the same file


@contextmanager
def row_writer(name: str) -> Iterator[Callable[[Rows], None]]:
    """The file appears, or replaces an older one, only when all of it is written."""
    path = Path(name)
    with needing("pyarrow", "--rows", "install stud8[rows], or run: pip install pyarrow"):
        import pyarrow
        from pyarrow.csv import CSVWriter
        from pyarrow.parquet import ParquetWriter
    waiting = pyarrow.table(Sheet(0).columns)

    def write(rows: Rows) -> None:
        nonlocal waiting
        waiting = pyarrow.concat_tables([waiting, pyarrow.table(rows)])
        if len(waiting) >= _GROUP:
            writer.write_table(waiting[:_GROUP].combine_chunks())
            waiting = waiting[_GROUP:]

    kind = CSVWriter if path.suffix.lower() == ".csv" else ParquetWriter
    with replacing(path) as file, kind(file, waiting.schema) as writer:
        yield write
        writer.write_table(waiting.combine_chunks())
