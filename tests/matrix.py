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
FILES = [TESTS / "io/paths_test.cpp", TESTS / "fuzz/tinygltf.cpp", *sorted((TESTS / "effect_files").glob("*.cpp"))]
TOUR = [TESTS / "consumer/tour.cpp"]
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"

# Wine takes the encoding of file names from the locale, and would otherwise offer to download .NET and a browser.
RUNNERS_SETTINGS = {"NODE_PATH": "/usr/share/nodejs", "WINEPREFIX": str(ROOT / "build/wine"), "WINEDEBUG": "-all",
                    "WINEDLLOVERRIDES": "mscoree,mshtml=", "LC_ALL": "C.UTF-8"}


@dataclass
class Platform:
    compiler: str
    sources: list[Path]
    runner: str = ""
    glm_1: bool = False
    by_folder: bool = False  # An object file of Windows has too little room for the names in all tests.


def forced(*settings: str) -> str:
    return " ".join(f"-DGLM_FORCE_{setting}" for setting in settings)


ALIGNED = forced("INTRINSICS", "DEFAULT_ALIGNED_GENTYPES")
CONVENTIONS = forced("CTOR_INIT", "EXPLICIT_CTOR", "SIZE_T_LENGTH", "DEPTH_ZERO_TO_ONE", "LEFT_HANDED", "RADIANS")

MINGW = "x86_64-w64-mingw32-g++-posix -static -Wa,-mbig-obj"
PLATFORMS = {
    "asan": Platform("clang++-19 -O0 -mavx2 -mfma -fsanitize=address,undefined -fno-sanitize-recover=all", CORE),
    "avx2": Platform("g++ -O1 -mavx2 -mfma", CORE + THREADS),
    "scalar": Platform("clang++-14 -O1 -DSPARKBONE_NO_SIMD", CORE, glm_1=True),
    "neon": Platform("aarch64-linux-gnu-g++ -O1 -static", CORE, "qemu-aarch64"),
    "wasm": Platform("em++ -O1 -msimd128 -fwasm-exceptions -sSINGLE_FILE=1 -sNODERAWFS=1 -sTOTAL_STACK=4MB -sALLOW_MEMORY_GROWTH=1", CORE, "node"),
    "windows": Platform(f"{MINGW} -O1", CORE + THREADS, "wine", by_folder=True),
    "windows-files": Platform(f"{MINGW} -O1", FILES, "wine", by_folder=True),
    "libc++": Platform("clang++-19 -stdlib=libc++ -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE", CORE + THREADS),
    "libc++-files": Platform("clang++-19 -stdlib=libc++", FILES),
    "tsan": Platform("clang++-19 -O1 -fsanitize=thread", THREADS, "setarch -R"),
    "gcc-fast-math": Platform("g++ -O3 -march=native -ffast-math", TOUR),
    "clang-fast-math": Platform("clang++-19 -O2 -march=native -ffast-math", TOUR),
    "no-exceptions": Platform("g++ -O2 -DNDEBUG -fno-exceptions -fno-rtti", TOUR),
    "clang-14": Platform("clang++-14 -O2 -fno-exceptions -fno-rtti", TOUR),
    "x11": Platform("g++ -include X11/Xlib.h -include X11/Xutil.h -include X11/Xatom.h", TOUR),
    "other-macros": Platform(f"clang++-19 -include {TESTS}/consumer/other_macros.hpp", TOUR, glm_1=True),
    "windows.h": Platform(f"{MINGW} -O1 -include windows.h", TOUR, "wine"),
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
    for borrowed in ("doctest", "nlohmann", "tiny_gltf.h", "stb/stb_image.h", "stb/stb_image_write.h"):
        (folder / Path(borrowed).name).symlink_to(Path("/usr/include") / borrowed)
    # As one file, the headers are parsed once.
    units: dict[str, str] = {}
    for path in platform.sources:
        unit = str(folder / f"{path.parent.name if platform.by_folder else 'all'}.cpp")
        units[unit] = units.get(unit, "") + f'#include "{path}"\n'
    for unit, text in units.items():
        Path(unit).write_text(text)
    program = str(folder / ({"node": "tests.js", "wine": "tests.exe"}.get(platform.runner, "tests")))
    rest = STRICT.split() if platform.sources == TOUR else [str(TESTS / "main.cpp")]
    build = [*platform.compiler.split(), "-std=c++20", f"-I{ROOT}/include", f"-I{ROOT}/examples", "-isystem", str(folder),
             f'-DSOURCE_DIR="{ROOT}"', *units, *rest, "-o", program]
    for command in (build, [*platform.runner.split(), program]):
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                             env={**os.environ, **RUNNERS_SETTINGS})
        if run.returncode:
            return False, f"exit status {run.returncode}\n{run.stdout[:12000]}"
    summary = [line for line in run.stdout.splitlines() if "test cases:" in line or line.endswith(" wrong")]
    return bool(summary), "".join(summary) or "it printed no summary"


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
    (ROOT / "build").mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, names))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
