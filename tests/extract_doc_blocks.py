#!/usr/bin/env python3
"""Writes every C++ block of the given Markdown files into one source file: extract_doc_blocks.py OUT PAGE..."""
import re
import sys
from pathlib import Path

PRELUDE = """#include <glad/gl.h>
#include <sparkbone/effects.hpp>
#include <sparkbone/gl.hpp>
#include <sparkbone/gl/compute.hpp>
#include <sparkbone/gl/gpu_layers.hpp>
#include <sparkbone/graph_tools.hpp>
#include <sparkbone/io/cooked.hpp>
#include <sparkbone/io/effect.hpp>
#include <sparkbone/io/gltf.hpp>
#include <sparkbone/io/graph.hpp>
#include <sparkbone/io/motion.hpp>
#include <sparkbone/sparkbone.hpp>
namespace sb = sparkbone;

// What the samples take for granted.
extern float dt;
extern sb::Model model;
extern sb::Clip clip;
extern sb::Skeleton<> skeleton;
extern sb::Transform world;
extern sb::Effect effect;
extern glm::mat4 view;
"""


def as_source(page: Path, match: re.Match[str], number: int) -> str:
    line = match.string.count("\n", 0, match.start(1)) + 1
    code = f'#line {line} "{page.as_posix()}"\n{match[1]}'
    declares = re.search(r"^(template|void) ", match[1], re.MULTILINE)
    # An inline function that nothing calls is checked in full, but no code is made for it, which saves time.
    return f"namespace block_{number} {{\n{code}}}\n" if declares else f"inline void block_{number}() {{\n{code}}}\n"


def main() -> int:
    blocks = [(page, match) for page in map(Path, sys.argv[2:])
              for match in re.finditer(r"^```cpp\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
              if "int main(" not in match[1]]  # getting_started.py builds the one whole program.
    Path(sys.argv[1]).write_text(PRELUDE + "".join(as_source(*block, i) for i, block in enumerate(blocks)))
    return 0 if blocks else 1


if __name__ == "__main__":
    sys.exit(main())
