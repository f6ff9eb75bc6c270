#pragma once

#include <sparkbone/rigged/skin_emitter.hpp>

// The workings of skin_emitter.hpp, which includes this at its end.
namespace sparkbone {

inline Result<FromSkin> FromSkin::create(const Model& model, std::span<const std::size_t> meshes,
                                         const Allocator& allocator) {
    SPARKBONE_DETAIL_TRY(validate(model));
    for (const std::size_t mesh : meshes)
        if (mesh >= model.meshes.size()) return detail::error("skin emitter: mesh ", mesh, " does not exist");
    Surface surface{model.skins, {0}};
    for (const Skin& skin : model.skins)
        surface.first_matrix.push_back(surface.first_matrix.back() + skin.joints.size());

    const Skeleton<> at_rest{model.rig};
    Skinner skinner;
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    detail::ContentHash hash;
    hash.add_number(model.rig.content_id());
    for (std::size_t i = 0; i < (meshes.empty() ? model.meshes.size() : meshes.size()); ++i) {
        const Mesh& mesh = surface.meshes.emplace_back(model.meshes[meshes.empty() ? i : meshes[i]]);
        const auto first = surface.first_vertex.emplace_back(static_cast<std::uint32_t>(positions.size()));
        positions.resize(first + mesh.positions.size());
        skinner.skin(model, mesh, at_rest, {std::span{positions}.subspan(first)});
        for (const std::uint32_t index : mesh.indices) indices.push_back(first + index);
        detail::hash_surface(mesh.positions, mesh.indices, hash);
    }
    if (indices.empty()) return Error{"skin emitter: the meshes have no triangles"};
    Result<detail::AreaTable> table = detail::AreaTable::create(positions, indices);
    if (!table) return table.error();
    surface.table = std::move(*table);
    surface.content_id = hash.value();

    FromSkin shape;
    shape.now_ = {{surface.first_matrix.back(), allocator}, {model.rig.morph_count(), allocator}};
    shape.before_ = shape.now_;
    shape.surface_ = detail::Shared{std::move(surface)};
    shape.follow(at_rest, {}, 0);
    shape.following_ = false;
    return shape;
}

template <AnySkeleton S> void FromSkin::follow(const S& skeleton, const Transform& world, float dt) {
    SPARKBONE_ASSERT(surface_, "FromSkin: it has been moved from");
    std::swap(before_, now_);
    for (std::size_t i = 0; i < surface_->skins.size(); ++i)
        skin_matrices(surface_->skins[i], skeleton.model_matrices(),
                      now_.palette.span().subspan(surface_->first_matrix[i]), world.matrix());
    const std::span<const float> weights = skeleton.pose().morph_weights();
    std::copy_n(weights.begin(), minimum(weights.size(), now_.morphs.size()), now_.morphs.begin());
    dt_ = following_ ? detail::non_negative(dt) : 0.0f;
    following_ = true;
}

inline void FromSkin::operator()(Particle& p, Birth& birth) const {
    SPARKBONE_ASSERT(surface_, "FromSkin: it has been moved from");
    const detail::SurfacePoint point = surface_->table.pick(birth.random);
    const Triangle now = triangle(point, now_);
    const glm::vec3 position = now.corners * point.weights;
    glm::vec3 moved = dt_ > 0 ? position - triangle(point, before_).corners * point.weights : glm::vec3{0};
    if (!detail::is_finite(moved)) moved = glm::vec3{0};
    const glm::vec3 normal = detail::face_normal(now.corners[0], now.corners[1], now.corners[2]);
    // The skin is in the world, and Init works in the emitter's frame.
    p.position = birth.emitter.local_point(position - moved * (1 - birth.step_fraction));
    p.velocity = birth.emitter.local_vector(now.mirrored ? -normal : normal);
    if (dt_ > 0) birth.carried += birth.emitter.local_vector(moved * (inherit_velocity / dt_));
}

inline FromSkin::Triangle FromSkin::triangle(const detail::SurfacePoint& point, const Snapshot& pose) const {
    const std::vector<std::uint32_t>& starts = surface_->first_vertex;
    const auto index =
        static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), point.corners[0]) - starts.begin() - 1);
    const Mesh& mesh = surface_->meshes[index];
    const glm::mat4* palette = &pose.palette[surface_->first_matrix[mesh.skin]];
    glm::mat3 corners{0};
    for (glm::length_t corner = 0; corner < 3; ++corner) {
        const std::size_t vertex = point.corners[corner] - starts[index];
        glm::vec3 position = mesh.positions[vertex];
        for (std::size_t target = 0; target < mesh.morph_targets.size(); ++target)
            if (!mesh.morph_targets[target].positions.empty())
                position += mesh.morph_targets[target].positions[vertex] * pose.morphs[mesh.first_morph + target];
        if (mesh.influences == 0) corners[corner] = detail::transform_point(palette[0], position);
        for (std::size_t i = vertex * mesh.influences; i < (vertex + 1) * mesh.influences; ++i)
            corners[corner] += detail::transform_point(palette[mesh.joints[i]], position) * mesh.weights[i];
    }
    const std::size_t lead =
        mesh.influences > 0 ? mesh.joints[(point.corners[0] - starts[index]) * mesh.influences] : 0;
    return {corners, glm::determinant(glm::mat3{palette[lead]}) < 0};
}

} // namespace sparkbone
