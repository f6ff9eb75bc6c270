#!/usr/bin/env python3
"""Uses the examples as a pipeline would: cooking.py cook|corpus|playground EXAMPLES_FOLDER [CORPUS]"""
import json
import math
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging import SKIPPED, run

TESTS = Path(__file__).resolve().parent
EXAMPLES = Path(sys.argv[2])
COOK, INSPECT, PLAYGROUND = (EXAMPLES / name for name in ("cook", "inspect", "playground"))
FIGURE = TESTS / "stored" / "figure_1.sbm"


def require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}")


def refuses(cause: str, *command: str | Path, most_bytes: int = resource.RLIM_INFINITY) -> None:
    def fill_disk() -> None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=fill_disk)
    require(done.returncode == 1 and cause in done.stderr, f"refused with '{cause}': {done.stderr}")


def places(file: Path, clip: str, time: float) -> dict[str, list[float]]:
    pose = json.loads(run(INSPECT, file, "--json", "--clip", clip, "--time", str(time)))
    return {node["name"]: node["world"][12:15] for node in pose["nodes"]}


def arm(file: Path, length: float, degrees: float, prefix: str = "") -> Path:
    """An arm along Y, whose shoulder turns about Z in a second."""
    file.write_text(f"""HIERARCHY\nROOT {prefix}shoulder\n{{ OFFSET 0 0 0 CHANNELS 1 Zrotation
        JOINT {prefix}elbow\n{{ OFFSET 0 {length} 0 CHANNELS 0 End Site\n{{ OFFSET 0 {length} 0 }} }} }}
        MOTION\nFrames: 3\nFrame Time: 0.5\n0\n{degrees / 2}\n{degrees}\n""")
    return file


def check_cook(folder: Path) -> None:
    out, base = folder / "out.sbm", arm(folder / "base.bvh", 50, 0)
    later = [arm(folder / "left.bvh", 50, 90, "rig:"), arm(folder / "long.bvh", 70, -90)]
    report = run(COOK, base, *later, "-o", out, "--file-unit", "0.01", "--file-up", "y", "--unit", "1", "--up", "z", "--tolerance", "0.001")
    require("bound 'left'" in report and "retargeted 'long'" in report, "the same skeleton is bound, and another retargeted")
    require("worst error" in report and f"{out.stat().st_size} bytes" in report, "it prints the error and the size")
    for clip, time, expected in ("left", 0, [0, 0, 0.5]), ("left", 1, [-0.5, 0, 0]), ("long", 1, [0.5, 0, 0]):
        require(math.dist(places(out, clip, time)["elbow"], expected) < 1e-3, f"'{clip}' at {time} s, in metres with Z up")

    run(COOK, FIGURE, "-o", out)
    require(out.read_bytes() == FIGURE.read_bytes(), "a cooked file cooks to itself")
    refuses("no such file", COOK, base, folder / "gone.bvh", "-o", out)
    refuses("add --file-unit", COOK, base, "--unit", "1", "-o", out)
    refuses("cannot be written", COOK, base, "-o", out, most_bytes=100)
    (folder / "folder.sbm").mkdir()
    refuses("not an ordinary file", COOK, base, "-o", folder / "folder.sbm")
    refuses("so use .sbm", COOK, base, "-o", base)
    require(out.read_bytes() == FIGURE.read_bytes() and not list(folder.glob("*.tmp")), "failures leave the old output, and no other")
    run(COOK, base, later[0], "--clips-only", "-o", out)
    refuses("clips alone", INSPECT, out)
    run(COOK, base, out, "-o", folder / "joined.sbm")
    require(math.dist(places(folder / "joined.sbm", "out", 1)["elbow"], [-50, 0, 0]) < 1e-3, "a file of clips alone can be merged")
    refuses("another rest pose", COOK, later[1], out, "-o", folder / "joined.sbm")


