#include "load.hpp"

#include <sparkbone/animation/convert.hpp>
#include <sparkbone/animation/skinner.hpp>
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
bool is_effect(const std::string& path) { return extension_of(path) == ".json"; }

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

sb::Model y_up(sb::Model model) {
    if (model.conventions.up == glm::vec3{0} || model.conventions.up == glm::vec3{0, 1, 0}) return model;
    return or_quit(sb::convert(std::move(model), {.up = {0, 1, 0}}));
}

void hide_meshes(sb::Model& model, const std::vector<std::string>& names) {
    std::string known;
    for (const sb::Mesh& mesh : model.meshes)
        if (mesh.primitive == 0) known += (known.empty() ? "'" : ", '") + mesh.name + "'";
    for (const std::string& name : names)
        if (known.find("'" + name + "'") == std::string::npos)
            quit(("no mesh '" + name + "'; the meshes are ").append(known));
    std::erase_if(model.meshes, [&](const sb::Mesh& mesh) {
        return std::find(names.begin(), names.end(), mesh.name) != names.end();
    });
}

sb::Aabb measure(const sb::Model& model, const sb::Clip* clip) {
    constexpr int steps = 16;
    sb::Skeleton<> skeleton{model.rig};
    if (clip != nullptr) skeleton.play(*clip, {.loop = false});
    sb::Aabb box;
    sb::Skinner skinner;
    std::vector<glm::vec3> positions;
    for (int step = 0; step <= (clip != nullptr ? steps : 0); ++step) {
        skeleton.update(step > 0 ? clip->duration() / steps : 0);
        for (const sb::Mesh& mesh : model.meshes) {
            positions.resize(mesh.positions.size());
            skinner.skin(model, mesh, skeleton, {positions});
            for (const glm::vec3& position : positions) box.add(position);
        }
        if (model.meshes.empty())
            for (const glm::mat4& matrix : skeleton.model_matrices()) box.add(glm::vec3{matrix[3]});
    }
    return box;
}

sb::Clip first_clip(const sb::Model& model, std::initializer_list<const char*> names) {
    for (const char* name : names)
        if (const sb::Result<sb::Clip> clip = model.find_clip(name)) return *clip;
    quit(model.find_clip(*names.begin()).error().message);
}

} // namespace example
