#pragma once

#include "../io/files.hpp"
#include "library.hpp"

#include <sparkbone/io/effect.hpp>

namespace test {

inline const std::filesystem::path source_dir = SOURCE_DIR;

inline std::string text_of(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>{file}, {}};
}

// What a file is saved as once it has been loaded, or why it was not.
inline std::string resaved(std::string_view text) {
    const sb::Result<sb::EffectAsset> asset = sb::parse_effect(text, game_library());
    if (!asset) return asset.error().message;
    const sb::Result<std::string> saved = sb::save_effect(asset->desc(), game_library());
    return saved ? *saved : "not saved: " + saved.error().message;
}

// A file in its saved form.
inline const std::string sparks_file = R"({
  "version": 1,
  "parameters": [
    {"type": "number", "name": "power"}
  ],
  "layers": [
    {
      "name": "étincelles 🔥",
      "delay": 0.25,
      "emitter": {
        "rate": {"parameter": "power", "times": 120},
        "shape": {"type": "cone", "angle": 0.3},
        "start": {"speed": [2, 4.5], "lifetime": "endless"}
      },
      "modules": [
        {"type": "gravity", "acceleration": [0, -9.81, 0]},
        {"type": "size_over_life", "curve": [[0, 1], [1, 0]]},
        {"type": "magnet", "pull": 2}
      ],
      "material": {"texture": "spark", "blend": "additive"}
    }
  ]
}
)";

} // namespace test
