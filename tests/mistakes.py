#!/usr/bin/env python3
"""Checks that a newcomer's mistakes do not compile, or stop the program, with a message that says what to do:
mistakes.py COMPILER [FLAG...]"""
import signal
import subprocess
import sys
import tempfile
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
# Each of these runs on the CPU. They are compiled together, since no advice is in another's error.
GPU_MISTAKES = [
    (INIT, UPDATE, "a plain Update cannot run on the GPU"),
    (INIT, "sb::vectorized([](sb::BasicParticle<sb::Floats>&, auto&) {})", "must take any number type"),
    (INIT, "sb::vectorized([](auto& p, auto&) { sb::Floats size = p.size; })", "a field is not Floats"),
    (INIT, "sb::vectorized([](auto& p, auto&) { p.size = p.life[0]; })", "no lanes to read"),
    (INIT, "sb::Collide{{}, sb::QueryCollider{[](glm::vec3, glm::vec3) { return std::optional<sb::SurfaceHit>{}; }}}",
     "cannot ask a QueryCollider"),
    ("sb::vectorized([](auto& p, auto& birth) { sb::FromMesh{}(p, birth); })", "sb::Move{}", "as a stage of its own"),
]


def errors(header: str, body: str) -> str:
    source = f"#include <sparkbone/{header}>\nnamespace sb = sparkbone;\nvoid by_value(sb::Particle, float) {{}}\nint main() {{ {body} }}"
    run = subprocess.run([*sys.argv[1:], "-std=c++20", "-fsyntax-only", "-xc++", "-"], input=source, capture_output=True, text=True)
    return run.stderr if run.returncode else ""


def fault(init: str, update: str, advice: str) -> str:
    said = errors("particles/system.hpp", f"sb::ParticleSystem{{sb::ParticleSystemDesc{{}}, {init}, {update}}}.update(1);")
    return "" if advice in said else f"{init}, {update}: no error says '{advice}'\n{said}"


def gpu_faults() -> list[str]:
    said = errors("gpu.hpp", "\n".join(f"(void)sb::gpu::make_particle_system({{}}, {init}, {update}, 1);" for init, update, _ in GPU_MISTAKES))
    return [f"{init}, {update}: no error says '{advice}'" for init, update, advice in GPU_MISTAKES if advice not in said]


def header_fault() -> str:
    said = errors("graph.hpp", "(void)sb::Graph::create({}, {});")
    return "" if "include <sparkbone/graph_tools.hpp>" in said else f"no error names graph_tools.hpp\n{said}"


def assertion_fault(flag: str, status: int, message: str) -> str:
    source = '#include <sparkbone/core/config.hpp>\nint main(int count, char**) { SPARKBONE_ASSERT(count == 0, "a slip"); }'
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*sys.argv[1:], "-std=c++20", flag, "-xc++", "-", "-o", f"{folder}/slip"], input=source, text=True, check=True)
        run = subprocess.run([f"{folder}/slip"], capture_output=True, text=True, cwd=folder)
    return "" if (run.returncode, run.stderr) == (status, message) else f"{flag}: status {run.returncode}, '{run.stderr}'"


def main() -> int:
    with ThreadPoolExecutor(cpu_count()) as pool:
        outcomes = list(pool.map(lambda mistake: fault(*mistake), MISTAKES))
    outcomes += [assertion_fault("-UNDEBUG", -signal.SIGABRT, "sparkbone: a slip\n"), assertion_fault("-DNDEBUG", 0, "")]
    faults = [found for found in [*outcomes, *gpu_faults(), header_fault()] if found]
    print("\n".join(faults) or f"{len(MISTAKES + GPU_MISTAKES) + 1} mistakes are explained")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
