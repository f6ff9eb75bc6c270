#include "load.hpp"

#include <sparkbone/animation/convert.hpp>
#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/animation/skinner.hpp>

// What load.hpp does with a model once it is loaded.
namespace example {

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
