"""What Windows can do and Python's library doesn't offer. Import it on Windows alone."""

import ctypes
import msvcrt
import os
import sys
import weakref
from contextlib import suppress
from ctypes.wintypes import BOOL, DWORD, HANDLE, LONG, LPCWSTR, LPVOID
from subprocess import PIPE, Popen
from typing import Any

assert sys.platform == "win32"

_GENERIC_READ, _SHARE_ALL, _OPEN_EXISTING = 0x80000000, 7, 3
_CREATE_SUSPENDED, _PROCESS_ALL_ACCESS = 4, 0x1F0FFF
_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE = 9, 0x2000


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in which only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", DWORD),
        ("sizes_and_priorities", ctypes.c_size_t * 5),
        ("counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def _system_call(name: str, result: type, *arguments: type) -> Any:
    """A function of kernel32, which raises OSError if it fails."""

    def checked(answer: int | None, *_: object) -> Any:
        if not answer or answer == HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return answer

    prototype = ctypes.WINFUNCTYPE(result, *arguments, use_last_error=True)
    function: Any = prototype((name, ctypes.windll.kernel32))
    function.errcheck = checked
    return function


_close = _system_call("CloseHandle", BOOL, HANDLE)
_open = _system_call("CreateFileW", HANDLE, LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE)
_peek = _system_call("PeekNamedPipe", BOOL, HANDLE, LPVOID, DWORD, LPVOID, LPVOID, LPVOID)
_open_process = _system_call("OpenProcess", HANDLE, DWORD, BOOL, DWORD)
_new_job = _system_call("CreateJobObjectW", HANDLE, LPVOID, LPCWSTR)
_limit_job = _system_call("SetInformationJobObject", BOOL, HANDLE, DWORD, LPVOID, DWORD)
_add_to_job = _system_call("AssignProcessToJobObject", BOOL, HANDLE, HANDLE)
_end_job = _system_call("TerminateJobObject", BOOL, HANDLE, DWORD)
_resume = ctypes.WINFUNCTYPE(LONG, HANDLE)(("NtResumeProcess", ctypes.windll.ntdll))


def open_shared(path: str, flags: int) -> int:
    """An `opener` for reading, which leaves other programs free to write, rename or delete."""
    try:
        handle = _open(path, _GENERIC_READ, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    return msvcrt.open_osfhandle(handle, flags)


def has_waiting(pipe: int) -> bool:
    """Whether there are bytes to read at once."""
    count = DWORD()
    with suppress(BrokenPipeError):
        _peek(msvcrt.get_osfhandle(pipe), None, 0, None, ctypes.byref(count), None)
    return count.value > 0


class Job:
    """A program and all that it starts. The system kills them if this process ends first."""

    def __init__(self) -> None:
        self._handle, limits = _new_job(None, None), _JobLimits(flags=_KILL_ON_JOB_CLOSE)
        weakref.finalize(self, _close, self._handle).atexit = False  # they may yet exit in peace
        _limit_job(self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))

    def start(self, words: list[str]) -> Popen[bytes]:
        """It is held still until it is in the job, so that nothing that it starts can escape."""
        words = [_program(words[0]), *words[1:]]
        process = Popen(words, bufsize=0, stdin=PIPE, stdout=PIPE, creationflags=_CREATE_SUSPENDED)
        try:
            handle = _open_process(_PROCESS_ALL_ACCESS, False, process.pid)
            try:
                _add_to_job(self._handle, handle)
                _resume(handle)
            finally:
                _close(handle)
        except BaseException:
            with process:
                process.kill()
            raise
        return process

    def kill(self) -> None:
        _end_job(self._handle, 1)


def _program(name: str) -> str:
    """The file that `cmd` would run. The system by itself looks only for an .exe."""
    endings = os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")
    runnable = [each for each in endings if each in (".com", ".exe", ".bat", ".cmd")]
    names = [name] if name.lower().endswith(tuple(runnable)) else [name + end for end in runnable]
    folders = [""] if os.path.dirname(name) else ["", *os.get_exec_path()]
    paths = (os.path.join(folder, each) for folder in folders for each in names)
    return next(map(os.path.abspath, filter(os.path.isfile, paths)), name)
