#!/usr/bin/env python3
"""Runs a drawing example, and checks that its picture shows its subject: pictures.py EXAMPLE PROGRAM

A subject is found by colours that the ground, the sky and the panel lack, in the part of the picture where it belongs.
The limits are about half of what is drawn, so that another driver or other random numbers pass too. The pictures are
left in the working folder."""
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

SKIPPED = 77
try:
    from PIL import Image, ImageChops
except ImportError:
    print("skipped: Pillow (python3-pil) is not installed")
    sys.exit(SKIPPED)

SEEDS = Path(__file__).resolve().parent / "fuzz" / "seeds"
EFFECTS = Path(__file__).resolve().parents[1] / "examples" / "effects"

Colour = Callable[[int, int, int], bool]
Box = tuple[float, float, float, float]  # Left, top, right and bottom, as shares of the picture.
Point = tuple[int, int]


@dataclass(frozen=True)
class Subject:
    name: str
    colour: Colour
    box: Box
    pixels: int  # It covers at least this many, and at most five times as many: more would be a flood of colour.
    patches: int = 1  # It falls into at least this many separate pieces.


def lit(r: int, g: int, b: int) -> bool:
    return max(r, g, b) > 150


def shirt(r: int, g: int, b: int) -> bool:
    return r > 90 and r > 2 * g and r > 3 * b


def trousers(r: int, g: int, b: int) -> bool:
    return b > 50 and b > 2 * r and b > 1.4 * g


def orange(r: int, g: int, b: int) -> bool:
    return r > 140 and r > g and r > 2.5 * b


def yellow(r: int, g: int, b: int) -> bool:
    return r > 220 and g > 150 and b < r - 60


def green(r: int, g: int, b: int) -> bool:
    return g > 150 and g > 1.3 * r and g > 1.3 * b


def dim_green(r: int, g: int, b: int) -> bool:
    return g > 60 and g > 2 * r and g > b


def purple(r: int, g: int, b: int) -> bool:
    return min(r, b) > 60 + g


def grey(r: int, g: int, b: int) -> bool:
    return 70 < min(r, g, b) and max(r, g, b) < min(r, g, b) + 20


def pale_blue(r: int, g: int, b: int) -> bool:
    return b > 35 and b > r + 8


def wet(r: int, g: int, b: int) -> bool:
    return 60 < r < b


def blue(r: int, g: int, b: int) -> bool:
    return b > r + 40


def glowing_blue(r: int, g: int, b: int) -> bool:
    return b > 170 and b > 1.2 * r


def cell(column: int, row: int, top: float = 0, bottom: float = 1) -> Box:
    """A band of one of the six views to the right of the effects' panel."""
    panel = 330 / 1410
    width = (1 - panel) / 3
    return panel + column * width, (row + top) / 2, panel + (column + 1) * width, (row + bottom) / 2


def played(effect: str, frames: int, *subjects: Subject) -> tuple[list[str], list[Subject]]:
    return ["--effect", effect, "--frames", str(frames)], list(subjects)


WALKER = [Subject("shirt", shirt, (0.3, 0.35, 0.6, 0.5), 170), Subject("legs", trousers, (0.3, 0.46, 0.6, 0.62), 400)]
BESIDE_PANEL = (0.3, 0, 1, 1)
EDITOR_VIEW = (0.2, 0.07, 0.66, 0.78)

