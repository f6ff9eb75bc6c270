#!/usr/bin/env python3
"""Compiles the headers with warnings as errors, and checks that they keep to the layers of docs/architecture.md."""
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
ES = "-includeGLES3/gl3.h"
UNUSUAL = ["-include", "X11/Xlib.h", *(f"-DGLM_FORCE_{name}" for name in ("CTOR_INIT", "EXPLICIT_CTOR", "SIZE_T_LENGTH"))]
MAY_INCLUDE = {
    "core": {"core"},
    "particles": {"core", "particles"},
    "animation": {"core", "animation"},
    "rigged": {"core", "particles", "animation", "rigged"},
    "effects": {"core", "particles", "effects"},
    "graph": {"core", "animation", "graph"},
    "gpu": {"core", "particles", "gpu"},
    "sparkbone": {"core", "particles", "animation", "rigged"},
    "gl": {"core", "particles", "animation", "rigged", "effects", "gpu", "gl"},
    "io": {"core", "particles", "animation", "effects", "graph", "io"},
}


def room_of(header: str) -> str:
    return header.split("/")[0].removesuffix(".hpp").removesuffix("_tools")


def may_include(header: str, name: str) -> bool:
    if not name.startswith("sparkbone/"):
        return room_of(header) == "io" or not re.match("tiny_gltf|stb|assimp|ufbx|draco|meshopt|glad|GL|filesystem|fstream", name)
    name = name.removeprefix("sparkbone/")
    # The workings of a public header are reached through that header.
    owner = name.replace("/detail/", "/").replace("_impl.hpp", ".hpp")
    return room_of(name) in MAY_INCLUDE[room_of(header)] and (not name.endswith("_impl.hpp") or header == owner)


def layer_faults(header: str) -> list[str]:
    text = (LIBRARY / header).read_text()
    faults = [f"may not include {name}" for name in re.findall(r'#\s*include [<"](.*)[>"]', text)
              if not may_include(header, name)]
    if "/detail/" not in header and re.search(r"^namespace \S*detail\b", text, re.MULTILINE):
        faults.append("is at the top of its room, so what it has in namespace detail belongs in the detail folder")
    if not header.startswith("core/detail/") and re.search(r"\b(__AVX|__SSE|__ARM_NEON|__wasm_simd|_mm_|_mm256_)", text):
        faults.append("names an instruction set, which only core/detail may do")
    return [f"{header} {fault}" for fault in faults]


def names_in(headers: list[str], namespace: str) -> set[str]:
    """The types and constants of a namespace, as clang-format lays them out."""
    names: set[str] = set()
    for header in headers:
        nesting: list[str] = []
        for line in (LIBRARY / header).read_text().splitlines():
            if opened := re.match(r"(?:inline namespace \w+|namespace ([\w:]+)) \{", line):
                nesting.append(opened[1])
            elif line.startswith("} // namespace"):
                nesting.pop()
            elif "::".join(filter(None, nesting)) == namespace:
                names.update(re.findall(r"^(?:template <.*> )?(?:struct|class|enum class|using|concept) (\w+) [{=:]", line))
                names.update(re.findall(r"^(?:template <.*> )?(?:inline )?constexpr [^(=]* (\w+) ?[={]", line))
    return names


def hiding_faults(headers: list[str]) -> list[str]:
    return [f"detail::{name} hides the public {name} from the headers that are included after it"
            for name in sorted(names_in(headers, "sparkbone::detail") & names_in(headers, "sparkbone"))]


def needs_ufbx(header: str) -> bool:
    return header == "io/fbx.hpp" or header.startswith("io/detail/ufbx")


def example_faults() -> list[str]:
    sources = sorted((ROOT / "examples").rglob("*.?pp"))
    return [f"{path.relative_to(ROOT)} uses detail, but an example shows only the API" for path in sources
            if re.search(r"\bdetail(::|/)|SPARKBONE_DETAIL", path.read_text())]


def compile_fault(compiler: str, headers: list[str], flags: list[str]) -> str:
    loader = ["glad/gl.h"] if any(room_of(header) == "gl" for header in headers) and ES not in flags else []
    source = "".join(f"#include <{name}>\n" for name in loader + [f"sparkbone/{header}" for header in headers])
    run = subprocess.run([compiler, *STRICT, *flags, f"-I{LIBRARY.parent}", "-xc++", "-"], input=source,
                         capture_output=True, text=True)
    return f"{compiler} {' '.join(flags)}:\n{run.stderr}" if run.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", nargs="*", help="with none, only the layers are checked")
    parser.add_argument("--glad", default=".", help="the folder that holds glad/gl.h")
    parser.add_argument("--alone", action="store_true", help="also compile each header by itself")
    parser.add_argument("--ufbx", help="the folder that holds ufbx.h; without it, what needs ufbx is not compiled")
    args = parser.parse_args()
    headers = sorted(path.relative_to(LIBRARY).as_posix() for path in LIBRARY.rglob("*.hpp"))
    without_importers = [header for header in headers if room_of(header) != "io" or header in ("io/cooked.hpp", "io/effect.hpp", "io/graph.hpp", "io/motion.hpp")]
    usable = [header for header in headers if args.ufbx or not needs_ufbx(header)]
    builds = [(usable, []), (without_importers, ["-fno-exceptions", "-fno-rtti", "-march=native", "-O2"]),
              (without_importers, ["-DSPARKBONE_NO_SIMD", "-DNDEBUG"]), (usable[::-1], UNUSUAL)]
    builds += [([header], []) for header in usable if args.alone]
    builds += [(["gl.hpp", "gl/effect_renderer.hpp"], [loader]) for loader in (f"-isystem{args.glad}/../3.3/include", ES)]
    folders = [f"-isystem{folder}" for folder in (args.glad, args.ufbx) if folder]
    jobs = [(compiler, chosen, flags + folders) for compiler in args.compilers for chosen, flags in builds]
    faults = [fault for header in headers for fault in layer_faults(header)] + hiding_faults(headers) + example_faults()
    with ThreadPoolExecutor(cpu_count()) as pool:
        faults += [fault for fault in pool.map(lambda job: compile_fault(*job), jobs) if fault]
    print("\n".join(faults) or f"{len(headers)} headers are in order, in {len(jobs)} strict compiles")
    return 1 if faults or not headers else 0


if __name__ == "__main__":
    sys.exit(main())
