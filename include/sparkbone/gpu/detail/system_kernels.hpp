#pragma once

#include <sparkbone/gpu/detail/traced_particle.hpp>
#include <sparkbone/particles/collision.hpp>
#include <sparkbone/particles/detail/births.hpp>
#include <sparkbone/particles/shapes.hpp>

// Traces a system's functors, in the order in which the CPU's plans run them.
namespace sparkbone::detail {

template <class Init> inline constexpr bool needs_cpu = std::same_as<Init, FromMesh>;
template <Object... Stages> inline constexpr bool needs_cpu<Chain<Stages...>> = (needs_cpu<Stages> || ...);

template <class Init, class S>
concept InitsOnGpu =
    VectorizedFunctor<Init> && !needs_cpu<Init> && VectorizedInit<Init, typename S::template Basic<Traced>>;

template <Field Writes, Object Functor, AnyParticle P>
void trace_motion(const Functor& functor, P& p, BasicTick<Traced>& tick) {
    const Traced dt = tick.dt;
    const Traced life = p.life;
    TraceValue before[column_count<P>] = {};
    visit_columns(p, [&](const auto& value, std::size_t column, Field) { before[column] = typed(value).value; });
    call_update<Writes>(functor, p, tick);
    // As on the CPU, a change to a field that is not declared is discarded.
    visit_columns(p, [&]<TracedScalar T>(T& value, std::size_t column, Field field) {
        if (!overlaps(Writes | Field::life, field)) value = Access::make<T>(before[column]);
    });
    p.life = aged(life, p.life, p.lifetime, dt);
    statement(*trace_of(dt), "alive = is_positive(@);",
              overlaps(Writes, Field::position) ? life_unless_lost(p.life, p.position) : p.life);
}

/// These return the fields that may have changed.
template <Field Writes, Object Prepared, AnyParticle P>
Field trace_plan(const SingleLoopPlan<Writes, Prepared>& plan, P& p, BasicTick<Traced> tick) {
    trace_motion<Writes>(plan.functor, p, tick);
    return Writes | Field::life;
}

template <Field Writes, Object Motion, Object Solids, Object Looks, AnyParticle P>
Field trace_plan(const TiledPlan<Writes, std::tuple<>, Motion, Solids, Looks>& plan, P& p,
                 const BasicTick<Traced>& start) {
    Field writes = Writes | Field::life;
    BasicTick<Traced> tick = start;
    trace_motion<Writes>(plan.motion, p, tick);
    if constexpr (!std::same_as<Solids, NoSolids>) {
        collide(plan.solids.response, p, tick, plan.solids.outline.one_contact_at_most(), plan.solids.sweep, start.dt);
        statement(*trace_of(start.dt), "alive = alive && is_positive(@);", p.life);
        writes = writes | motion_fields;
    }
    for_each_stage(plan.looks, [&]<Look L>(const L& look) {
        look.show(p, start, p.life);
        writes = writes | L::writes;
    });
    return writes;
}

/// What takes an event into the world, as `eventful_step_frame` reads it.
inline std::uint32_t add_event_frame(CommandList& list, const Transform& to_world) {
    const glm::mat3 axes{to_world.matrix()};
    const glm::mat3 normals{Transform{glm::vec3{0}, to_world.rotation, inverse_scale(to_world.scale)}.matrix()};
    const PackedVec<3> table[] = {PackedVec<3>{axes[0]},
                                  PackedVec<3>{axes[1]},
                                  PackedVec<3>{axes[2]},
                                  PackedVec<3>{normals[0]},
                                  PackedVec<3>{normals[1]},
                                  PackedVec<3>{normals[2]},
                                  PackedVec<3>{to_world.translation},
                                  PackedVec<3>{largest_abs(to_world.scale)}};
    return list.add_table(std::span<const PackedVec<3>>{table});
}

template <AnyParticle P, Object Update>
Result<gpu::Dispatch> trace_step(GpuPool& pool, const Update& update, const Pass& pass, const Transform& to_world) {
    Trace& trace = pool.list.trace;
    TracedParticle<P> traced{pool};
    P& p = traced.particle;
    const BasicTick<Traced> tick{
        expression<Traced>(trace, "dt"), pass.time,       BasicRandom<Traced>{pass.seed, p.id}, p.position, p.velocity,
        TracedReporter{trace},           pass.system_seed};
    traced.store_changes(trace_plan(plan_of(update), p, tick));
    return pool.list.bind_trace(pool.max_events() > 0 ? eventful_step_frame : step_frame,
                                pool.header({bit_cast<std::uint32_t>(pass.dt), add_event_frame(pool.list, to_world)}));
}

template <AnyParticle P, Object Init>
Result<gpu::Dispatch> trace_birth(GpuPool& pool, const Init& init, const BirthBatch& batch, const BirthPath& path) {
    Trace& trace = pool.list.trace;
    TracedParticle<P> traced{pool};
    const auto id = expression<TracedUint>(trace, "state.first_id + thread()");
    const auto age = expression<Traced>(trace, "age");
    traced.particle = newborn<P, Traced>(batch, path, id, age, batch.time - age, 1,
                                         [&](P& p, BasicBirth<Traced>& birth) { init(p, birth); });
    traced.store_changes(Field::all);
    traced.store(id_column, id);
    return pool.list.bind_trace(birth_frame, pool.header());
}

inline gpu::Dispatch trace_shift(GpuPool& pool, const glm::vec3& offset) {
    TracedParticle<BasicParticle<Traced>> traced{pool};
    traced.particle.position += offset;
    traced.store_changes(Field::position);
    return *pool.list.bind_trace(each_frame, pool.header());
}

inline gpu::Dispatch trace_tally(GpuPool& pool) {
    const TracedParticle<BasicParticle<Traced>> traced{pool};
    return bind_tally(pool, traced.particle, abs(traced.particle.size));
}

inline gpu::Dispatch trace_keys(GpuPool& pool, const glm::vec3& forward) {
    const TracedParticle<BasicParticle<Traced>> traced{pool};
    const BasicParticle<Traced>& p = traced.particle;
    return bind_keys(pool, dot(p.position, forward), p.id - expression<TracedUint>(pool.list.trace, "state.next_id"));
}

inline gpu::Dispatch trace_sprites(GpuPool& pool, const Transform& to_world, const gpu::SpriteOptions& options) {
    const TracedParticle<BasicParticle<Traced>> traced{pool};
    const BasicParticle<Traced>& p = traced.particle;
    const glm::mat3 axes{to_world.matrix()};
    const Traced share = select(TracedMask{options.color.premultiply}, p.color.w, 1.0f);
    const TracedSprite sprite{pool.list.trace, options.sort_along.has_value(), sizeof(SpriteInstance) / 4};
    sprite.write(0, Vec4<Traced>{axes * p.position + to_world.translation, p.size * largest_abs(to_world.scale)});
    sprite.write(4, Vec4<Traced>{Vec3<Traced>{p.color} * share,
                                 p.color.w * (options.color.premultiply ? 1 - options.color.glow : 1)});
    sprite.write(8, Vec4<Traced>{axes * p.velocity, p.rotation});
    sprite.write(12, bits_of(p.frame));
    sprite.write(13, p.id);
    return *pool.list.bind_trace(each_frame, pool.header());
}

} // namespace sparkbone::detail
