#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/material.hpp>
#include <sparkbone/animation/spring_desc.hpp>

namespace sparkbone {

/// The units and the up axis of a model. Zero stands for a file that does not say.
struct Conventions {
    float meters_per_unit = 0; ///< 1 for metres, 0.01 for centimetres.
    glm::vec3 up{0};           ///< A unit vector.
};

/// Everything that a character file holds, as plain data.
struct Model {
    Rig rig{};                               ///< Every node of the file is a joint.
    std::vector<Skin> skins{};               ///< What the meshes are bound to.
    std::vector<Mesh> meshes{};              ///< One for each primitive on each node.
    std::vector<Material> materials{};       ///< What the meshes look like.
    std::vector<Image> images{};             ///< What the materials refer to.
    std::vector<Clip> clips{};               ///< All for `rig`.
    Conventions conventions{};               ///< As far as the file says.
    std::vector<std::size_t> source_nodes{}; ///< For each joint, its index among the file's nodes.
    std::vector<std::string> warnings{};     ///< What loading had to skip or mend.
    std::vector<std::string> joint_extras{}; ///< Each node's own data, as JSON text; no list if no node has any.
    std::vector<std::string> clip_extras{};  ///< The same for each clip.
    std::string scene_extras{};              ///< The same for the scene.
    std::string extras{};                    ///< The same for the whole file.
    SpringDesc springs{};                    ///< The hair and cloth of a VRM file, for `Springs`.

    /// A clip by its name or, failing that, by its index written as a number. The error lists the clips.
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] Result<Clip> find_clip(std::string_view name_or_index) const;
};

/// Checks every index, count and number that skinning and drawing rely on. Loaders have done so; call it on a
/// model that you built or changed.
SPARKBONE_DETAIL_ON_DEMAND
Result<void> validate(const Model& model);

} // namespace sparkbone

#include <sparkbone/animation/detail/model_impl.hpp>
