#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/surface_hit.hpp>

#include <optional>
#include <span>

// What goes into an EffectWorld, and what it reports.
namespace sparkbone {

/// The sizes of a world, which are fixed when it is made.
struct EffectWorldDesc {
    std::size_t max_instances = 1024;       ///< Further spawns are refused. At most 16,777,216.
    std::size_t max_particles = 100000;     ///< The budget of all layers together.
    std::uint32_t seed = 0;                 ///< Instances that are given no seed get theirs from this.
    float max_step = 0.25f;                 ///< Longer steps are cut to this many seconds.
    std::size_t max_trail_points = 1000000; ///< Of all trails together. It reserves nothing. Further trails wait.
};

/// Names an instance. It is plain data, and stays safe to use after the instance has gone. It need not be kept.
struct EffectHandle {
    std::uint32_t slot = 0;       ///< Its place in the world.
    std::uint32_t generation = 0; ///< Tells it from others that have had that place; 0 is no instance.

    /// Whether the spawn succeeded. `EffectWorld::alive` says whether the instance is still there.
    explicit operator bool() const { return generation != 0; }
    /// Whether both name the same instance.
    bool operator==(const EffectHandle&) const = default;

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) { archive(slot, generation); }
};

/// How an instance starts.
struct SpawnOptions {
    glm::vec4 tint{1};                   ///< Multiplies all of its colours.
    std::optional<std::uint32_t> seed{}; ///< The same seed plays the same way. By default each spawn gets a new one.
    std::optional<std::uint32_t> priority{}; ///< From 0 to 15, in place of the asset's.
};

/// The path of one particle's centre through a step, in the world.
struct QuerySegment {
    glm::vec3 from{0}; ///< Where it starts.
    glm::vec3 to{0};   ///< Where it would end.
};

/// Your own ray casts, a few hundred at a time: `query(segments, hits)` sets `hits[i]` to the first surface along
/// `segments[i]`, where there is one. The hits start empty.
template <class Query>
concept BatchedQuery =
    std::copy_constructible<Query> &&
    std::invocable<const Query&, std::span<const QuerySegment>, std::span<std::optional<SurfaceHit>>>;

/// How a world is doing.
struct EffectWorldStats {
    std::size_t instances = 0;        ///< Alive now.
    std::size_t unseen_instances = 0; ///< Of those, the ones that are stepped less often since no view sees them.
    std::size_t particles = 0;        ///< Alive now.
    std::uint64_t born = 0;           ///< Births since the world was made.
    std::uint64_t dropped = 0;        ///< Births that found no room, in the budget or in their layer.
    std::uint64_t evicted = 0;        ///< Particles that gave way to those of a higher priority.
    std::uint64_t refused_spawns = 0; ///< For want of room, or for a place or tint that was not finite.
};

/// One layer of one instance.
struct EffectLayerStats {
    std::size_t particles = 0; ///< Alive now.
    Aabb bounds{};             ///< Round all that it draws, in the world.
};

} // namespace sparkbone
