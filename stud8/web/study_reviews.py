"""The one review that Study has open. It is made in another process, so no table waits for it."""

import os
import signal
from contextlib import suppress
from itertools import count
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from stud8.errors import Stud8Error
from stud8.history import HistoryError, Record, read
from stud8.policy.style import FittedStyle
from stud8.review import review
from stud8.review.report import keys_of
from stud8.web import limits
from stud8.web.study_spots import Sheet, label_of


class Reviews:
    def __init__(self) -> None:
        self.status: dict[str, Any] = {"state": "none"}
        """For the page. `state` is also "working", "ready" or "failed"."""
        self.page: Path | None = None
        self.styles: dict[str, FittedStyle] = {}
        self._hands: dict[str, tuple[Record, int]] = {}
        self._folder, self._numbers = TemporaryDirectory(prefix="stud8-"), count(1)
        self._uploads: list[Path] = []
        self._worker: BaseProcess | None = None

    def take(self, content: bytes, *, is_first: bool) -> None:
        """Keeps a dropped file, under a name of its own. A drop's first ends the last drop."""
        if is_first:
            self._stop()
            while self._uploads:
                self._uploads.pop().unlink()
        if len(content) + sum(path.stat().st_size for path in self._uploads) > limits.MAX_UPLOAD:
            most = limits.MAX_UPLOAD >> 20
            raise Stud8Error(f"Dropped files have at most {most} MiB. Name more to stud8 web.")
        folder = Path(self._folder.name, "dropped")
        folder.mkdir(exist_ok=True)
        self._uploads.append(folder / f"{len(self._uploads):06}.txt")
        self._uploads[-1].write_bytes(content)

    def uploads(self) -> list[Path]:
        return [path.parent for path in self._uploads[:1]]

    def start(self, source: str, hands: list[Any], hero: str) -> None:
        """Of paths or of records. It ends any review that is under way."""
        self._stop()
        number, spawn = next(self._numbers), get_context("spawn")
        if not hands:
            self.status = {"state": "failed", "number": number, "text": "There are no hands yet."}
            return
        page = Path(self._folder.name, "report.html")
        heard, told = spawn.Pipe(duplex=False)
        worker = spawn.Process(target=_review, args=(hands, hero, page, told), daemon=True)
        self._worker, self.page = worker, None
        self.status = {"state": "working", "source": source, "number": number, "share": 0}
        Thread(target=self._follow, args=(worker, heard, told, page), daemon=True).start()

    def _follow(self, worker: BaseProcess, heard: Any, told: Any, page: Path) -> None:
        """Starting waits for the other process to take its hands, so that is done here too."""
        with told:
            worker.start()
        news: dict[str, Any] = {}
        with heard, suppress(EOFError, OSError):
            while "state" not in (news := heard.recv()) and self._worker is worker:
                self.status = self.status | news
        if self._worker is worker:
            if "found" in news:
                (self._hands, self.styles), self.page = news.pop("found"), page
            self.status = self.status | {"state": "failed", "text": "The review stopped."} | news
        worker.kill()
        worker.join()

    def sheet(self, key: str, move: int) -> Sheet:
        if key not in self._hands:
            raise Stud8Error("The open review has no such hand.")
        return Sheet.of(*self._hands[key], move, self.styles)

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker and worker.pid:
            worker.kill()
        if self.status["state"] == "working":
            self.status = {"state": "none"}

    def close(self) -> None:
        self._stop()
        self._folder.cleanup()


def _review(hands: list[Any], hero: str, page: Path, told: Connection) -> None:
    """In the other process. If the server is killed, its next word fails, which ends it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    failures: list[HistoryError] = []
    try:
        found = review(
            hands if isinstance(hands[0], Record) else read(hands, on_error=failures.append),
            hero=hero or None,
            progress=lambda done, total: told.send({"share": round(done / total, 2)}),
        )
        found.save(page)
    except (Stud8Error, OSError) as error:
        told.send({"state": "failed", "text": f"{error}{_left_out(failures)}"})
        return
    played = found._played
    by_key = {key: (x.record, x.seat) for key, x in zip(keys_of(played), played, strict=True)}
    styles = {label_of(name): style for name, style in found.opponents.items()}
    text = f"{found.hands:,} hand{'s' * (found.hands > 1)} reviewed{_left_out(failures)}"
    told.send({"state": "ready", "text": text, "found": (by_key, styles)})


def _left_out(failures: list[HistoryError]) -> str:
    return (
        f". {len(failures):,} couldn't be read, the first as {failures[0].cause}"
        if failures
        else ""
    )
