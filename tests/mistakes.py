#!/usr/bin/env python3
"""Checks that a newcomer's mistakes do not compile, and that the error says what to do: mistakes.py COMPILER [FLAG...]"""
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count

INIT = "[](sb::Particle&, sb::Birth&) {}"
UPDATE = "[](sb::Particle&, float) {}"
MISTAKES = [
    ("[](sb::Particle&) {}", UPDATE, "Init must take"),
    (INIT, "[](sb::Particle&) {}", "Update must take"),
    ("[](sb::Particle, sb::Birth&) {}", UPDATE, "take the particle by reference"),
    (INIT, "[n = 0](sb::Particle, float) mutable { ++n; }", "take the particle by reference"),
    (INIT, "sb::inlined<by_value>", "take the particle by reference"),
    (INIT, "[](sb::Particle p, double) { return p; }", "take the particle by reference"),
    (INIT, "sb::vectorized([n = 1.0f](auto p, auto&) { p.size = n; })", "take the particle by reference"),
    (INIT, "sb::vectorized([](auto& p, auto&) { if (p.life < 0.5f) p.size = 0; })", "use select"),
]


def fault(init: str, update: str, advice: str) -> str:
    source = ("#include <sparkbone/particles/system.hpp>\nnamespace sb = sparkbone;\nvoid by_value(sb::Particle, float) {}\n"
              f"int main() {{ sb::ParticleSystem{{sb::ParticleSystemDesc{{}}, {init}, {update}}}.update(1); }}")
    run = subprocess.run([*sys.argv[1:], "-std=c++20", "-fsyntax-only", "-xc++", "-"], input=source, capture_output=True, text=True)
    return "" if run.returncode and advice in run.stderr else f"{init}, {update}: no error says '{advice}'\n{run.stderr}"


def main() -> int:
    with ThreadPoolExecutor(cpu_count()) as pool:
        faults = [found for found in pool.map(lambda mistake: fault(*mistake), MISTAKES) if found]
    print("\n".join(faults) or f"{len(MISTAKES)} mistakes are explained")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
