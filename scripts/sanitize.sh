#!/usr/bin/env bash
# Runs the tests again, with all that the usual run leaves untried: on an installed wheel, built with
# AddressSanitizer and UBSan, beside the lowest allowed version of each dependency.
# It needs Linux and GCC. It leaves out the tests with a word of .ci/slow.txt in their names, which
# drive a browser or a cluster, repeat the same code for statistics, or fork, after which a child
# can wait for ever on AddressSanitizer's own lock. Arguments go to pytest, so -k '' runs them all.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -d ../shared ]; then
    export STUD8_SHARED=${STUD8_SHARED:-$PWD/../shared}
fi
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$copy"
cd "$copy"

python3 -m venv .venv
.venv/bin/python scripts/lowest_versions.py >lowest.txt
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all"
CFLAGS="$sanitizers -O1 -fno-omit-frame-pointer" LDFLAGS="$sanitizers" \
    .venv/bin/pip install -q -c lowest.txt '.[test]'
if ! grep -q __asan_init .venv/lib/python*/site-packages/stud8/engine/hand.*.so; then
    echo "the build ignored the sanitizers' flags" >&2
    exit 1
fi

# Python itself isn't built with the sanitizers, so their runtime is loaded ahead of it, with the
# C++ library that it hooks for Numba. The interpreter's leaks at exit would drown any of ours.
export PYTHONSAFEPATH=1 # or the unbuilt copy here would hide the installed one
# Noting the stack at each allocation is slow: ASAN_OPTIONS=malloc_context_size=30 brings it back.
export ASAN_OPTIONS="detect_leaks=0:malloc_context_size=0:${ASAN_OPTIONS:-}"
quick="not ($(xargs <.ci/slow.txt | sed 's/ / or /g'))"
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)" \
    PYTHONMALLOC=malloc .venv/bin/pytest --capture=sys -k "$quick" "$@"
