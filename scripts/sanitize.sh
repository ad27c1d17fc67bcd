#!/usr/bin/env bash
# Builds a copy of the project with AddressSanitizer and UBSan, and runs the tests on it.
# It needs Linux, GCC, and a `python` that has the test extra. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$copy"
cd "$copy"

sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all"
CFLAGS="$sanitizers -fno-omit-frame-pointer" LDFLAGS="$sanitizers" \
    python setup.py --quiet build_ext --inplace

# Python itself isn't built with the sanitizers, so their runtime is loaded ahead of it, with the
# C++ library that it hooks for Numba. The interpreter's leaks at exit would drown any of ours.
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" \
    ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc PYTHONPATH="$copy" \
    python -m pytest --capture=sys "$@"
