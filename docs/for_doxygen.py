#!/usr/bin/env python3
"""Prints a header as Doxygen should see it, with every line where it was: for_doxygen.py HEADER"""
import re
import sys
from pathlib import Path


def main() -> None:
    path = Path(sys.argv[1])
    text = path.read_text()
    if path.suffix == ".hpp":
        # Doxygen checks free functions only in files and namespaces that are themselves documented.
        text = text.replace("#pragma once", "/** @file */", 1)
        text = re.sub(r"^(namespace sparkbone\S* \{)", r"/** Part of the library. */ \1", text, flags=re.MULTILINE)
        # Users never name the namespaces of the instruction set and of the linked decoders.
        text = re.sub(r"^(inline namespace SPARKBONE_DETAIL_\w+ \{|\} // namespace SPARKBONE_DETAIL_\w+)$", "", text,
                      flags=re.MULTILINE)
    sys.stdout.write(text)


if __name__ == "__main__":
    main()
