#pragma once

#include <sparkbone/particles/detail/pool.hpp>

// The saved form of a system's descriptor and of its pool, which is the same for every storage.
namespace sparkbone::detail {

/// The sizes are left as they are, since changing them would allocate.
template <AnyArchive A> void visit_desc(ParticleSystemDesc& desc, A& archive) {
    archive.expect(minimum(desc.capacity, most_particles), "a capacity");
    archive.expect(minimum(desc.max_events, most_particles), "max_events");
    archive(desc.life_span, desc.size, desc.rate, desc.seed, desc.loop);
    const ParticleSystemDesc usual;
    for (const auto field : {&ParticleSystemDesc::rate_over_distance, &ParticleSystemDesc::duration,
                             &ParticleSystemDesc::inherit_velocity, &ParticleSystemDesc::max_step})
        archive.unless(desc.*field, usual.*field);
    archive.between(desc.space, Space::local, Space::world, "its space");
    archive.between(desc.when_full, WhenFull::drop_new, WhenFull::replace_oldest, "when_full");
    archive(desc.bursts);
}

template <ParticleStorage Storage, AnyArchive A> void visit_particle(Storage& storage, std::size_t index, A& archive) {
    using P = ParticleOf<Storage>;
    constexpr bool visits_itself = requires(P& p) { Access::visit_state(p, archive); };
    static_assert(
        visits_itself || alignof(P) > sizeof(float) || !may_have_unlisted<P>,
        "to save this particle, list its fields in Fields, or give it a visit_state for those that are not listed");
    P p = archive.saving() ? P{storage.get(index)} : P{};
    float values[column_count<P>];
    store_particle(p, values, 1);
    const auto stored = archive.raw(values, sizeof values);
    if (archive.restoring()) {
        std::memcpy(values, stored.data(), sizeof values);
        p = load_particle<P>(values, 1);
        p.lifetime = is_nan(p.lifetime) ? 1 : usable_lifetime(p.lifetime);
    }
    visit_any_state(p, archive);
    if (archive.restoring()) storage.set(index, p);
}

template <ParticleStorage Storage, AnyArchive A>
void visit_pool(Pool<Storage>& pool, const ParticleSystemDesc& desc, A& archive) {
    if (archive.restoring()) {
        pool.fit(desc);
        pool.oldest.clear();
    }
    archive(pool.stats.born, pool.stats.dropped, pool.stats.replaced, pool.stats.dropped_events);
    const std::size_t size = archive.between(*pool.size, 0, minimum(desc.capacity, most_particles),
                                             "the number of particles, for its capacity,");
    for (std::size_t i = 0; i < size && !archive.failed(); ++i) visit_particle(pool.storage, i, archive);
    const std::size_t events =
        archive.between(*pool.event_count, 0, minimum(desc.max_events, most_particles), "the number of events");
    for (std::size_t i = 0; i < events && !archive.failed(); ++i) {
        ParticleEvent unused;
        ParticleEvent& event = i < pool.events.size() ? pool.events[i] : unused;
        archive.between(event.kind, ParticleEventKind::death, ParticleEventKind::collision, "an event's kind");
        archive(event.id, event.position, event.normal, event.velocity, event.color, event.size);
    }
}

} // namespace sparkbone::detail
