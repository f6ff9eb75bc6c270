#include "load.hpp"

#include <sparkbone/io/assimp.hpp>
#include <sparkbone/io/bvh.hpp>
#include <sparkbone/io/cooked.hpp>
#include <sparkbone/io/gltf.hpp>
#ifdef EXAMPLES_HAVE_UFBX
#include <sparkbone/io/fbx.hpp>
#endif

#include <cctype>
#include <locale>

namespace example {

namespace {

std::string extension_of(const std::string& path) {
    std::string extension = std::filesystem::path{path}.extension().string();
    for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
    return extension;
}

sb::Result<sb::Model> load_other(const std::string& path, const std::string& extension,
                                 const sb::LoadOptions& options) {
    if (is_cooked(path)) return sb::load_model(path);
#ifdef EXAMPLES_HAVE_UFBX
    if (extension == ".fbx") return sb::load_fbx(path, options);
#endif
    return extension == ".bvh" ? sb::load_bvh(path, options) : sb::load_assimp(path, options);
}

} // namespace

bool is_cooked(const std::string& path) { return extension_of(path) == ".sbm"; }
bool is_effect(const std::string& path) { return extension_of(path) == ".json" && !is_graph(path); }

bool is_graph(const std::string& path) {
    return extension_of(path) == ".json" && extension_of(std::filesystem::path{path}.stem().string()) == ".graph";
}

sb::Result<sb::Model> load_model(const std::string& path, bool decode_images, const std::string& scene) {
    const std::string extension = extension_of(path);
    const bool gltf = extension == ".gltf" || extension == ".glb" || extension == ".vrm";
    const sb::LoadOptions options{.decode_images = decode_images, .scene = scene};
    if (!gltf && !scene.empty()) return sb::Error{path + ": only a glTF file has scenes to choose from"};
    sb::Result<sb::Model> model = gltf ? sb::load_gltf(path, options) : load_other(path, extension, options);
    if (!model) return model;
    for (sb::Image& image : model->images) {
        if (gltf || !decode_images || image.encoded.empty()) continue;
        if (const sb::Result<void> decoded = sb::decode_image(image); !decoded)
            model->warnings.push_back(decoded.error().message);
    }
    for (const std::string& warning : model->warnings)
        std::fprintf(stderr, "%s: warning: %s\n", path.c_str(), warning.c_str());
    return model;
}

} // namespace example
