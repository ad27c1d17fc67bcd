import os
import subprocess
import sys


def path_with(name):
    code = "from stud8.cards import cpu; print(cpu.path())"
    environment = os.environ | {"STUD8_CPU": name}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)


def test_the_environment_can_force_the_portable_path():
    assert path_with("plain").stdout.strip() == b"plain"


def test_a_path_that_the_cpu_lacks_is_refused():
    assert b"STUD8_CPU can be" in path_with("avx9000").stderr
