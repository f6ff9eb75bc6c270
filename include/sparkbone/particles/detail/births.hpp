#pragma once

#include <sparkbone/particles/detail/pass.hpp>
#include <sparkbone/particles/functor.hpp>
#include <sparkbone/particles/storage.hpp>

// The kernels that run an Init functor and put its particles in the world.
namespace sparkbone::detail {

/// The path that births are spread along, and what they get from it.
struct BirthPath {
    const Transform& from;
    const Transform& to;
    float dt;
    glm::vec3 velocity; // Added to each.
    glm::vec4 tint;
    bool places;                      // If not, particles stay as Init made them.
    const Transform* frame = nullptr; // What they are then kept in, unless that is the world.
};

/// Births that follow each other in number and in the storage.
struct BirthBatch {
    static constexpr std::size_t most = 256;

    std::size_t first;
    std::size_t count;
    const float* ages; // Seconds before the end of the step; padded like a column.
    std::uint32_t first_id;
    std::uint32_t seed;
    float time;
    float lifetime;
    float size;
};

template <class Init, class S>
concept InitsInLanes = VectorizedFunctor<Init> && VectorizedInit<Init, typename S::template Basic<Floats>>;

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_INLINE Transform emitter_at(const BirthPath& path, float fraction) {
    return path.places ? mix(path.from, path.to, fraction) : path.to;
}

SPARKBONE_DETAIL_INLINE Transforms emitter_at(const BirthPath& path, Floats fraction) {
    const glm::vec4 end = to_xyzw(path.to.rotation);
    if (!path.places) return {Vec3<Floats>{path.to.translation}, Vec4<Floats>{end}, Vec3<Floats>{path.to.scale}};
    const glm::vec4 start = to_xyzw(path.from.rotation);
    return {mix(path.from.translation, path.to.translation, fraction),
            normalize(mix(start, dot(start, end) < 0 ? -end : end, fraction)),
            mix(path.from.scale, path.to.scale, fraction)};
}

/// Takes a particle, whose position counts from `origin`, from the world into a frame.
template <Real F>
SPARKBONE_DETAIL_INLINE void take_into(const Transform& frame, const Vec3<F>& origin, BasicParticle<F>& p) {
    const glm::quat back = glm::conjugate(frame.rotation);
    const glm::vec3 shrink = inverse_scale(frame.scale);
    p.position = shrink * (back * (origin - frame.translation + p.position));
    p.velocity = shrink * (back * p.velocity);
    p.size *= inverse_scale(glm::vec3{largest_abs(frame.scale)}).x;
}

/// `call(p, birth)` runs Init.
template <AnyParticle P, Real F, std::invocable<P&, BasicBirth<F>&> Call>
SPARKBONE_DETAIL_CALLER P newborn(const BirthBatch& batch, const BirthPath& path, UintOf<F> id, F age, F time,
                                  std::size_t count, Call call) {
    const F fraction = path.dt > 0 ? maximum(1.0f - age / path.dt, 0.0f) : F{1.0f};
    const TransformOf<F> place = emitter_at(path, fraction);
    BasicBirth<F> birth{BasicRandom<F>{batch.seed, id}, time, fraction, place, Vec3<F>{F{0.0f}}, count};
    P p{};
    p.lifetime = batch.lifetime;
    p.size = batch.size;
    p.id = id;
    call(p, birth);
    p.velocity += birth.carried;
    if (path.places) {
        p.position = place.vector(p.position);
        p.velocity = place.vector(p.velocity) + path.velocity;
        p.size *= largest_abs(place.scale);
        p.color = p.color * path.tint;
        if (path.frame == nullptr) p.position += place.translation;
        else take_into(*path.frame, place.translation, p);
    }
    // A value that is not finite would be drawn for all of the particle's life.
    p.life = life_unless_lost<F>(
        p.life,
        p.position + p.velocity + Vec3<F>{p.color.x + p.color.y + p.color.z + p.color.w, p.size, p.rotation + p.frame});
    p.id = id;
    p.lifetime = usable_lifetime(p.lifetime);
    p.start_size = p.size;
    p.start_color = p.color;
    return p;
}

template <ParticleStorage S, Object Init>
SPARKBONE_DETAIL_KERNEL void birth_in_lanes(const Init& init, S& storage, const BirthBatch& shared,
                                            const BirthPath& path) {
    using P = typename S::template Basic<Floats>;
    static constexpr std::uint32_t lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const BirthBatch batch = shared;
    for (std::size_t offset = 0; offset < batch.count; offset += lane_count) {
        const std::size_t count = minimum(batch.count - offset, lane_count);
        const Uints ids = Uints::load(lane_numbers) + (batch.first_id + static_cast<std::uint32_t>(offset));
        const Floats ages = Floats::load(batch.ages + offset);
        const P born =
            newborn<P, Floats>(batch, path, ids, ages, batch.time - ages, count,
                               [&](P& p, BasicBirth<Floats>& birth) SPARKBONE_DETAIL_CALLER_LAMBDA { init(p, birth); });
        if constexpr (ColumnStorage<S>) {
            const Columns columns = Access::internals(storage);
            store_particle(born, columns.data + batch.first + offset, columns.stride);
        } else {
            float values[column_count<P> * lane_count];
            store_particle(born, values, lane_count);
            for (std::size_t lane = 0; lane < count; ++lane)
                storage.set(batch.first + offset + lane, load_particle<ParticleOf<S>>(values + lane, lane_count));
        }
    }
}

/// Fills a batch's places in the storage.
template <ParticleStorage S, Object Init>
void give_birth_to(Init& init, S& storage, const BirthBatch& batch, const BirthPath& path) {
    using P = ParticleOf<S>;
    if constexpr (InitsInLanes<Init, S>) {
        birth_in_lanes(init, storage, batch, path);
    } else {
        for (std::size_t i = 0; i < batch.count; ++i)
            storage.set(batch.first + i, newborn<P, float>(batch, path, batch.first_id + static_cast<std::uint32_t>(i),
                                                           batch.ages[i], batch.time - batch.ages[i], 1,
                                                           [&](P& p, Birth& birth) { call_init(init, p, birth); }));
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
