#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/desc.hpp>
#include <sparkbone/particles/detail/contact_log.hpp>
#include <sparkbone/particles/detail/marks.hpp>
#include <sparkbone/particles/detail/oldest_list.hpp>
#include <sparkbone/particles/events.hpp>
#include <sparkbone/particles/storage.hpp>

namespace sparkbone::detail {

/// How long ago a particle's life ran out. Over a step means that a functor killed it.
inline float seconds_dead(const Particle& p) {
    return p.life < 0 && p.lifetime < endless ? -p.life * p.lifetime : 0.0f;
}

/// Life runs out partway through a step, but the particle is moved through all of it, and may then hit something.
inline bool died_before(const Particle& p, const Contact& hit, float dt) {
    return seconds_dead(p) > hit.seconds_after && seconds_dead(p) <= dt;
}

/// Where a particle died, in a step in which it may have hit something.
inline Contact place_of_death(const Particle& p, const Contact* hit, float dt) {
    const float ago = seconds_dead(p);
    if (hit == nullptr) return {p.position - p.velocity * minimum(ago, dt), glm::vec3{0}, p.velocity};
    if (ago == 0 || ago > dt) return *hit;
    if (died_before(p, *hit, dt))
        return {hit->point - hit->velocity * (ago - hit->seconds_after), glm::vec3{0}, hit->velocity};
    // It goes back toward the contact, since its velocity alone could lead through the surface.
    return {mix(p.position, hit->point, ago / minimum(hit->seconds_after, dt)), glm::vec3{0}, p.velocity};
}

/// The live particles, kept dense at the front of their storage, and the events that they raise.
template <ParticleStorage Storage> struct Pool {
    using P = ParticleOf<Storage>;

    Count size;
    Count capacity; // A move leaves it at zero, so that `fit` allocates again.
    Count event_count;
    Storage storage;
    Buffer<ParticleEvent> events;
    Marks dead;
    OldestList oldest;
    ParticleStats stats;
    ContactLog contacts;
    Allocator allocator;

    Pool(std::size_t most, std::size_t most_events, const Allocator& memory)
        : capacity(minimum(most, most_particles)), storage(*capacity, memory),
          events(minimum(most_events, most_particles), memory), dead(*capacity, memory), oldest(*capacity, memory),
          allocator(memory) {
        if (most_events > 0) contacts = {Buffer<Contact>{*capacity, memory}, Marks{*capacity, memory}};
    }

    /// Reallocates when a descriptor asks for other sizes, keeping the newest particles.
    void fit(const ParticleSystemDesc& desc) {
        if (minimum(desc.capacity, most_particles) != *capacity ||
            minimum(desc.max_events, most_particles) != events.size()) [[unlikely]]
            resize(desc);
    }

    void resize(const ParticleSystemDesc& desc) {
        Pool resized{desc.capacity, desc.max_events, allocator};
        if (*size > *resized.capacity) evict_oldest(*size - *resized.capacity);
        for (std::size_t i = 0; i < *size; ++i) resized.storage.set(i, storage.get(i));
        resized.size = size;
        resized.stats = stats;
        *this = std::move(resized);
    }

    [[nodiscard]] ContactLog* contact_log() { return events.size() > 0 ? &contacts : nullptr; }

    /// Turns the marks that a pass left from `first` on into events, and removes the dead.
    void settle(std::size_t first, bool any_dead, float dt, const Transform& to_world) {
        const bool logging = events.size() > 0;
        if (logging)
            contacts.touched.for_each(first, *size, [&](std::size_t index) {
                const P p = storage.get(index);
                const Contact& hit = contacts.first_contacts[index];
                if (!died_before(p, hit, dt)) raise(ParticleEventKind::collision, p, hit, to_world);
            });
        const std::size_t last = *size;
        if (any_dead) {
            dead.for_each(first, last, [&](std::size_t index) {
                if (logging) raise_death(index, dt, to_world);
                remove(index);
            });
            dead.clear(first, last);
        }
        if (logging) contacts.touched.clear(first, last);
    }

    /// Removes the particles with the lowest birth numbers.
    void evict_oldest(std::size_t count) {
        const auto id_at = [&](std::size_t index) { return storage.get(index).id; };
        stats.replaced += count;
        if (count == *size) *size = count = 0;
        while (count > 0) {
            if (oldest.empty()) oldest.refill(*size, static_cast<std::uint32_t>(stats.born), id_at);
            const OldestList::Entry entry = oldest.take();
            if (entry.index >= *size || id_at(entry.index) != entry.id) continue;
            remove(entry.index);
            --count;
        }
    }

    void remove(std::size_t index) {
        const std::size_t last = --*size;
        if (index == last) return;
        if (!oldest.empty()) oldest.moved(storage.get(last).id, index);
        if constexpr (ColumnStorage<Storage>) {
            const Columns columns = Access::internals(storage);
            for (std::size_t column = 0; column < column_count<P>; ++column) {
                float* values = columns.data + column * columns.stride;
                std::memcpy(values + index, values + last, sizeof(float));
            }
        } else {
            storage.set(index, storage.get(last));
        }
    }

private:
    void raise_death(std::size_t index, float dt, const Transform& to_world) {
        const P p = storage.get(index);
        const Contact* hit = contacts.touched.marked(index) ? &contacts.first_contacts[index] : nullptr;
        raise(ParticleEventKind::death, p, place_of_death(p, hit, dt), to_world);
    }

    void raise(ParticleEventKind kind, const P& p, const Contact& where, const Transform& to_world) {
        if (!is_finite(where.point + where.velocity + p.size) || !is_finite(p.start_color)) return;
        if (*event_count == events.size()) {
            ++stats.dropped_events;
            return;
        }
        const glm::vec3 normal =
            normalize_or(to_world.rotation * (inverse_scale(to_world.scale) * where.normal), glm::vec3{0});
        events[(*event_count)++] = {kind,
                                    p.id,
                                    to_world.point(where.point),
                                    normal,
                                    to_world.vector(where.velocity),
                                    p.start_color,
                                    p.size * largest_abs(to_world.scale)};
    }
};

} // namespace sparkbone::detail
