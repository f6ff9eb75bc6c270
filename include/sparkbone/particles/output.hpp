#pragma once

#include <sparkbone/particles/detail/output_lanes.hpp>
#include <sparkbone/particles/detail/sprite_quads.hpp>
#include <sparkbone/particles/draw_order.hpp>

namespace sparkbone {

/// Which particles are written, and how.
struct InstanceOptions {
    /// The indices of the particles to write, as from a `DepthSorter` or your own culling. Without it, all of them.
    DrawOrder order{};
    ColorOptions color{}; ///< Whether colours are premultiplied.
};

/// How mesh particles are turned.
struct MeshStyle {
    glm::vec3 axis{0};           ///< The mesh's axis that `rotation` turns about; zero gives each particle its own.
    bool along_velocity = false; ///< Also points that axis along the motion.
};

/// Writes one instance per particle, as far as `out` has room, and returns how many.
template <AnyParticleSystem System>
std::size_t write_sprites(const System& system, std::span<SpriteInstance> out, const InstanceOptions& options = {});

/// The same for particles drawn as meshes, scaled by their size.
template <AnyParticleSystem System>
std::size_t write_meshes(const System& system, std::span<MeshInstance> out, const MeshStyle& style = {},
                         const InstanceOptions& options = {});

/// A world-space box round every sprite, however it is turned or seen.
template <AnyParticleSystem System>
[[nodiscard]] Aabb sprite_bounds(const System& system, const SpriteStyle& style = {}) {
    constexpr float half_diagonal = 0.70712f;
    return detail::particle_bounds(system, half_diagonal,
                                   style.facing == Facing::velocity ? std::abs(style.stretch) / 2 : 0.0f);
}

/// The same for particles drawn as a mesh that reaches `mesh_radius` from its origin.
template <AnyParticleSystem System> [[nodiscard]] Aabb mesh_bounds(const System& system, float mesh_radius) {
    return detail::particle_bounds(system, mesh_radius, 0);
}

/// Expands sprites to six vertices each, for renderers without instancing. Returns the number of vertices written.
inline std::size_t write_quads(std::span<const SpriteInstance> sprites, const SpriteStyle& style, const Viewpoint& view,
                               std::span<ColorVertex> out) {
    const std::size_t count = minimum(sprites.size(), out.size() / 6);
    detail::expand_sprites(sprites.first(count), style, view, out.data());
    return count * 6;
}

/// The same as four smaller vertices each, for `write_quad_indices`: 96 bytes a sprite in place of 216.
inline std::size_t write_indexed_quads(std::span<const SpriteInstance> sprites, const SpriteStyle& style,
                                       const Viewpoint& view, std::span<PackedVertex> out) {
    const std::size_t count = minimum(sprites.size(), out.size() / 4);
    detail::expand_sprites(sprites.first(count), style, view, out.data());
    return count * 4;
}

/// Writes the two triangles of each quad, and returns the number of indices. They are the same in every frame. It stops
/// where `Index` runs out, which for 16 bits is after 16,384 quads.
template <std::integral Index> std::size_t write_quad_indices(std::span<Index> out) {
    const std::uint64_t nameable = static_cast<std::uint64_t>((std::numeric_limits<Index>::max)()) / 4 + 1;
    const auto quads = static_cast<std::size_t>(minimum<std::uint64_t>(out.size() / 6, nameable));
    constexpr std::size_t corners[] = {0, 1, 2, 0, 2, 3};
    for (std::size_t quad = 0; quad < quads; ++quad)
        for (std::size_t i = 0; i < 6; ++i) out[6 * quad + i] = static_cast<Index>(4 * quad + corners[i]);
    return 6 * quads;
}

} // namespace sparkbone

#include <sparkbone/particles/detail/output_impl.hpp>
