#pragma once

#include <sparkbone/particles/output.hpp>

// The workings of output.hpp, which includes this at its end.
namespace sparkbone {

template <AnyParticleSystem System>
std::size_t write_sprites(const System& system, std::span<SpriteInstance> out, const InstanceOptions& options) {
    const std::uint32_t* places = detail::Access::internals(options.order, system.size());
    if (detail::HasColumns<System> && (places != nullptr || !options.order)) {
        detail::scatter_sprites(system, places, out, options.color);
        return minimum(system.size(), out.size());
    }
    return detail::for_each_in_world(system, options.order, out.size(), [&](const Particle& p, std::size_t slot) {
        detail::prefetch_line(&out[minimum(slot + 16, out.size() - 1)]);
        out[slot] = {PackedVec<3>{p.position},
                     p.size,
                     detail::output_color(p.color, options.color),
                     PackedVec<3>{p.velocity},
                     p.rotation,
                     p.frame,
                     p.id};
    });
}

template <AnyParticleSystem System>
std::size_t write_meshes(const System& system, std::span<MeshInstance> out, const MeshStyle& style,
                         const InstanceOptions& options) {
    // A mesh is turned and mirrored with its system's frame, but not stretched.
    const Transform to_world = system.to_world();
    const Transform frame{glm::vec3{0}, to_world.rotation, detail::signs_of(to_world.scale)};
    const std::uint32_t seed = detail::lifelong_seed(system.desc().seed, 0xa815U);
    return detail::for_each_in_world(system, options.order, out.size(), [&](const Particle& p, std::size_t slot) {
        const glm::vec3 axis =
            style.axis == glm::vec3{0} ? Random{seed, p.id}.direction() : normalize_or(style.axis, {0, 0, 1});
        glm::quat turn = glm::angleAxis(p.rotation, axis);
        if (style.along_velocity) turn = rotation_between(axis, frame.local_vector(p.velocity)) * turn;
        out[slot] = MeshInstance::from(
            Transform{p.position, frame.rotation * detail::mirrored(turn, frame.scale), frame.scale * p.size}.matrix());
        out[slot].color = detail::output_color(p.color, options.color);
    });
}

} // namespace sparkbone
