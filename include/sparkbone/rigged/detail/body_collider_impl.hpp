#pragma once

#include <sparkbone/rigged/body_collider.hpp>

// The workings of body_collider.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// A capsule along the points' longest spread, as thick as they lie from it on the whole.
inline Capsule capsule_round(std::span<const glm::vec3> points) {
    Aabb box;
    for (const glm::vec3& point : points) box.add(point);
    glm::mat3 spread{0};
    for (const glm::vec3& point : points) spread += glm::outerProduct(point - box.center(), point - box.center());
    glm::vec3 axis = normalize_or(box.size() + glm::vec3{0.1f, 0.2f, 0.3f} * length(box.size()), {0, 0, 1});
    for (int i = 0; i < 24; ++i) axis = normalize_or(spread * axis, axis);
    float low = 0;
    float high = 0;
    float squares = 0;
    for (const glm::vec3& point : points) {
        const glm::vec3 across = without(point - box.center(), axis);
        low = minimum(low, dot(point - box.center(), axis));
        high = maximum(high, dot(point - box.center(), axis));
        squares += dot(across, across);
    }
    const float radius = 1.1f * std::sqrt(squares / static_cast<float>(points.size()));
    const float inset = minimum(radius * 0.7f, (high - low) / 2);
    return {box.center() + axis * (low + inset), box.center() + axis * (high - inset), radius};
}

} // namespace detail

inline std::vector<BoneCapsule> fit_capsules(const Model& model, float least_size) {
    std::vector<std::vector<glm::vec3>> points(model.rig.size());
    for (const Mesh& mesh : model.meshes) {
        const Skin& skin = model.skins[mesh.skin];
        for (std::size_t vertex = 0; mesh.influences > 0 && vertex < mesh.positions.size(); ++vertex) {
            const std::size_t slot = mesh.joints[vertex * mesh.influences];
            points[skin.joints[slot]].push_back(
                detail::transform_point(skin.inverse_binds[slot], mesh.positions[vertex]));
        }
    }
    const auto size = [](const BoneCapsule& bone) {
        return length(bone.capsule.b - bone.capsule.a) + 2 * bone.capsule.radius;
    };
    std::vector<BoneCapsule> bones;
    float largest = 0;
    for (std::size_t joint = 0; joint < points.size(); ++joint)
        if (points[joint].size() >= 4)
            largest =
                maximum(largest, size(bones.emplace_back(BoneCapsule{joint, detail::capsule_round(points[joint])})));
    std::erase_if(bones, [&](const BoneCapsule& bone) { return size(bone) < largest * least_size; });
    return bones;
}

template <AnySkeleton S> void BodyCollider::follow(const S& skeleton, const Transform& world) {
    Aabb box;
    for (std::size_t i = 0; i < bones_.size(); ++i) {
        const glm::mat4 matrix = world.matrix() * skeleton.model_matrix(bones_[i].joint);
        if (!detail::is_finite(matrix)) continue; // It stays where it was.
        const Capsule& local = bones_[i].capsule;
        placed_[i] = {detail::transform_point(matrix, local.a), detail::transform_point(matrix, local.b),
                      local.radius * detail::largest_scale(matrix)};
    }
    for (const Capsule& capsule : placed_) {
        box.add(capsule.a, capsule.radius);
        box.add(capsule.b, capsule.radius);
    }
    count_ = bones_.size();
    around_ = {box.center(), length(box.size()) / 2};
}

} // namespace sparkbone