def check_corpus(folder: Path) -> None:
    files = [file for file in sorted(Path(sys.argv[3]).glob("models/*")) if file.suffix in (".gltf", ".glb", ".bvh", ".mesh")]
    if not files:
        print("skipped: there is no corpus")
        sys.exit(SKIPPED)
    for file in files:
        run(COOK, file, "-o", folder / "out.sbm")
        summary = run(INSPECT, file)
        flags = ["--json"] if "\nclips: 0" in summary else ["--json", "--clip", "0", "--time", "0.37"]
        require(run(INSPECT, folder / "out.sbm") == summary and run(INSPECT, folder / "out.sbm", *flags) == run(INSPECT, file, *flags), file.name)

    knight, capture = (Path(sys.argv[3]) / name for name in ("models/Knight.glb", "capture"))
    walk = [knight, capture / "Male1_B3_Walk.bvh", "-o", folder / "out.sbm"]
    refuses("rests folded or twisted", COOK, *walk)
    run(COOK, *walk, "--stance", capture / "Male1_A1_Stand.bvh")
    pose = places(folder / "out.sbm", "Male1_B3_Walk", 1)
    require(pose["head"][1] - pose["hips"][1] > 0.95 * math.dist(pose["head"], pose["hips"]), "with a stance, the Knight walks upright")
    run(COOK, walk[1], FIGURE, *walk[2:], "--stance", capture / "Male1_A1_Stand.bvh")
    pose = places(folder / "out.sbm", "figure_1/Walk", 0.3)
    require(pose["Head"][1] - pose["Hips"][1] > 0.95 * math.dist(pose["Head"], pose["Hips"]), "the stance serves the first file too")


def check_playground(folder: Path) -> None:
    state, whole, resumed = folder / "state", folder / "whole.png", folder / "resumed.png"
    if "cannot open a window" in subprocess.run([PLAYGROUND, "--frames", "1", "--save", state], capture_output=True, text=True).stderr:
        print("skipped: there is no OpenGL")
        sys.exit(SKIPPED)
    # In a jump, with the cape flying; in an attack, with its warp and ribbon; and dancing, with sparks from the skin.
    for first, rest, model in (150, 50, []), (620, 5, ["--model", FIGURE]), (1340, 10, ["--model", FIGURE]):
        run(PLAYGROUND, *model, "--frames", str(first), "--save", state)
        run(PLAYGROUND, *model, "--load", state, "--frames", str(rest), "--screenshot", resumed)
        run(PLAYGROUND, *model, "--frames", str(first + rest), "--screenshot", whole)
        require(resumed.read_bytes() == whole.read_bytes(), f"frame {first + rest} is the same after a save at {first}")
    refuses("it was saved for another graph", PLAYGROUND, "--load", state, "--screenshot", resumed)
    for name in "Knight.glb", "AnimationLibrary_Godot_Standard.gltf":
        if len(sys.argv) > 3 and (model_file := Path(sys.argv[3]) / "models" / name).exists():
            run(PLAYGROUND, "--model", model_file, "--frames", "1500", "--save", state)
    check_reload(folder)


def check_reload(folder: Path) -> None:
    graph, draft = folder / "my.graph.json", folder / "draft"
    good = (TESTS.parent / "examples" / "graphs" / "hero.graph.json").read_text()
    bad = good.replace('"to": "hit 2"', '"to": "hit two"')
    line = bad[:bad.index("hit two")].count("\n") + 1
    graph.write_text(bad)
    command = [PLAYGROUND, "--graph", graph, "--frames", "1000000", "--save", folder / "unused"]
    refuses(f"line {line}: ", *command)
    graph.write_text(good)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as game:
        try:
            for heard, text in ("WASD", bad), (f"line {line}: ", good.replace('"stand_off": 1.3', '"stand_off": 1')), ("reloaded", good):
                require(any(heard in said for said in game.stdout), f"the running game says '{heard}'")
                draft.write_text(text)
                draft.replace(graph)
        finally:
            game.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"cook": check_cook, "corpus": check_corpus, "playground": check_playground}[sys.argv[1]](Path(scratch))
