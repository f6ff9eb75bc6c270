#!/usr/bin/env python3
"""Checks that files built with and without AVX2 do not link, and that what the manual advises instead runs on a
processor without AVX: mixed_builds.py COMPILER [FLAG...]"""
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

CONSUMER = Path(__file__).resolve().parent / "consumer"
SKIPPED = 77
WITHOUT_AVX = ["qemu-x86_64", "-cpu", "Nehalem"]
WITH_AVX2 = ["qemu-x86_64", "-cpu", "Haswell"]
PLAIN = ["-march=x86-64", "-fPIC"]
AVX2 = [*PLAIN, "-mavx2", "-mfma"]
ALLOWED = "-DSPARKBONE_ALLOW_MIXED_BUILDS"
OBJECTS = {"main": ("main", PLAIN), "other": ("other", PLAIN), "main_avx2": ("main", AVX2),
           "other_avx2": ("other", AVX2), "other_allowed": ("other", [*AVX2, ALLOWED])}


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True)


def build(*arguments: str | Path) -> None:
    done = run(*sys.argv[1:], "-std=c++20", *arguments)
    if done.returncode:
        sys.exit(done.stderr)


def checks(folder: Path) -> dict[str, bool]:
    def program(*objects: str) -> Path:
        path = folder / "+".join(objects)
        build(*(folder / f"{name}.o" for name in objects), "-o", path)
        return path

    def refused(*objects: str) -> bool:
        done = run(sys.argv[1], *(folder / f"{name}.o" for name in objects), "-o", folder / "refused")
        return done.returncode != 0 and "some_files_are_built_with_avx2_and_some_without" in done.stderr

    def right(*command: str | Path) -> bool:
        return run(*command).stdout == "right\n"

    def faults(*command: str | Path) -> bool:
        return run("sh", "-c", 'ulimit -c 0; exec "$@"', "sh", *command).returncode == -signal.SIGILL

    for kind, suffix in (("plain", ""), ("avx2", "_avx2")):
        build("-shared", folder / f"main{suffix}.o", folder / f"other{suffix}.o", "-o", folder / f"game_{kind}.so")
    build(*PLAIN, CONSUMER / "launcher.cpp", "-ldl", "-o", folder / "launcher")
    launch = [folder / "launcher", folder / "game_avx2.so", folder / "game_plain.so"]
    return {
        "AVX2 after plain does not link": refused("main", "other_avx2"),
        "AVX2 before plain does not link": refused("other_avx2", "main"),
        "a plain build runs without AVX": right(*WITHOUT_AVX, program("main", "other")),
        "an AVX2 build faults without AVX, so the emulator does lack it":
            faults(*WITHOUT_AVX, program("main_avx2", "other_avx2")),
        "an allowed mix links, and shares objects, with AVX2": right(*WITH_AVX2, program("other_allowed", "main")),
        "a launcher that picks a library runs without AVX": right(*WITHOUT_AVX, *launch),
        "the same launcher runs with AVX2": right(*WITH_AVX2, *launch),
    }


def main() -> int:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64") or not shutil.which("qemu-x86_64"):
        print("skipped: this needs x86-64 Linux and qemu-x86_64")
        return SKIPPED
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(cpu_count()) as pool:
        folder = Path(scratch)
        list(pool.map(lambda name: build(*OBJECTS[name][1], "-c", CONSUMER / f"{OBJECTS[name][0]}.cpp", "-o",
                                         folder / f"{name}.o"), OBJECTS))
        results = checks(folder)
    for claim, holds in results.items():
        print(f"{'ok' if holds else 'FAILED'}: {claim}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
