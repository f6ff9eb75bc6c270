#pragma once

#include <sparkbone/particles/detail/emission.hpp>
#include <sparkbone/particles/detail/emitter_path.hpp>
#include <sparkbone/particles/detail/pass.hpp>
#include <sparkbone/particles/functor.hpp>
#include <sparkbone/particles/storage.hpp>

// The kernels that run an Init functor and put its particles in the world.
namespace sparkbone::detail {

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

/// The ages of `count` births of a run from `first` on, padded like a column.
inline void write_ages(const BirthRun& run, std::uint64_t first, std::size_t count, float* ages) {
    const double oldest = run.first_age - run.spacing * static_cast<double>(first);
    for (int i = 0; i < static_cast<int>(round_up(count, column_padding)); ++i)
        ages[i] = static_cast<float>(maximum(oldest - run.spacing * i, 0.0));
}

/// Ids wrap round after 2^32 births, and this then changes.
inline std::uint32_t seed_of_births(std::uint32_t system_seed, std::uint64_t born) {
    return combine(system_seed, static_cast<std::uint32_t>(born >> 32U));
}

template <class Init, class S>
concept InitsInLanes = VectorizedFunctor<Init> && VectorizedInit<Init, typename S::template Basic<Floats>>;

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_INLINE Transform emitter_at(const BirthPath& path, float fraction) {
    return path.places ? mix(path.from, path.to, fraction) : path.to;
}

template <Wide F> SPARKBONE_DETAIL_INLINE TransformOf<F> emitter_at(const BirthPath& path, F fraction) {
    const glm::vec4 end = to_xyzw(path.to.rotation);
    TransformOf<F> place{Vec3<F>{path.to.translation}, Vec4<F>{end}, Vec3<F>{path.to.scale}};
    const auto on_the_way = [&]() SPARKBONE_DETAIL_LAMBDA {
        const glm::vec4 start = to_xyzw(path.from.rotation);
        place = {mix(path.from.translation, path.to.translation, fraction),
                 normalize(mix(start, dot(start, end) < 0 ? -end : end, fraction)),
                 mix(path.from.scale, path.to.scale, fraction)};
    };
    when<F>(path.places, on_the_way, place.translation, place.rotation, place.scale);
    return place;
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
    const F fraction = either<F>(
        path.dt > 0, [&]() SPARKBONE_DETAIL_LAMBDA { return maximum(1.0f - age / path.dt, 0.0f); },
        []() SPARKBONE_DETAIL_LAMBDA { return F{1.0f}; });
    const TransformOf<F> place = emitter_at(path, fraction);
    BasicBirth<F> birth{BasicRandom<F>{batch.seed, id}, time, fraction, place, Vec3<F>{F{0.0f}}, count};
    P p{};
    p.lifetime = batch.lifetime;
    p.size = batch.size;
    p.id = id;
    call(p, birth);
    p.velocity += birth.carried;
    const auto put_in_place = [&]() SPARKBONE_DETAIL_LAMBDA {
        p.position = place.vector(p.position);
        p.velocity = place.vector(p.velocity) + path.velocity;
        p.size *= largest_abs(place.scale);
        p.color = p.color * path.tint;
        const auto into_world = [&]() SPARKBONE_DETAIL_LAMBDA { p.position += place.translation; };
        const auto into_frame = [&]() SPARKBONE_DETAIL_LAMBDA {
            take_into(path.frame != nullptr ? *path.frame : path.to, place.translation, p);
        };
        when<F>(path.frame == nullptr, into_world, p.position);
        when<F>(path.frame != nullptr, into_frame, p.position, p.velocity, p.size);
    };
    when<F>(path.places, put_in_place, p.position, p.velocity, p.size, p.color);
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