# For each example, the flags of each run and what its picture must show.
SCENES: dict[str, list[tuple[list[str], list[Subject]]]] = {
    "fountain": [(["--frames", "120"], [
        Subject("jet above the basin", lit, (0.3, 0.3, 0.65, 0.55), 4500),
        Subject("falling drops", lit, (0.1, 0.6, 0.9, 0.95), 3800, patches=10)])],
    "galaxy": [(["--frames", "10", "--count", "200000"], [
        Subject("bulge", yellow, (0.4, 0.35, 0.6, 0.55), 1500),
        Subject("arms", glowing_blue, (0.1, 0.2, 0.9, 0.8), 8000, patches=50)])],
    "walker": [(["--frames", "30"], WALKER), (["--frames", "30", "--skinning", "cpu"], WALKER)],
    # Drawing takes the time, and this many are enough for the farthest to be posed at a lower rate.
    "crowd": [(["--frames", "30", "--count", "150", "--show-rates"], [
        Subject("near figures", green, (0, 0.25, 1, 1), 18000, patches=100),
        Subject("far figures", orange, (0, 0.15, 1, 0.45), 3200, patches=15)])],
    "viewer": [
        ([str(SEEDS / "triangle.gltf"), "--frames", "10"], [Subject("textured mesh", purple, BESIDE_PANEL, 22000)]),
        ([str(SEEDS / "arm.bvh"), "--frames", "10"], [Subject("bones", orange, BESIDE_PANEL, 400, patches=2)])],
    "effects": [(["--frames", "150"], [
        Subject("fire", orange, cell(0, 0), 1900),
        Subject("smoke", grey, cell(1, 0, bottom=0.55), 4300),
        Subject("sparks", orange, cell(2, 0), 2000, patches=50),
        Subject("rain", pale_blue, cell(0, 1, bottom=0.55), 1700, patches=40),
        Subject("fireworks", lit, cell(1, 1, bottom=0.55), 1500, patches=20),
        Subject("ribbon", blue, cell(2, 1), 3000)])],
    "gallery": [
        played("explosion", 33, Subject("fireball", orange, (0.25, 0.3, 0.75, 0.9), 45000),
               Subject("sparks", lit, (0, 0, 1, 0.25), 750, patches=5)),
        played("campfire", 120, Subject("flames", orange, (0.4, 0.3, 0.6, 0.65), 7000)),
        played("missile", 84, Subject("smoke trail", grey, (0.15, 0.1, 0.45, 0.6), 6000)),
        played("lightning", 22, Subject("bolt", lit, (0.3, 0.3, 0.7, 0.7), 1800)),
        played("rain", 60, Subject("drops", wet, (0, 0, 1, 0.25), 4500, patches=50),
               Subject("ripples", wet, (0, 0.8, 1, 1), 2900, patches=50)),
        played("snow", 60, Subject("flakes", lit, (0, 0, 1, 0.35), 2500, patches=50)),
        played("portal", 120, Subject("whirl", purple, (0.35, 0.2, 0.65, 0.7), 16000)),
        played("healing_aura", 150, Subject("aura", green, (0.3, 0.3, 0.7, 1), 9400)),
        played("muzzle_flash", 32, Subject("flash", orange, (0.3, 0.3, 0.55, 0.55), 1900),
               Subject("impact", orange, (0.62, 0.1, 1, 0.8), 700, patches=20)),
        played("fireworks", 150, Subject("stars", lit, (0, 0, 1, 0.55), 14000, patches=40)),
        played("waterfall", 100, Subject("fall", lit, (0.4, 0.25, 0.6, 0.65), 19000)),
        played("pickup", 24, Subject("coin", orange, (0.4, 0.3, 0.6, 0.65), 19000))],
    "editor": [
        (["--frames", "90"], [Subject("new effect", orange, EDITOR_VIEW, 9500, patches=5)]),
        ([str(EFFECTS / "healing_aura.effect.json"), "--frames", "150"], [
            Subject("aura", green, EDITOR_VIEW, 15000),
            Subject("layers' names", lit, (0.05, 0.1, 0.13, 0.41), 430, patches=20),
            Subject("timeline", blue, (0.2, 0.88, 0.66, 1), 7700, patches=3)])],
    "sdl_scene": [(["--frames", "150"], [
        Subject("campfire", orange, (0.1, 0.5, 0.3, 0.9), 1100),
        Subject("portal", blue, (0.35, 0.3, 0.65, 0.9), 20000),
        Subject("aura", dim_green, (0.68, 0.3, 0.95, 0.9), 4000)])],
    "matching": [(["--frames", "450"], [
        Subject("shirt", shirt, (0.4, 0.3, 0.6, 0.5), 2000),
        Subject("predicted path", yellow, (0.45, 0.65, 0.7, 0.95), 300),
        Subject("matched path", glowing_blue, (0.45, 0.65, 0.7, 0.95), 700)])],
    "playground": [(["--frames", "30"], [
        Subject("cape, plume and tabard", shirt, (0.3, 0.2, 0.5, 0.8), 2100, patches=3),
        Subject("tunic", trousers, (0.3, 0.4, 0.5, 0.7), 1000),
        Subject("overlay's text", lit, (0, 0, 0.33, 0.12), 390, patches=40)]),
        (["--frames", "696", "--no-overlay"], [
            Subject("cape", shirt, (0.2, 0.3, 0.5, 0.8), 2400),
            Subject("sword's trail", glowing_blue, (0.3, 0, 0.9, 0.35), 16000)])],
}
# With these flags, the other processor or OpenGL ES must draw the same first picture.
TWINS = {"fountain": ["--gpu", "--es"], "galaxy": ["--cpu"],
         **{example: ["--es"] for example in ("walker", "crowd", "viewer", "gallery", "playground")}}


