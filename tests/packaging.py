#!/usr/bin/env python3
"""Builds and runs a program in one of the ways that a project can take sparkbone in: packaging.py WAY [COMPILER]"""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSUMER = ROOT / "tests" / "consumer"
STRICT = "-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror".split()
WAYS = ("subdirectory", "fetch", "package", "pkg_config", "copied", "gltf")
SKIPPED = 77

# The ways differ only in how they supply the headers, GLM and C++20, and this needs all three. So only "copied",
# "package" and "fetch" pay for compiling a program of tests/consumer, and `install` checks that it gives the same headers.
SMALL_PROGRAM = """#include <sparkbone/core/aabb.hpp>
int main() {
    sparkbone::Aabb box;
    box.add(glm::vec3{1, 2, 3});
    return box.center().y > 1.5f ? 0 : 1;
}
"""

IMAGE_PROGRAM = r"""#include <sparkbone/io/image.hpp>
int main() {
    const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\1\x08\2\0\0\0\x7b\x40\xe8\xdd\0\0\0\rIDAT"
                       "\x78\x9c\x63\xf8\xcf\0\4\xff\1\7\0\1\xff\xe2\x23\x9e\x59\0\0\0\0IEND\xae\x42\x60\x82";
    sparkbone::Image image;
    image.encoded.assign(png, png + sizeof png - 1);
    return sparkbone::decode_image(image) && image.width == 2 && image.pixels[0] == 255 ? 0 : 1;
}
"""

GLTF_PROJECT = """cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
find_package(sparkbone 1.0 REQUIRED COMPONENTS gltf)
add_library(code OBJECT main.cpp)
target_link_libraries(code PUBLIC sparkbone::gltf)
add_executable(game)
target_link_libraries(game PRIVATE code)
"""


def run(*command: str | Path, **environment: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **environment})
    if done.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def skip_unless(present: object, what: str) -> None:
    if not present:
        print(f"skipped: {what} is not installed")
        sys.exit(SKIPPED)


def install(folder: Path) -> Path:
    """Makes the release archive and unpacks it somewhere else. Returns its prefix."""
    run("cmake", "-S", ROOT, "-B", folder / "pack", "-DSPARKBONE_BUILD_TESTS=OFF", "-DSPARKBONE_BUILD_EXAMPLES=OFF")
    run("cmake", "--build", folder / "pack", "--target", "package")
    shutil.unpack_archive(next((folder / "pack").glob("sparkbone-*.tar.gz")), folder / "installed")
    prefix = next((folder / "installed").iterdir())
    for header in ROOT.glob("include/**/*.hpp"):
        if not (prefix / header.relative_to(ROOT)).is_file():
            sys.exit(f"the package lacks {header.relative_to(ROOT)}")
    return prefix


def repository(folder: Path) -> Path:
    """Commits the working tree to a new repository, so that changes not yet committed here are tested too."""
    skip_unless(shutil.which("git"), "git")
    source = folder / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns("build", ".git"))
    for step in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
        run("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com", *step)
    return source


def with_cmake(folder: Path, *settings: str) -> None:
    run("cmake", "-S", folder, "-B", folder / "build", *settings)
    run("cmake", "--build", folder / "build")
    run(folder / "build" / "game")


def by_hand(folder: Path, *arguments: str | Path) -> None:
    run(os.environ["CXX"], *arguments, "-o", folder / "game")
    run(folder / "game")


def with_gltf(folder: Path) -> None:
    """The image decoder is the only part that is linked. It must be found through CMake and by `-ltinygltf` alone."""
    library = run(os.environ["CXX"], "-print-file-name=libtinygltf.so").strip()
    skip_unless(Path(library).is_absolute(), "libtinygltf")
    (folder / "main.cpp").write_text(IMAGE_PROGRAM)
    (folder / "CMakeLists.txt").write_text(GLTF_PROJECT)
    with_cmake(folder, f"-DCMAKE_PREFIX_PATH={install(folder)}")
    by_hand(folder, next((folder / "build").rglob("main.cpp.o")), "-ltinygltf")


def check(way: str, folder: Path) -> None:
    main_file = folder / "main.cpp"
    main_file.write_text((CONSUMER / "content.cpp").read_text() if way in ("package", "fetch") else SMALL_PROGRAM)
    (folder / "other.cpp").touch()
    shutil.copy(CONSUMER / "CMakeLists.txt", folder)
    if way in ("subdirectory", "fetch"):
        with_cmake(folder, f"-DHOW={way}", f"-DSOURCE={repository(folder) if way == 'fetch' else ROOT}")
    elif way == "package":
        with_cmake(folder, "-DHOW=package", f"-DCMAKE_PREFIX_PATH={install(folder)}")
    elif way == "pkg_config":
        skip_unless(shutil.which("pkg-config"), "pkg-config")
        found = run("pkg-config", "--cflags", "sparkbone", PKG_CONFIG_PATH=str(install(folder) / "share/pkgconfig"))
        by_hand(folder, *STRICT, *found.split(), main_file)
    elif way == "copied":
        # Two files, so that a function that lacks `inline` fails to link. Some warnings come only when optimising.
        shutil.copytree(ROOT / "include", folder / "copy")
        flags = [*STRICT, f"-I{folder}/copy"]
        run(os.environ["CXX"], *flags, "-O2", "-c", CONSUMER / "other.cpp", "-o", folder / "other.o")
        by_hand(folder, *flags, CONSUMER / "main.cpp", folder / "other.o")
    else:
        with_gltf(folder)


def main() -> None:
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in WAYS:
        sys.exit(f"{__doc__}\nThe ways are {', '.join(WAYS)}.")
    os.environ["CXX"] = sys.argv[2] if len(sys.argv) == 3 else os.environ.get("CXX", "c++")
    with tempfile.TemporaryDirectory() as scratch:
        check(sys.argv[1], Path(scratch))


if __name__ == "__main__":
    main()
