#pragma once

#include <sparkbone/animation/skinner.hpp>
#include <sparkbone/core/detail/area_table.hpp>
#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

namespace sparkbone {

/// An emission shape on a character's animated skin: evenly by area at rest, along the normal, and carried by the
/// skin's own motion. Only the triangles that it picks are skinned. It pays no heed to where the system's emitter is.
class FromSkin {
public:
    float inherit_velocity = 1; ///< The share of the skin's velocity that a newborn gets.

    /// From the meshes with these indices, or from all. Copies share the meshes.
    static Result<FromSkin> create(const Model& model, std::span<const std::size_t> meshes = {},
                                   const Allocator& allocator = {});

    /// Call after the character's update and before the system's, with the same step. Pass a step of 0 after a
    /// teleport or a shift of origin.
    template <AnySkeleton S> void follow(const S& skeleton, const Transform& world, float dt);

    /// Places a newborn.
    void operator()(Particle& p, Birth& birth) const;

private:
    friend detail::Access;

    struct Surface {
        std::vector<Skin> skins;
        std::vector<std::size_t> first_matrix;
        std::vector<Mesh> meshes{};
        std::vector<std::uint32_t> first_vertex{};
        detail::AreaTable table{};
        std::uint64_t content_id = 0;
    };
    struct Snapshot {
        detail::Buffer<glm::mat4> palette;
        detail::Buffer<float> morphs;
    };

    FromSkin() = default;

    template <detail::AnyArchive A> void visit_state(A& archive) {
        archive.begin('K', "FromSkin");
        archive.expect_asset(surface_ ? surface_->content_id : 0, "model, or other meshes of it");
        archive(inherit_velocity, dt_, following_, now_.palette, now_.morphs, before_.palette, before_.morphs);
    }

    struct Triangle {
        glm::mat3 corners{0};
        bool mirrored = false;
    };

    [[nodiscard]] Triangle triangle(const detail::SurfacePoint& point, const Snapshot& pose) const;

    detail::Shared<Surface> surface_;
    Snapshot now_;
    Snapshot before_;
    float dt_ = 0;
    bool following_ = false;
};

} // namespace sparkbone

#include <sparkbone/rigged/detail/skin_emitter_impl.hpp>
