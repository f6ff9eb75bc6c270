#!/usr/bin/env python3
"""Installs the tools from a build, and uses them from somewhere else: installed_tools.py BUILD_FOLDER"""
import subprocess
import sys
import tempfile
from pathlib import Path

TAKE = Path(__file__).resolve().parent / "fuzz" / "seeds" / "arm.bvh"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        def run(*command: str | Path) -> str:
            return subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout

        run("cmake", "--install", sys.argv[1], "--component", "tools", "--prefix", scratch)
        tools = Path(scratch) / "bin"
        assert sorted(tool.name for tool in tools.iterdir()) == ["sparkbone-cook", "sparkbone-editor", "sparkbone-inspect"]
        run(tools / "sparkbone-cook", TAKE, "-o", "arm.sbm")
        assert run(tools / "sparkbone-inspect", "arm.sbm", "--json") == run(tools / "sparkbone-inspect", TAKE, "--json")
        assert "--screenshot" in run(tools / "sparkbone-editor", "--help")


if __name__ == "__main__":
    main()
