#!/usr/bin/env python3
"""Times a file that only includes each umbrella header, against one that includes only GLM: [COMPILER [FLAG...]]"""
import os
import subprocess
import sys
import time
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "include"
TARGETS = {"particles.hpp": 1.5, "animation.hpp": 1.5, "sparkbone.hpp": None, "effects.hpp": 2.5, "graph.hpp": 2.5,
           "graph_tools.hpp": None, "gpu.hpp": 2.5}


def seconds(command: list[str], header: str) -> float:
    start = time.perf_counter()
    subprocess.run([*command, "-std=c++20", f"-I{INCLUDE}", "-xc++", "-c", "-", "-o", os.devnull],
                   input=f"#include <{header}>\n", text=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    command = sys.argv[1:] or ["c++"]
    headers = ["glm/glm.hpp", *(f"sparkbone/{name}" for name in TARGETS)]
    rounds = [[seconds(command, header) for header in headers] for _ in range(5)]
    glm, *ours = map(min, zip(*rounds))
    print(f"include time with {' '.join(command)}, beyond GLM's {glm:.2f} s")
    for (name, target), taken in zip(TARGETS.items(), ours):
        verdict = f" (target {target} s, {'met' if taken - glm < target else 'MISSED'})" if target else ""
        print(f"  {name}: {taken - glm:.2f} s{verdict}")


if __name__ == "__main__":
    main()
