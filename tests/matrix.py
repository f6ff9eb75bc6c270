#!/usr/bin/env python3
"""Builds and runs the core tests with other compilers, processors and sanitizers: matrix.py [NAME...]"""
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
CORE = [path for folder in ("core", "particles", "animation", "rigged") for path in sorted((TESTS / folder).glob("*.cpp"))]
CORE += [TESTS / "property_test.cpp", *(ROOT / "examples/support").glob("figure_*.cpp"), ROOT / "examples/support/flags.cpp"]
THREADS = [TESTS / "threads_test.cpp"]


@dataclass
class Platform:
    compiler: str
    sources: list[Path]
    runner: str = ""


PLATFORMS = {
    "tsan": Platform("clang++-19 -O1 -fsanitize=thread", THREADS, "setarch -R"),
    "asan": Platform("clang++-19 -O0 -mavx2 -mfma -fsanitize=address,undefined -fno-sanitize-recover=all", CORE),
    "avx2": Platform("g++ -O1 -mavx2 -mfma", CORE + THREADS),
    "scalar": Platform("clang++-14 -O0 -DSPARKBONE_NO_SIMD", CORE),
    "neon": Platform("aarch64-linux-gnu-g++ -O1 -static", CORE, "qemu-aarch64"),
    "wasm": Platform("em++ -O1 -msimd128 -fexceptions -sSINGLE_FILE=1 -sTOTAL_STACK=4MB -sALLOW_MEMORY_GROWTH=1", CORE, "node"),
}


def passes(name: str) -> bool:
    platform = PLATFORMS[name]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A cross compiler must not see the rest of the system's headers.
        for library in ("glm", "doctest"):
            (folder / library).symlink_to(f"/usr/include/{library}")
        # As one file, the headers are parsed once.
        (folder / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in platform.sources))
        program = folder / ("tests.js" if name == "wasm" else "tests")
        build = [*platform.compiler.split(), "-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/examples", "-isystem", scratch,
                 str(folder / "all.cpp"), str(TESTS / "main.cpp"), "-o", str(program)]
        for command in (build, [*platform.runner.split(), str(program)]):
            run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                                 env={**os.environ, "NODE_PATH": "/usr/share/nodejs"})
            if run.returncode:
                print(f"{name}: FAILED\n{run.stdout[-6000:]}", flush=True)
                return False
    print(f"{name}: {run.stdout.splitlines()[-3]}", flush=True)
    return True


def main() -> int:
    names = sys.argv[1:] or list(PLATFORMS)
    if not set(names) <= set(PLATFORMS):
        sys.exit(f"the platforms are {', '.join(PLATFORMS)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, names))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
