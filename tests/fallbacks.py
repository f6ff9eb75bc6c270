#!/usr/bin/env python3
"""Builds a parent project for each way that CMake gets a dependency, with local stand-ins: fallbacks.py [COMPILER]"""
import os
import sys
import tempfile
from pathlib import Path

from packaging import ROOT, install, run

START = "cmake_minimum_required(VERSION 3.21)\nproject(parent C CXX)\n"
SUBDIRECTORY = f'add_subdirectory("{ROOT.as_posix()}" sparkbone)\n'
DEPENDENCIES = f'include("{ROOT.as_posix()}/.cmake/Dependencies.cmake")\n'
ANSWER = "int answer() { return 42; }\n"
ASKS = "int answer();\nint main() { return answer() - 42; }\n"

# What the CMakeLists.txt of Assimp 5.2.5 does to its parent, and on MSVC to itself.
ASSIMP = """cmake_minimum_required(VERSION 3.10)
option(BUILD_SHARED_LIBS "" ON)
set(CMAKE_DEBUG_POSTFIX d CACHE STRING "")
add_compile_options(/WX)
add_library(assimp answer.cpp)
add_library(assimp::assimp ALIAS assimp)
"""
UNTOUCHED = """add_library(own main.cpp)
get_target_property(type own TYPE)
if(NOT type STREQUAL STATIC_LIBRARY OR CMAKE_DEBUG_POSTFIX)
    message(FATAL_ERROR "the parent's library is a ${type} with the postfix '${CMAKE_DEBUG_POSTFIX}'")
endif()
"""
GLAD = """import pathlib, sys, jinja2
out = pathlib.Path(sys.argv[sys.argv.index("--out-path") + 1])
for name, text in ("src/gl.c", "int answer(void) { return 42; }"), ("include/glad/gl.h", 'extern "C" int answer();'):
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text(text)
"""


def build(folder: Path, lists: str, target: str, main: str, files: dict[str, str], *settings: str) -> None:
    """Each folder among the files stands in for the download of that name."""
    project = f"{START}{lists}add_executable(game main.cpp)\ntarget_link_libraries(game PRIVATE {target})\n"
    for name, text in {"CMakeLists.txt": project, "main.cpp": main, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    sources = [f"-DFETCHCONTENT_SOURCE_DIR_{it.name.upper()}={it}" for it in folder.iterdir() if it.is_dir()]
    for _ in range(2):  # What is cached shows only on the second run.
        run("cmake", "-S", folder, "-B", folder / "build", "-DFETCHCONTENT_FULLY_DISCONNECTED=ON", *sources, *settings)
    run("cmake", "--build", folder / "build", "--target", "game")
    run(folder / "build" / "game")
    print(f"{folder.name}: built and ran")


def without(*packages: str) -> list[str]:
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in packages]


def header_package(target: str) -> dict[str, str]:
    return {"TinyGLTFConfig.cmake": f"add_library({target} INTERFACE IMPORTED)\n"
                                    f"target_compile_definitions({target} INTERFACE STATUS=0)\n"}


def check(top: Path) -> None:
    returns_status = "int main() { return STATUS; }\n"
    build(top / "fetched_glm", SUBDIRECTORY, "glm::glm", f"#include <stand_in.hpp>\n{returns_status}",
          {"glm/stand_in.hpp": "#define STATUS 0\n"}, *without("glm"))
    build(top / "fetched_assimp", SUBDIRECTORY + UNTOUCHED, "sparkbone::assimp", ASKS,
          {"assimp/CMakeLists.txt": ASSIMP, "assimp/answer.cpp": ANSWER}, "-DSPARKBONE_ASSIMP=ON", *without("assimp"))
    build(top / "fetched_tinygltf", SUBDIRECTORY, "sparkbone::gltf", ASKS, {"tinygltf/tiny_gltf.cc": ANSWER},
          "-DSPARKBONE_GLTF=ON", *without("TinyGLTF", "tinygltf"))
    build(top / "fetched_cli11", DEPENDENCIES + "sparkbone_need_cli11()\n", "CLI11::CLI11",
          f"#include <stand_in.hpp>\n{returns_status}", {"cli11/include/stand_in.hpp": "#define STATUS 0\n"}, *without("CLI11"))

    prefix = f"-DCMAKE_PREFIX_PATH={install(top)}"
    for way, lists in ("subdirectory", SUBDIRECTORY), ("package", "find_package(sparkbone REQUIRED COMPONENTS gltf)\n"):
        folder = top / f"upstream_tinygltf_by_{way}"
        build(folder, lists, "sparkbone::gltf", returns_status, header_package("tinygltf::tinygltf"),
              "-DSPARKBONE_GLTF=ON", f"-DTinyGLTF_DIR={folder}", prefix)
    for way, lists in ("subdirectory", SUBDIRECTORY), ("package", "find_package(sparkbone REQUIRED COMPONENTS fbx meshopt)\n"):
        own = "add_library(ufbx answer.cpp)\nadd_library(meshoptimizer INTERFACE)\nadd_library(tinygltf INTERFACE)\n"
        build(top / f"own_libraries_by_{way}", own + lists, "sparkbone::fbx sparkbone::meshopt",
              f"static_assert(SPARKBONE_MESHOPT);\n{ASKS}", {"answer.cpp": ANSWER}, "-DSPARKBONE_FBX=ON", "-DSPARKBONE_MESHOPT=ON", prefix)

    run(sys.executable, "-m", "venv", "--without-pip", top / "bare")
    build(top / "fetched_glad", DEPENDENCIES + "sparkbone_need_glad()\n", "sparkbone_glad",
          "#include <glad/gl.h>\nint main() { return answer() - 42; }\n",
          {"glad/glad/__main__.py": GLAD, "jinja/src/jinja2.py": "import markupsafe\n", "markupsafe/src/markupsafe.py": ""},
          f"-DSPARKBONE_PYTHON={top}/bare/bin/python")


if __name__ == "__main__":
    os.environ["CXX"] = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("CXX", "c++")
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
