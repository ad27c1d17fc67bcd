"""A run's state between two jobs, as a NumPy archive that holds no pickle."""

import io
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from stud8.errors import Stud8Error
from stud8.files import replacing
from stud8.network import strategy_file
from stud8.network.network import LAYOUT
from stud8.network.strategy_file import TrainingRun
from stud8.strategy.trainer import Trainer

FORMAT = [1, *LAYOUT]  # of the archive, and the shape of the network


def checkpoint_path(strategy: str | os.PathLike[str]) -> Path:
    return Path(f"{Path(strategy)}.checkpoint")


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    runs: tuple[TrainingRun, ...]  # the last is the one under way
    arrays: dict[str, NDArray[Any]]

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        data = path.read_bytes()
        try:
            with np.lib.npyio.NpzFile(io.BytesIO(data)) as archive:
                arrays = dict(archive)
            notes = json.loads(arrays.pop("notes").tobytes())
            known = notes["format"] == FORMAT
            runs = strategy_file.runs_from(notes["runs"]) if known else ()
        except (BadZipFile, EOFError, KeyError, NotImplementedError, TypeError, ValueError):
            raise _damaged(path) from None
        if not known:
            raise Stud8Error(f"{path} is from another version of stud8: delete it to start again")
        if not runs:
            raise _damaged(path)
        return cls(path, runs, arrays)

    def restore(self, trainer: Trainer) -> None:
        for name, array in trainer.arrays.items():
            saved = self.arrays.get(name, np.empty(0))
            fits = (saved.shape, saved.dtype) == (array.shape, array.dtype)
            if not fits or not np.isfinite(saved).all():
                raise _damaged(self.path)
            array[:] = saved
        trainer.learner.hands, trainer.learner.decisions = (
            self.runs[-1].hands,
            self.runs[-1].decisions,
        )

    def write(self) -> None:
        notes = {"format": FORMAT, "runs": strategy_file.as_json(self.runs)}
        text = np.frombuffer(json.dumps(notes).encode(), np.uint8)
        arrays: dict[str, Any] = {"notes": text, **self.arrays}
        with replacing(self.path) as file:
            np.savez(file, **arrays)


def _damaged(path: Path) -> Stud8Error:
    return Stud8Error(f"{path} is damaged, or is no checkpoint: delete it to start again")
