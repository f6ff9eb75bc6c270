#!/usr/bin/env python3
"""Draws the speed-ups in the output of one or more runs of `./dev bench` as an SVG: chart.py < output.txt > docs/pictures/performance.svg"""
import math
import re
import statistics
import sys

ROW = re.compile(r"^(\S.{29}) (.{35}) +\S+ +\S+ +([\d.]+)x faster(?: +([\d.]+)x)?", re.MULTILINE)
LEFT, PER_DOUBLING, PITCH = 470, 46, 24


def across(ratio: float) -> float:
    return LEFT + PER_DOUBLING * math.log2(ratio)


def main() -> None:
    ratios: dict[tuple[str, str, str], list[float]] = {}
    for work, against, ratio, target in ROW.findall(sys.stdin.read()):
        ratios.setdefault((work, against, target), []).append(float(ratio))
    rows = [(work, against, statistics.median(found), target) for (work, against, target), found in ratios.items()]
    height = PITCH * (len(rows) + 2)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="860" height="{height}" font-family="sans-serif" font-size="13">')
    print('<rect width="100%" height="100%" fill="white"/>')
    print(f'<text x="{LEFT}" y="17">times faster (log scale); a black mark is the target</text>')
    for index, (work, against, ratio, target) in enumerate(rows):
        y, end = PITCH * (index + 1) + 4, across(ratio)
        color = "#d9822b" if target and ratio < float(target) else "#2b7bba"
        print(f'<text x="{LEFT - 30}" y="{y + 13}" text-anchor="end">{work.strip()} vs {against.strip()}</text>')
        print(f'<rect x="{min(LEFT, end):.0f}" y="{y}" width="{abs(end - LEFT):.0f}" height="17" fill="{color}"/>')
        mark = across(float(target)) if target else LEFT
        if target:
            print(f'<rect x="{mark:.0f}" y="{y - 2}" width="2" height="21"/>')
        print(f'<text x="{max(end, mark) + 6:.0f}" y="{y + 13}">{ratio:.3g}</text>')
    print("</svg>")


if __name__ == "__main__":
    main()
