"""Hand histories in and out: reads PHH and the text of six sites, and writes PHH."""

from stud8.history.reading import HistoryError, Reader, read
from stud8.history.record import Record
from stud8.history.rows import rows
from stud8.history.writing import write

__all__ = ["HistoryError", "Reader", "Record", "read", "rows", "write"]
