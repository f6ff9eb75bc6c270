#!/usr/bin/env python3
"""Checks what `inspect` prints for an effect whose motion is known: inspect_effect.py INSPECT"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SCHEMA = Path(__file__).resolve().parent.parent / "docs" / "effect.schema.json"
# Seven specks fall from rest at 10 units a second squared, for two seconds. The other layer starts when they have gone.
EFFECT = {"version": 1, "layers": [
    {"name": "specks", "modules": [{"type": "gravity", "acceleration": [0, -10, 0]}],
     "emitter": {"bursts": [{"count": 7}], "position": [3, 0, 0], "start": {"speed": 0, "size": 0.001, "lifetime": 2}}},
    {"name": "late", "delay": 2.5, "emitter": {"bursts": [{"count": 4}]}}]}


def inspect(*arguments: str | Path) -> str:
    return subprocess.run([sys.argv[1], *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def check_fall(printed: str, seconds: float) -> None:
    corners = re.fullmatch(r"layers: 2\n  0 'specks': 7 alive, from \((.*)\) to \((.*)\)\n  1 'late': 0 alive\n", printed)
    assert corners, printed
    for corner in corners.groups():
        for found, wanted in zip(corner.split(", "), (3, -5 * seconds**2, 0), strict=True):
            assert abs(float(found) - wanted) < 0.01, printed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "fall.effect.json"
        file.write_text(json.dumps(EFFECT))
        check_fall(inspect(file), 1)
        check_fall(inspect(file, "--time", "1.5"), 1.5)
        later = inspect(file, "--time", "3")
        assert "'specks': 0 alive\n  1 'late': 4 alive, from" in later, later
        assert later == inspect(file, "--time", "3")
        assert inspect(file, "--time", "3600") == "layers: 2\n  0 'specks': 0 alive\n  1 'late': 0 alive\n"
    assert inspect("--schema") == SCHEMA.read_text()


if __name__ == "__main__":
    main()
