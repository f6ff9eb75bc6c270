#!/usr/bin/env python3
"""Builds and runs tests with other compilers, processors, sanitizers and users' settings: matrix.py [NAME...]

GLM 1.0 is looked for where `./dev test --all` installs it, or in the folder that GLM_1_INCLUDE names."""
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
CORE = [path for folder in ("core", "particles", "animation", "rigged", "effects", "graph", "matching", "properties", "stored")
        for path in sorted((TESTS / folder).glob("*.cpp"))]
CORE += [TESTS / "golden_test.cpp", *(ROOT / "examples/support").glob("figure_*.cpp")]
THREADS = [TESTS / "threads_test.cpp", TESTS / "effect_threads_test.cpp"]
TOUR = [TESTS / "consumer/tour.cpp"]
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"


@dataclass
class Platform:
    compiler: str
    sources: list[Path]
    runner: str | None = ""  # None for a program that is only built.
    glm_1: bool = False


def forced(*settings: str) -> str:
    return " ".join(f"-DGLM_FORCE_{setting}" for setting in settings)


ALIGNED = forced("INTRINSICS", "DEFAULT_ALIGNED_GENTYPES")
CONVENTIONS = forced("CTOR_INIT", "EXPLICIT_CTOR", "SIZE_T_LENGTH", "DEPTH_ZERO_TO_ONE", "LEFT_HANDED", "RADIANS")

PLATFORMS = {
    "asan": Platform("clang++-19 -O0 -mavx2 -mfma -fsanitize=address,undefined -fno-sanitize-recover=all", CORE),
    "avx2": Platform("g++ -O1 -mavx2 -mfma", CORE + THREADS),
    "scalar": Platform("clang++-14 -O1 -DSPARKBONE_NO_SIMD", CORE, glm_1=True),
    "neon": Platform("aarch64-linux-gnu-g++ -O1 -static", CORE, "qemu-aarch64"),
    "wasm": Platform("em++ -O1 -msimd128 -fwasm-exceptions -sSINGLE_FILE=1 -sNODERAWFS=1 -sTOTAL_STACK=4MB -sALLOW_MEMORY_GROWTH=1", CORE, "node"),
    "tsan": Platform("clang++-19 -O1 -fsanitize=thread", THREADS, "setarch -R"),
    "gcc-fast-math": Platform("g++ -O3 -march=native -ffast-math", TOUR),
    "clang-fast-math": Platform("clang++-19 -O2 -march=native -ffast-math", TOUR),
    "no-exceptions": Platform("g++ -O2 -DNDEBUG -fno-exceptions -fno-rtti", TOUR),
    "clang-14": Platform("clang++-14 -O2 -fno-exceptions -fno-rtti", TOUR),
    "x11": Platform("g++ -include X11/Xlib.h -include X11/Xutil.h -include X11/Xatom.h", TOUR),
    "other-macros": Platform(f"clang++-19 -include {TESTS}/consumer/other_macros.hpp", TOUR, glm_1=True),
    "windows": Platform("x86_64-w64-mingw32-g++-posix -O1 -include windows.h", TOUR, None),
    "glm-aligned": Platform(f"clang++-19 -fsanitize=address {ALIGNED}", TOUR),
    "glm-1-aligned": Platform(f"g++ -march=native {ALIGNED}", TOUR, glm_1=True),
    "glm-conventions": Platform(f"clang++-19 {CONVENTIONS} {forced('QUAT_DATA_WXYZ', 'XYZW_ONLY')}", TOUR),
    "glm-1-conventions": Platform(f"g++ {CONVENTIONS} {forced('QUAT_DATA_XYZW', 'PURE')}", TOUR, glm_1=True),
    "glm-swizzle": Platform(f"g++ {forced('SWIZZLE', 'INTRINSICS', 'INLINE')}", TOUR),
    "glm-1-swizzle": Platform(f"clang++-14 {forced('SWIZZLE', 'INLINE', 'QUAT_DATA_WXYZ')}", TOUR, glm_1=True),
}


def outcome(name: str, folder: Path) -> tuple[bool, str]:
    platform = PLATFORMS[name]
    glm = Path(os.environ.get("GLM_1_INCLUDE", ROOT / "build/glm-1/include") if platform.glm_1 else "/usr/include").resolve() / "glm"
    if not glm.is_dir():
        return False, "GLM was not found; for 1.0, run ./dev test --all or set GLM_1_INCLUDE"
    # A cross compiler must not see the rest of the system's headers.
    (folder / "glm").symlink_to(glm)
    (folder / "doctest").symlink_to("/usr/include/doctest")
    # As one file, the headers are parsed once.
    (folder / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in platform.sources))
    program = str(folder / ("tests.js" if name == "wasm" else "tests"))
    rest = STRICT.split() if platform.sources == TOUR else [str(TESTS / "main.cpp")]
    commands = [[*platform.compiler.split(), "-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/examples", "-isystem", str(folder),
                 str(folder / "all.cpp"), *rest, "-o", program]]
    if platform.runner is not None:
        commands.append([*platform.runner.split(), program])
    for command in commands:
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                             env={**os.environ, "NODE_PATH": "/usr/share/nodejs"})
        if run.returncode:
            return False, f"exit status {run.returncode}\n{run.stdout[:12000]}"
    summary = [line for line in run.stdout.splitlines() if "test cases:" in line or line.endswith(" wrong")]
    return bool(summary) or platform.runner is None, "".join(summary) or "built, not run"


def passes(name: str) -> bool:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        passed, text = outcome(name, Path(scratch))
    print(f"{name} ({time.monotonic() - start:.0f} s): {'' if passed else 'FAILED: '}{text}", flush=True)
    return passed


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
