#!/usr/bin/env python3
"""Follows docs/getting-started.md in an empty folder, and checks that the program prints what the page says."""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def first_block(language: str) -> str:
    page = (ROOT / "docs/getting-started.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[0]


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "sparkbone").symlink_to(ROOT)
        (folder / "CMakeLists.txt").write_text(first_block("cmake"))
        (folder / "main.cpp").write_text(first_block("cpp"))
        run = subprocess.run(["sh", "-ec", first_block("sh")], cwd=folder, capture_output=True, text=True)
        print(run.stdout, run.stderr)
        if run.returncode or not run.stdout.endswith(first_block("text")):
            return 1
        return 0 if (folder / "torch.svg").read_text().count("<circle") == 300 else 1


if __name__ == "__main__":
    sys.exit(main())
