#include "png_textures.hpp"

#include "texture_paths.hpp"

namespace editor {

void PngTextures::refresh(const Document& document, example::EffectScene& scene) {
    std::map<std::string, Png> named;
    for (const sb::EffectLayer& layer : document.effect.layers) {
        const std::string& name = layer.material.texture;
        if (!is_png(name) || named.contains(name)) continue;
        const std::filesystem::path file = document.folder() / name;
        const FileStamp stamp = FileStamp::of(file);
        const Png& old = loaded_[name];
        const bool same = old.file == file && old.stamp == stamp;
        named[name] = same ? old : Png{file, stamp, scene.load_texture(name, file.string()).error().message};
    }
    loaded_ = std::move(named);
}

std::vector<std::string> PngTextures::errors() const {
    std::vector<std::string> errors;
    for (const auto& [name, png] : loaded_)
        if (!png.error.empty()) errors.push_back(png.error);
    return errors;
}

} // namespace editor
