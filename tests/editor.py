#!/usr/bin/env python3
"""Drives the effect editor with real clicks and keys on an X server of its own: editor.py PROGRAM

The editor takes input in order however slow its frames are, and prints a line for each thing that it does with a file.
So nothing here sleeps: it sends input, waits for a line, and then looks at the file."""
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

SKIPPED = 77
PATIENCE = 120  # Seconds. Only a failure waits this long.

# Places in the window. Rows are 26 high in any font, so a new field above one of these moves it by that much.
SECOND_LAYER = (150, 121)
RATE = (1240, 289)
RATE_EDGE = (1160, 289)  # A second press in the same place would be a double click.
INNER_RADIUS = (1240, 551)
EMITTER_TAB = (998, 74)
MODULES_TAB = (1110, 74)
CURVE_MIDDLE = (1180, 226)  # The curve is 402 by 86.
CURVE_START = (979, 183)

Json = dict[str, Any]


def effect(rate: float, priority: int = 4) -> Json:
    return {"version": 1, "priority": priority, "layers": [
        {"name": "fire", "emitter": {"rate": rate, "shape": {"type": "sphere"}}, "material": {"texture": "art/a.png"},
         "modules": [{"type": "size_over_life", "curve": [[0, 1], [1, 0]]}]},
        {"name": "smoke", "emitter": {"source": {"layer": "fire"}}, "renderer": {"type": "hidden"}}]}


def check(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"FAILED: {what}: found {found!r}, wanted {wanted!r}")
    print(f"ok: {what}")


@contextmanager
def running(*command: str | Path) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], check=True, stdout=subprocess.PIPE, text=True,
                          timeout=PATIENCE).stdout.strip()


class Editor:
    def __init__(self, process: subprocess.Popen[str], file: Path) -> None:
        self.process = process
        self.file = file
        self.lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()
        self.expect("Opened")
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", "sparkbone editor")
        xdotool("windowfocus", "--sync", self.window)

    def listen(self) -> None:
        for line in self.process.stdout:
            self.lines.put(line)
        self.lines.put(None)

    def expect(self, text: str) -> None:
        try:
            while (line := self.lines.get(timeout=PATIENCE)) is not None:
                print(f"    {line}", end="")
                if text in line:
                    return
        except queue.Empty:
            pass
        sys.exit(f"FAILED: the editor never said '{text}'")

    def press(self, *keys: str) -> None:
        xdotool("key", *keys)

    def type(self, text: str) -> None:
        xdotool("type", text)
        self.press("Return")

    def click(self, place: tuple[int, int], button: int = 1) -> None:
        xdotool("mousemove", "--window", self.window, *place, "mousedown", button, "mouseup", button)

    def drag(self, place: tuple[int, int], right: int, down: int) -> None:
        xdotool("mousemove", "--window", self.window, *place, "mousedown", 1,
                "mousemove_relative", "--", right, down, "mouseup", 1)

    def fill(self, place: tuple[int, int], number: float | str) -> None:
        self.click(place)
        self.type(str(number))

    def on_disk(self) -> Json:
        return json.loads(self.file.read_text())

    def save(self) -> Json:
        self.press("ctrl+s")
        self.expect("Saved")
        return self.on_disk()


def rate_of(saved: Json) -> float:
    return saved["layers"][0]["emitter"]["rate"]


def names_of(saved: Json) -> list[str]:
    return [layer["name"] for layer in saved["layers"]]


def edits_and_undoes(editor: Editor) -> None:
    editor.fill(RATE, "12,5")
    check("a decimal comma is a point", rate_of(editor.save()), 12.5)
    editor.press("ctrl+z")
    editor.fill(RATE, 125)
    check("a typed number is saved", rate_of(editor.save()), 125)
    editor.drag(RATE_EDGE, 30, 0)
    check("a dragged number is saved", rate_of(editor.save()), 155)
    editor.press("ctrl+z", "ctrl+z")
    check("a drag is one step, and so is a typed number", rate_of(editor.save()), 10)
    editor.press("ctrl+y")
    check("redo", rate_of(editor.save()), 125)

    editor.press("F2")
    editor.type("50%s ##hot")
    editor.press("ctrl+d")
    saved = editor.save()
    check("rename and duplicate", names_of(saved), ["50%s ##hot", "50%s ##hot 2", "smoke"])
    check("a source follows its layer's name", saved["layers"][2]["emitter"]["source"]["layer"], "50%s ##hot")
    editor.drag(SECOND_LAYER, 0, 26)
    check("a dragged layer moves", names_of(editor.save()), ["50%s ##hot", "smoke", "50%s ##hot 2"])
    editor.press("Delete", "Up")
    check("remove", names_of(editor.save()), ["50%s ##hot", "smoke"])


