#!/usr/bin/env python3
"""Compiles the headers with warnings as errors, and checks that includes follow the architecture's direction."""
import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = ROOT / "include" / "sparkbone"
STRICT = ["-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror", "-fsyntax-only"]
UNUSUAL = ["-include", "X11/Xlib.h", *(f"-DGLM_FORCE_{name}" for name in ("CTOR_INIT", "EXPLICIT_CTOR", "SIZE_T_LENGTH"))]
MAY_INCLUDE = {
    "core": {"core"},
    "particles": {"core", "particles"},
    "animation": {"core", "animation"},
    "rigged": {"core", "particles", "animation", "rigged"},
    "sparkbone": {"core", "particles", "animation", "rigged"},
    "gl": {"core", "particles", "animation", "rigged", "gl"},
    "io": {"core", "animation", "io"},
}


def room_of(header: str) -> str:
    return header.split("/")[0].removesuffix(".hpp").removesuffix("_tools")


def direction_faults(headers: list[str]) -> list[str]:
    faults = []
    for header in headers:
        for name in re.findall(r'#\s*include [<"](.*)[>"]', (LIBRARY / header).read_text()):
            if name.startswith("sparkbone/"):
                allowed = room_of(name.removeprefix("sparkbone/")) in MAY_INCLUDE[room_of(header)]
            else:
                allowed = room_of(header) == "io" or not re.match("tiny_gltf|assimp|glad|GL|filesystem|fstream", name)
            if not allowed:
                faults.append(f"{header} may not include {name}")
    return faults


def compile_fault(compiler: str, headers: list[str], flags: list[str]) -> str:
    loader = ["glad/gl.h"] if any(room_of(header) == "gl" for header in headers) else []
    source = "".join(f"#include <{name}>\n" for name in loader + [f"sparkbone/{header}" for header in headers])
    run = subprocess.run([compiler, *STRICT, *flags, f"-I{LIBRARY.parent}", "-xc++", "-"], input=source,
                         capture_output=True, text=True)
    return f"{compiler} {' '.join(flags)}:\n{run.stderr}" if run.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", nargs="*", help="with none, only the direction of includes is checked")
    parser.add_argument("--glad", default=".", help="the folder that holds glad/gl.h")
    parser.add_argument("--alone", action="store_true", help="also compile each header by itself")
    args = parser.parse_args()
    headers = sorted(path.relative_to(LIBRARY).as_posix() for path in LIBRARY.rglob("*.hpp"))
    without_io = [header for header in headers if room_of(header) != "io"]
    builds = [(headers, []), (without_io, ["-fno-exceptions", "-fno-rtti", "-march=native", "-O2"]),
              (without_io, ["-DSPARKBONE_NO_SIMD", "-DNDEBUG"]), (headers, UNUSUAL)]
    builds += [([header], []) for header in headers if args.alone]
    jobs = [(compiler, chosen, [*flags, "-isystem", args.glad]) for compiler in args.compilers for chosen, flags in builds]
    with ThreadPoolExecutor(cpu_count()) as pool:
        faults = direction_faults(headers) + [fault for fault in pool.map(lambda job: compile_fault(*job), jobs) if fault]
    print("\n".join(faults) or f"{len(headers)} headers are in order, in {len(jobs)} strict compiles")
    return 1 if faults or not headers else 0


if __name__ == "__main__":
    sys.exit(main())
