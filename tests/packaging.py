#!/usr/bin/env python3
"""Builds and runs tests/consumer in each way that a project can take sparkbone in."""
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSUMER = ROOT / "tests" / "consumer"
STRICT = "-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror".split()


def run(*command: str | Path, **environment: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **environment})
    if done.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = folder / "source"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns("build", ".git"))
        git = ["git", "-C", str(source), "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
            run(*git, *step)
        run("cmake", "-S", source, "-B", folder / "pack", "-DSPARKBONE_BUILD_TESTS=OFF", "-DSPARKBONE_BUILD_EXAMPLES=OFF")
        run("cmake", "--build", folder / "pack", "--target", "package")
        shutil.unpack_archive(next((folder / "pack").glob("sparkbone-*.tar.gz")), folder / "installed")
        prefix = next((folder / "installed").iterdir())

        def with_cmake(how: str) -> str:
            run("cmake", "-S", CONSUMER, "-B", folder / how, f"-DHOW={how}", f"-DSOURCE={source}", f"-DCMAKE_PREFIX_PATH={prefix}")
            run("cmake", "--build", folder / how)
            return f"{how} {run(folder / how / 'game')}"

        def by_hand() -> str:
            from_pkg_config = run("pkg-config", "--cflags", "sparkbone", PKG_CONFIG_PATH=str(prefix / "share/pkgconfig")).split()
            other_isa = "-march=native" if platform.machine() == "x86_64" else "-DSPARKBONE_NO_SIMD"
            run("c++", *STRICT, *from_pkg_config, "-O2", other_isa, "-c", CONSUMER / "other.cpp", "-o", folder / "other.o")
            run("c++", *STRICT, f"-I{source}/include", CONSUMER / "main.cpp", folder / "other.o", "-o", folder / "game")
            return f"copied headers and pkg-config, across instruction sets {run(folder / 'game')}"

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            builds = [pool.submit(by_hand), *(pool.submit(with_cmake, how) for how in ("subdirectory", "fetch", "package"))]
            print("".join(build.result() for build in builds), end="")


if __name__ == "__main__":
    main()
