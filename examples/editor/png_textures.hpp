#pragma once

#include "document.hpp"
#include "support/effect_scene.hpp"

#include <map>

namespace editor {

/// Keeps a scene's textures in step with the PNG files that an effect names.
class PngTextures {
public:
    /// Loads the files that are newly named or were written since the last call.
    void refresh(const Document& document, example::EffectScene& scene);
    /// Why each of them could not be loaded.
    [[nodiscard]] std::vector<std::string> errors() const;

private:
    struct Png {
        std::filesystem::path file;
        FileStamp stamp;
        std::string error;
    };

    std::map<std::string, Png> loaded_;
};

} // namespace editor
