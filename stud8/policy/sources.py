"""Imports a bot's code, and imports it again once it has been edited.

A module's *sources* are its own file and those in its folder that it imports, directly or not. It
is out of date when any of them reads differently. Contents are compared because times won't do: a
script can rewrite a file within one tick of the clock, which fools Python's own bytecode cache.
"""

import ast
import importlib
import importlib.util
import marshal
import os
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import EXTENSION_SUFFIXES, SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple

_BYTECODE_HEADER = 16  # bytes, by PEP 552


class _Source(NamedTuple):
    path: Path
    content: bytes

    def is_current(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self.content


_Sources = dict[str, _Source]  # by the name of the module

_imported: dict[str, _Sources] = {}  # each module's sources, as they were when it was imported
_folders: list[str] = []  # those that were added to `sys.path`
_lock = threading.RLock()  # a Dask worker loads on several threads


def import_file(file: str) -> ModuleType:
    """The module in a file, with its folder on the path as `python file.py` would have it."""
    path = Path(os.path.abspath(file))
    name = f"_stud8_bot_{zlib.crc32(os.fsencode(path)):08x}"
    with _lock:
        if not _is_current(name):
            _search_first(str(path.parent))
            _forget_edited(name, path, _Folder(path.parent))
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, path)
            assert spec is not None
            assert spec.loader is not None
            module = sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(module)
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def run_again(module: ModuleType) -> ModuleType:
    """Another module of the same code, which nothing imports. A compiled one has no other."""
    spec = module.__spec__
    if spec is None or not isinstance(spec.loader, SourceFileLoader):
        return module
    again = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(again)
    return again


def import_module(name: str) -> ModuleType:
    with _lock:
        if not _is_current(name):
            folder = _Folder.holding(name.partition(".")[0])
            if folder and (path := folder.find(name)):
                _forget_edited(name, path, folder)
        return importlib.import_module(name)


class _Folder(NamedTuple):
    """Where a bot's own modules are. Among installed packages, only `package` is its own."""

    path: Path
    package: str | None = None

    @classmethod
    def holding(cls, package: str) -> "_Folder | None":
        importlib.invalidate_caches()
        if package in sys.modules:
            spec = getattr(sys.modules[package], "__spec__", None)
        else:
            spec = importlib.util.find_spec(package)
        places = spec and (spec.submodule_search_locations or [spec.has_location and spec.origin])
        if not places or not (place := next(iter(places))):
            return None
        path = Path(place).absolute().parent
        return cls(path, package if path.name in ("site-packages", "dist-packages") else None)

    def find(self, name: str) -> Path | None:
        parts = name.split(".")
        if parts[0] in ("stud8", "__main__") or self.package not in (None, parts[0]):
            return None
        stem = self.path.joinpath(*parts)
        files = (Path(f"{stem}{end}") for end in ("/__init__.py", *EXTENSION_SUFFIXES, ".py"))
        return next(filter(os.path.isfile, files), None)

    def sources(self, name: str, path: Path) -> _Sources:
        found, waiting = {}, {name: path}
        while waiting:
            name, path = waiting.popitem()
            source = found[name] = _Source(path, path.read_bytes())
            for other in _imports(name, source):
                if other not in found and (file := self.find(other)):
                    waiting[other] = file
        return found


def _is_current(name: str) -> bool:
    is_known = name in sys.modules and name in _imported
    return is_known and all(source.is_current() for source in _imported[name].values())


def _search_first(folder: str) -> None:
    """Puts a folder before other bots' folders, which may have helpers of the same names."""
    if folder not in sys.path:
        sys.path.append(folder)
        _folders.append(folder)
    for other in _folders:
        if other != folder and other in sys.path:
            sys.path.remove(other)
            sys.path.append(other)


def _forget_edited(bot: str, path: Path, folder: _Folder) -> None:
    """Leaves to the next import each of a bot's modules that is out of date."""
    importlib.invalidate_caches()
    found = folder.sources(bot, path)
    edited = {name for name, source in found.items() if _was_edited_unseen(name, source)}
    for name, source in found.items():
        sources = folder.sources(name, source.path)
        before = _imported.get(name, sources)
        if name in sys.modules and (before != sources or edited & sources.keys()):
            _forget(name, before[name], source)
        if name not in sys.modules and source.path.suffix == ".py":
            _remove_stale_bytecode(name, source)
        file = getattr(sys.modules.get(name), "__file__", None)
        if name not in sys.modules or (file and Path(file).absolute() == source.path):
            _imported[name] = sources


def _was_edited_unseen(name: str, source: _Source) -> bool:
    """Of a module that the program imported itself. Its functions and its bytecode tell."""
    module, path = sys.modules.get(name), str(source.path)
    loader = getattr(module, "__loader__", None)
    if name in _imported or type(loader) is not SourceFileLoader or loader.path != path:
        return False
    codes = [loader.source_to_code(source.content, path)]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    members = [*vars(module).values()]
    members += [each for kind in members if type(kind) is type for each in vars(kind).values()]
    running = [each.__code__ for each in members if type(each) is FunctionType]
    with suppress(OSError, EOFError, ValueError):
        cached = Path(importlib.util.cache_from_source(path)).read_bytes()
        if not sys.dont_write_bytecode and marshal.loads(cached[_BYTECODE_HEADER:]) != codes[0]:
            return True
    return any(code.co_filename == path and code not in codes for code in running)


def _forget(name: str, before: _Source, source: _Source) -> None:
    if getattr(sys.modules[name], "__file__", None) != str(before.path):
        return  # a module of the same name from elsewhere, such as the standard library
    if source.path.suffix != ".py" and before.path == source.path:
        if before != source:
            raise ImportError(f"{source.path} was built again, and only a new process can load it")
        return
    for module in [each for each in list(sys.modules) if f"{each}.".startswith(f"{name}.")]:
        del sys.modules[module]
    package, _, child = name.rpartition(".")
    if package in sys.modules:
        vars(sys.modules[package]).pop(child, None)


def _remove_stale_bytecode(name: str, source: _Source) -> None:
    path = str(source.path)
    loader = SourceFileLoader(name, path)
    with suppress(OSError, SyntaxError, ValueError):  # the import will tell of those that matter
        if loader.get_code(name) != loader.source_to_code(source.content, path):
            os.remove(importlib.util.cache_from_source(path))


@lru_cache(maxsize=256)
def _imports(name: str, source: _Source) -> frozenset[str]:
    """Every module that this one may import, within its functions too, and their packages."""
    named = [name, *_named_in(name, source)] if source.path.suffix == ".py" else [name]
    return frozenset(each.rsplit(".", up)[0] for each in named for up in range(each.count(".") + 1))


def _named_in(name: str, source: _Source) -> Iterator[str]:
    package = name if source.path.stem == "__init__" else name.rpartition(".")[0]
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source.content)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    relative = "." * node.level + (node.module or "")
                    base = importlib.util.resolve_name(relative, package)
                    yield from (f"{base}.{alias.name}" for alias in node.names)
