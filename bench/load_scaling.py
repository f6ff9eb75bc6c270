#!/usr/bin/env python3
"""Times `inspect` on a GLB repeated 1 to 10 times in one file: load_scaling.py INSPECT FILE.glb"""
import copy
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

# The list that each kind of index points into. Nodes are not repeated, so every copy's clips drive the same rig.
INDICES = {"bufferView": "bufferViews", "input": "accessors", "output": "accessors", "indices": "accessors",
           "material": "materials", "source": "images", "index": "textures", "mesh": "meshes"}
LISTS = ["bufferViews", "accessors", "animations", "meshes", "materials", "images", "textures"]


def shift(value: Any, offsets: dict[str, int]) -> None:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []:
        if key == "attributes":
            value[key] = {name: index + offsets["accessors"] for name, index in item.items()}
        elif key in INDICES and isinstance(item, int):
            value[key] += offsets[INDICES[key]]
        else:
            shift(item, offsets)


def repeated(glb: bytes, times: int) -> bytes:
    length = struct.unpack_from("<I", glb, 12)[0]
    original, binary = json.loads(glb[20:20 + length]), glb[28 + length:]
    whole = copy.deepcopy(original)
    for number in range(1, times):
        part = {name: copy.deepcopy(original[name]) for name in LISTS}
        part["nodes"] = [{key: node[key] for key in ("mesh", "skin") if key in node} for node in original["nodes"] if "mesh" in node]
        shift(part, {name: len(whole[name]) for name in LISTS})
        for view in part["bufferViews"]:
            view["byteOffset"] = view.get("byteOffset", 0) + number * len(binary)
        for name, items in part.items():
            whole[name] += items
    whole["buffers"][0]["byteLength"] = times * len(binary)
    text = json.dumps(whole, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", times * len(binary), b"BIN") + binary * times
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def main() -> None:
    if sys.argv[1] == "--write":
        Path(sys.argv[4]).write_bytes(repeated(Path(sys.argv[2]).read_bytes(), int(sys.argv[3])))
        return
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, 3, 10):
            path = Path(folder) / "repeated.glb"
            # Written by another process, since a child's peak memory starts from its parent's.
            subprocess.run([sys.executable, __file__, "--write", sys.argv[2], str(times), path], check=True)
            start = time.perf_counter()
            _, status, usage = os.wait4(subprocess.Popen([sys.argv[1], path], stdout=subprocess.DEVNULL).pid, 0)
            if status:
                sys.exit("inspect failed")
            print(f"{times:2}x: {time.perf_counter() - start:.2f} s, {usage.ru_maxrss / 1024:.0f} MiB at peak")


if __name__ == "__main__":
    main()