def edits_a_curve(editor: Editor) -> None:
    def curve() -> list[list[float]]:
        return editor.save()["layers"][0]["modules"][0]["curve"]

    editor.click(MODULES_TAB)
    editor.click(CURVE_MIDDLE)
    check("a click adds a key", curve(), [[0, 1], [0.5, 0.5], [1, 0]])
    editor.drag(CURVE_START, 302, 86)
    check("a key that is dragged past another stays in order", curve(), [[0.5, 0.5], [0.75, 0], [1, 0]])
    editor.click(CURVE_MIDDLE, button=3)
    check("a right click removes a key", curve(), [[0.75, 0], [1, 0]])
    editor.click(EMITTER_TAB)


def keeps_an_invalid_edit(editor: Editor) -> None:
    before = editor.on_disk()
    editor.fill(INNER_RADIUS, 3)
    editor.fill(RATE, 60)
    editor.press("ctrl+s")
    editor.expect("inner_radius: is larger")
    check("an invalid effect is not saved", editor.on_disk(), before)
    editor.fill(INNER_RADIUS, 0.5)
    emitter = editor.save()["layers"][0]["emitter"]
    check("edits made meanwhile are kept", (emitter["rate"], emitter["shape"]["inner_radius"]), (60, 0.5))


def reloads(editor: Editor) -> None:
    editor.file.write_text(json.dumps(effect(rate=20, priority=9)))
    editor.expect("Reloaded")
    editor.fill(RATE, 21)
    saved = editor.save()
    check("an edit builds on the reloaded file", (saved["priority"], rate_of(saved)), (9, 21))

    editor.file.write_text('{"version": 1,\n"layres": []}')
    editor.expect("Not reloaded: line 2")
    editor.press("ctrl+s")
    editor.expect("Replace it?")
    editor.press("r")
    editor.expect("Saved")
    check("a broken file leaves the old effect", editor.on_disk(), saved)


def protects_both_sides_of_a_conflict(editor: Editor) -> None:
    editor.fill(RATE, 22)
    editor.press("ctrl+n")
    editor.expect("Save the changes")
    editor.press("Escape")
    editor.file.write_text(json.dumps(effect(rate=99)))
    editor.expect("has edits here too")
    editor.press("ctrl+s", "Escape", "ctrl+s")
    editor.expect("Replace it?")
    editor.expect("Replace it?")
    check("another program's change is not overwritten unasked", rate_of(editor.on_disk()), 99)
    editor.press("r")
    editor.expect("Saved")
    check("nor are the edits", rate_of(editor.on_disk()), 22)


def saves_elsewhere_and_opens(editor: Editor) -> None:
    first = editor.file
    editor.file = first.parent / "more" / "copy.effect.json"
    editor.file.parent.mkdir()
    editor.press("ctrl+shift+s")
    editor.type("more/copy")
    editor.expect("Saved copy.effect.json")
    check("a texture stays the same file", editor.on_disk()["layers"][0]["material"]["texture"], "../art/a.png")

    editor.fill(RATE, 23)
    editor.press("ctrl+o", "s")
    editor.expect("Saved")
    check("the question's Save saves", rate_of(editor.on_disk()), 23)
    editor.type(f"../{first.name}")
    editor.expect("Opened")
    editor.file = first
    check("the first file opens again", rate_of(editor.save()), 22)


def asks_before_quitting(editor: Editor) -> None:
    editor.fill(RATE, 24)
    editor.press("ctrl+q")
    editor.expect("Save the changes")
    editor.press("d")
    check("Discard quits", editor.process.wait(PATIENCE), 0)
    check("and saves nothing", rate_of(editor.on_disk()), 22)
    check("no temporary file is left", sorted(path.name for path in editor.file.parent.rglob("*")),
          ["copy.effect.json", "fire.effect.json", "more"])


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        print("skipped: Xvfb (xvfb) or xdotool is not installed")
        return SKIPPED
    # The server prints a free display's number once it is ready. A stalled key press must not repeat.
    server = "Xvfb -displayfd 1 -screen 0 1400x840x24 -nolisten tcp -noreset -ardelay 60000".split()
    with tempfile.TemporaryDirectory() as folder, running(*server) as xvfb:
        os.environ["DISPLAY"] = f":{int(xvfb.stdout.readline())}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        file = Path(folder) / "fire.effect.json"
        file.write_text(json.dumps(effect(rate=10)))
        with running(sys.argv[1], file) as process:
            editor = Editor(process, file)
            for part in (edits_and_undoes, edits_a_curve, keeps_an_invalid_edit, reloads,
                         protects_both_sides_of_a_conflict, saves_elsewhere_and_opens, asks_before_quitting):
                part(editor)
    return 0


if __name__ == "__main__":
    sys.exit(main())