def points_of(subject: Subject, picture: Image.Image) -> set[Point]:
    left, top, right, bottom = (round(share * side) for share, side in zip(subject.box, picture.size * 2))
    pixels = picture.load()
    return {(x, y) for y in range(top, bottom) for x in range(left, right) if subject.colour(*pixels[x, y])}


def patch_sizes(points: set[Point]) -> Iterator[int]:
    """The size of each group of points that touch."""
    unseen = set(points)
    while unseen:
        patch = [unseen.pop()]
        for x, y in patch:
            touching = unseen & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            unseen -= touching
            patch.extend(touching)
        yield len(patch)


def shows(picture: Image.Image, subject: Subject) -> bool:
    points = points_of(subject, picture)
    patches = sum(size >= 3 for size in patch_sizes(points))
    shown = subject.pixels <= len(points) <= 5 * subject.pixels and patches >= subject.patches
    print(f"{'ok' if shown else 'FAILED'}: {subject.name}: {len(points)} pixels in {patches} patches; "
          f"wanted {subject.pixels} to {5 * subject.pixels} in at least {subject.patches}")
    return shown


def draw(program: str, flags: list[str], file: Path) -> Image.Image:
    file.unlink(missing_ok=True)
    done = subprocess.run([program, *flags, "--screenshot", file], capture_output=True, text=True,
                          env={**os.environ, "MESA_GLES_VERSION_OVERRIDE": "3.0"})
    if "cannot open a window for OpenGL" in done.stderr or "need OpenGL 4.3" in done.stderr:
        print(f"skipped: {done.stderr}")
        sys.exit(SKIPPED)
    if done.returncode:
        sys.exit(f"{program} {' '.join(flags)} ended with status {done.returncode}\n{done.stdout}{done.stderr}")
    print(file.resolve())
    if "there is no " in done.stdout:
        sys.exit(f"a texture or mesh is missing: {done.stdout}")
    return Image.open(file).convert("RGB")


def main() -> int:
    if len(sys.argv) != 3 or sys.argv[1] not in SCENES:
        sys.exit(f"{__doc__}\nThe examples are {', '.join(SCENES)}.")
    example, program = sys.argv[1:]
    results: list[bool] = []
    for number, (flags, subjects) in enumerate(SCENES[example], 1):
        picture = draw(program, flags, Path(f"{example}_{number}.png"))
        results += [shows(picture, subject) for subject in subjects]
        for flag in TWINS.get(example, []) if number == 1 else []:
            twin = draw(program, [*flags, flag], Path(f"{example}_{number}_twin.png"))
            differing = sum(max(pixel) > 8 for pixel in ImageChops.difference(picture, twin).getdata())
            print(f"{differing} pixels differ with {flag}")
            results.append(differing < 500)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
