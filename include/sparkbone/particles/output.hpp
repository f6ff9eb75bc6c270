#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/particles/render_data.hpp>
#include <sparkbone/particles/system.hpp>

#include <optional>

namespace sparkbone {

struct InstanceOptions {
    /// The indices of the particles to write, as from a `DepthSorter` or your own culling. Without it, all of them.
    std::optional<std::span<const std::uint32_t>> order{};
    ColorOptions color{};
};

/// How mesh particles are turned.
struct MeshStyle {
    glm::vec3 axis{0};           ///< The mesh's axis that `rotation` turns about; zero gives each particle its own.
    bool along_velocity = false; ///< Also points that axis along the motion.
};

namespace detail {

/// Calls `visit(particle, slot)` with each particle in world space, for as many as there is room for.
template <AnyParticleSystem System, std::invocable<const Particle&, std::size_t> Visit>
SPARKBONE_DETAIL_INLINE std::size_t for_each_in_world(const System& system,
                                                      std::optional<std::span<const std::uint32_t>> order,
                                                      std::size_t room, Visit visit) {
    const std::size_t count = minimum(room, order ? order->size() : system.size());
    const bool local = system.desc().space == Space::local;
    const glm::mat4 to_world = system.to_world().matrix();
    const float scale = largest_abs(system.to_world().scale);
    for (std::size_t slot = 0; slot < count; ++slot) {
        Particle p = system[order ? (*order)[slot] : slot];
        if (local) {
            p.position = transform_point(to_world, p.position);
            p.velocity = glm::mat3{to_world} * p.velocity;
            p.size *= scale;
        }
        visit(p, slot);
    }
    return count;
}

template <AnyParticleSystem System> Aabb particle_bounds(const System& system, float per_size, float per_speed) {
    Aabb box;
    for_each_in_world(system, {}, system.size(), [&](const Particle& p, std::size_t) {
        box.add(p.position, std::abs(p.size) * per_size + (per_speed > 0 ? length(p.velocity) * per_speed : 0.0f));
    });
    return box;
}

} // namespace detail

/// Writes one instance per particle, as far as `out` has room, and returns how many.
template <AnyParticleSystem System>
std::size_t write_sprites(const System& system, std::span<SpriteInstance> out, const InstanceOptions& options = {}) {
    return detail::for_each_in_world(system, options.order, out.size(), [&](const Particle& p, std::size_t slot) {
        out[slot] = {PackedVec<3>{p.position},
                     p.size,
                     detail::output_color(p.color, options.color),
                     PackedVec<3>{p.velocity},
                     p.rotation,
                     p.frame,
                     p.id};
    });
}

/// The same for particles drawn as meshes, scaled by their size.
template <AnyParticleSystem System>
std::size_t write_meshes(const System& system, std::span<MeshInstance> out, const MeshStyle& style = {},
                         const InstanceOptions& options = {}) {
    const glm::quat frame = system.to_world().rotation;
    return detail::for_each_in_world(system, options.order, out.size(), [&](const Particle& p, std::size_t slot) {
        const glm::vec3 axis =
            style.axis == glm::vec3{0} ? Random{0xa815U, p.id}.direction() : normalize_or(style.axis, {0, 0, 1});
        const glm::quat heading = style.along_velocity ? rotation_between(axis, p.velocity) : frame;
        out[slot] = MeshInstance::from(
            Transform{p.position, heading * glm::angleAxis(p.rotation, axis), glm::vec3{p.size}}.matrix());
        out[slot].color = detail::output_color(p.color, options.color);
    });
}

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
    const detail::SpriteAxes axes{style, view};
    const glm::vec3& right = axes.right;
    const glm::vec3& up = axes.up;
    const glm::vec2& grid = axes.grid;
    for (std::size_t i = 0; i < count; ++i) {
        const SpriteInstance& sprite = sprites[i];
        const glm::vec3 center{sprite.position};
        glm::vec3 across = (right * std::cos(sprite.rotation) + up * std::sin(sprite.rotation)) * sprite.size;
        glm::vec3 along = (up * std::cos(sprite.rotation) - right * std::sin(sprite.rotation)) * sprite.size;
        if (style.facing == Facing::velocity) {
            const glm::vec3 to_eye = normalize_or(view.position - center, -view.forward);
            const glm::vec3 motion = detail::without(glm::vec3{sprite.velocity}, to_eye);
            const glm::vec3 heading = normalize_or(motion, up);
            across = cross(heading, to_eye) * sprite.size;
            along = heading * sprite.size + motion * style.stretch;
        }
        const float frame = glm::mod(std::floor(sprite.frame) + 0.5f, grid.x * grid.y);
        const glm::vec2 cell = floor(glm::vec2{glm::mod(frame, grid.x), frame / grid.x});
        const auto corner = [&](float x, float y) {
            return ColorVertex{PackedVec<3>{center + across * x + along * y},
                               PackedVec<2>{(cell + glm::vec2{0.5f + x, 0.5f - y}) / grid}, sprite.color};
        };
        detail::write_quad(&out[i * 6], corner(-0.5f, -0.5f), corner(0.5f, -0.5f), corner(0.5f, 0.5f),
                           corner(-0.5f, 0.5f));
    }
    return count * 6;
}

} // namespace sparkbone
