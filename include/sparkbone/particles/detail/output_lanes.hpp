#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/detail/quad.hpp>
#include <sparkbone/core/functions.hpp>
#include <sparkbone/particles/render_data.hpp>
#include <sparkbone/particles/system.hpp>

#include <optional>

// The kernels that read a system's particles in lanes, for its bounds and its sprites.
namespace sparkbone::detail {

template <class System>
concept HasColumns = requires(const System& system) {
    { Access::internals(Access::internals(system)) } -> std::same_as<ConstColumns>;
};

/// From the space that a system keeps its particles in to the world.
struct ToWorld {
    bool local;
    glm::mat3 axes{1};
    glm::vec3 origin{0};
    float scale = 1;

    template <AnyParticleSystem System>
    explicit ToWorld(const System& system) : local(system.desc().space == Space::local) {
        if (!local) return;
        const Transform place = system.to_world();
        axes = glm::mat3{place.matrix()};
        origin = place.translation;
        scale = largest_abs(place.scale);
    }

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p) const {
        if (!local) return;
        p.position = axes * p.position + origin;
        p.velocity = axes * p.velocity;
        p.size *= scale;
    }
};

/// Calls `visit(particle, slot)` with each particle in world space, for as many as there is room for.
template <AnyParticleSystem System, std::invocable<const Particle&, std::size_t> Visit>
SPARKBONE_DETAIL_INLINE std::size_t for_each_in_world(const System& system,
                                                      std::optional<std::span<const std::uint32_t>> order,
                                                      std::size_t room, Visit visit) {
    const std::size_t count = minimum(room, order ? order->size() : system.size());
    const ToWorld to_world{system};
    for (std::size_t slot = 0; slot < count; ++slot) {
        Particle p = system[order ? (*order)[slot] : slot];
        to_world(p);
        visit(p, slot);
    }
    return count;
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Calls `visit(lanes, first)` for each group of particles below `count`, in the system's own space. Lanes past the
/// last particle hold anything.
template <AnyParticleSystem System, std::invocable<BasicParticle<Floats>&, std::size_t> Visit>
SPARKBONE_DETAIL_INLINE void for_each_in_lanes(const System& system, std::size_t count, Visit visit) {
    if constexpr (HasColumns<System>) {
        const ConstColumns columns = Access::internals(Access::internals(system));
        for (std::size_t first = 0; first < count; first += lane_count) {
            auto lanes = load_particle<BasicParticle<Floats>>(columns.data + first, columns.stride);
            visit(lanes, first);
        }
    } else {
        constexpr std::size_t stride = 4 * lane_count;
        float values[built_in_columns * stride] = {};
        for (std::size_t first = 0; first < count; first += lane_count) {
            for (std::size_t i = 0; first % stride == 0 && i < minimum(stride, count - first); ++i)
                store_particle<Particle>(system[first + i], values + i, stride);
            auto lanes = load_particle<BasicParticle<Floats>>(values + first % stride, stride);
            visit(lanes, first);
        }
    }
}

/// The least or the greatest lane, by `choose`.
template <std::invocable<float, float> Choose> SPARKBONE_DETAIL_INLINE float across_lanes(Floats lanes, Choose choose) {
    float values[lane_count];
    lanes.store(values);
    for (std::size_t half = lane_count / 2; half > 0; half /= 2)
        for (std::size_t i = 0; i < half; ++i) values[i] = choose(values[i], values[i + half]);
    return values[0];
}

template <AnyParticleSystem System>
SPARKBONE_DETAIL_KERNEL Aabb particle_bounds(const System& system, float per_size, float per_speed) {
    const ToWorld to_world{system};
    const std::size_t count = system.size();
    Vec3<Floats> low{Floats{endless}};
    Vec3<Floats> high{Floats{-endless}};
    for_each_in_lanes(system, count, [&](BasicParticle<Floats>& p, std::size_t first) SPARKBONE_DETAIL_LAMBDA {
        to_world(p);
        Floats reach = abs(p.size) * per_size;
        if (per_speed > 0) reach = mul_add(length(p.velocity), per_speed, reach);
        const Mask live = mask_from_bits(live_lanes(count - first));
        // In this order, a value that is not a number is passed over.
        low = select(live, minimum(p.position - reach, low), low);
        high = select(live, maximum(p.position + reach, high), high);
    });
    return {make_vec<3>([&](glm::length_t i) { return across_lanes(low[i], minimum<float>); }),
            make_vec<3>([&](glm::length_t i) { return across_lanes(high[i], maximum<float>); })};
}

/// Writes each particle to `out[places[index]]`, or without `places` to `out[index]`, where there is such a sprite.
template <AnyParticleSystem System>
SPARKBONE_DETAIL_KERNEL void scatter_sprites(const System& system, const std::uint32_t* places,
                                             std::span<SpriteInstance> out, ColorOptions color) {
    const ToWorld to_world{system};
    const std::size_t count = places != nullptr ? system.size() : minimum(system.size(), out.size());
    SpriteInstance unwanted;
    const auto target_of = [&](std::size_t index) SPARKBONE_DETAIL_LAMBDA {
        const std::size_t place = index >= count ? out.size() : (places != nullptr ? places[index] : index);
        return reinterpret_cast<float*>(place < out.size() ? &out[place] : &unwanted);
    };
    for_each_in_lanes(system, count, [&](BasicParticle<Floats>& p, std::size_t first) SPARKBONE_DETAIL_LAMBDA {
        constexpr std::size_t ahead = 32;
        // Scattered sprites each wait for a cache line or two, and the processor cannot guess which.
        for (std::size_t i = 0; places != nullptr && i < lane_count; ++i) {
            const float* later = target_of(first + ahead + i);
            prefetch_line(later);
            prefetch_line(later + sizeof(SpriteInstance) / sizeof(float) - 1);
        }
        float* targets[lane_count];
        for (std::size_t lane = 0; lane < lane_count; ++lane) targets[lane] = target_of(first + lane);
        to_world(p);
        if (color.premultiply)
            p.color = {p.color.x * p.color.w, p.color.y * p.color.w, p.color.z * p.color.w,
                       p.color.w * (1 - color.glow)};
        const auto write = [&](std::size_t at, const Vec4<Floats>& values) SPARKBONE_DETAIL_LAMBDA {
            lanes_to_quads(values, [&](std::size_t lane, Quad quad)
                                       SPARKBONE_DETAIL_LAMBDA { quad.store(targets[lane] + at); });
        };
        write(0, {p.position.x, p.position.y, p.position.z, p.size});
        write(4, p.color);
        write(8, {p.velocity.x, p.velocity.y, p.velocity.z, p.rotation});
        // A sprite is not a whole number of quads, so the last one overlaps.
        write(10, {p.velocity.z, p.rotation, p.frame, from_bits(p.id)});
    });
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
