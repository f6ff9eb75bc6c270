#pragma once

#include <sparkbone/animation/skinner.hpp>
#include <sparkbone/core/area_table.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

namespace sparkbone {

/// An emission shape on a character's animated skin: evenly by area at rest, along the normal, and carried by the
/// skin's own motion. Only the triangles that it picks are skinned. Leave the system's emitter at the origin.
class FromSkin {
public:
    float inherit_velocity = 1; ///< The share of the skin's velocity that a newborn gets.

    /// From the meshes with these indices, or from all. Copies share the meshes.
    static Result<FromSkin> create(const Model& model, std::span<const std::size_t> meshes = {},
                                   const Allocator& allocator = {}) {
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
        for (std::size_t i = 0; i < (meshes.empty() ? model.meshes.size() : meshes.size()); ++i) {
            const Mesh& mesh = surface.meshes.emplace_back(model.meshes[meshes.empty() ? i : meshes[i]]);
            const auto first = surface.first_vertex.emplace_back(static_cast<std::uint32_t>(positions.size()));
            positions.resize(first + mesh.positions.size());
            skinner.skin(model, mesh, at_rest, {std::span{positions}.subspan(first)});
            for (const std::uint32_t index : mesh.indices) indices.push_back(first + index);
        }
        if (indices.empty()) return Error{"skin emitter: the meshes have no triangles"};
        Result<detail::AreaTable> table = detail::AreaTable::create(positions, indices);
        if (!table) return table.error();
        surface.table = std::move(*table);

        FromSkin shape;
        shape.now_ = {{surface.first_matrix.back(), allocator}, {model.rig.morph_count(), allocator}};
        shape.before_ = shape.now_;
        shape.surface_ = detail::Shared{std::move(surface)};
        shape.follow(at_rest, {}, 0);
        shape.following_ = false;
        return shape;
    }

    /// Call after the character's update and before the system's, with the same step. A step of 0 is a teleport.
    template <AnySkeleton S> void follow(const S& skeleton, const Transform& world, float dt) {
        std::swap(before_, now_);
        for (std::size_t i = 0; i < surface_->skins.size(); ++i)
            skin_matrices(surface_->skins[i], skeleton.model_matrices(),
                          now_.palette.span().subspan(surface_->first_matrix[i]), world.matrix());
        const std::span<const float> weights = skeleton.pose().morph_weights();
        std::copy_n(weights.begin(), minimum(weights.size(), now_.morphs.size()), now_.morphs.begin());
        dt_ = following_ ? detail::non_negative(dt) : 0.0f;
        following_ = true;
    }

    void operator()(Particle& p, Birth& birth) const {
        const detail::SurfacePoint point = surface_->table.pick(birth.random);
        const glm::mat3 corners = triangle(point, now_);
        const glm::vec3 position = corners * point.weights;
        const glm::vec3 moved = dt_ > 0 ? position - triangle(point, before_) * point.weights : glm::vec3{0};
        p.position = position - moved * (1 - birth.step_fraction);
        p.velocity = detail::face_normal(corners);
        if (dt_ > 0) birth.carried += moved * (inherit_velocity / dt_);
    }

private:
    struct Surface {
        std::vector<Skin> skins;
        std::vector<std::size_t> first_matrix;
        std::vector<Mesh> meshes{};
        std::vector<std::uint32_t> first_vertex{};
        detail::AreaTable table{};
    };
    struct Snapshot {
        detail::Buffer<glm::mat4> palette;
        detail::Buffer<float> morphs;
    };

    FromSkin() = default;

    [[nodiscard]] glm::mat3 triangle(const detail::SurfacePoint& point, const Snapshot& pose) const {
        const std::vector<std::uint32_t>& starts = surface_->first_vertex;
        const auto index = static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), point.corners[0]) -
                                                    starts.begin() - 1);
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
        return corners;
    }

    detail::Shared<Surface> surface_;
    Snapshot now_;
    Snapshot before_;
    float dt_ = 0;
    bool following_ = false;
};

} // namespace sparkbone
