#pragma once

#include <sparkbone/particles/desc.hpp>
#include <sparkbone/particles/events.hpp>
#include <sparkbone/particles/storage.hpp>

namespace sparkbone::detail {

/// The live particles, kept dense at the front of their storage, and the events that they raise.
template <ParticleStorage Storage> struct Pool {
    using P = ParticleOf<Storage>;

    std::size_t size = 0;
    std::size_t capacity = 0;
    std::size_t event_count = 0;
    Storage storage;
    Buffer<ParticleEvent> events;
    Marks dead;
    ParticleStats stats;
    ContactLog contacts;
    Allocator allocator;

    Pool(std::size_t most, std::size_t most_events, const Allocator& memory)
        : capacity(minimum(most, most_particles)), storage(capacity, memory),
          events(minimum(most_events, most_particles), memory), dead(capacity, memory), allocator(memory) {
        if (most_events > 0) contacts = {Buffer<Contact>{capacity, memory}, Marks{capacity, memory}};
    }

    /// Reallocates when a descriptor asks for other sizes, keeping the newest particles.
    void fit(const ParticleSystemDesc& desc) {
        if (minimum(desc.capacity, most_particles) != capacity ||
            minimum(desc.max_events, most_particles) != events.size()) [[unlikely]]
            resize(desc);
    }

    void resize(const ParticleSystemDesc& desc) {
        Pool resized{desc.capacity, desc.max_events, allocator};
        if (size > resized.capacity) evict_oldest(size - resized.capacity);
        for (; resized.size < size; ++resized.size) resized.storage.set(resized.size, storage.get(resized.size));
        resized.stats = stats;
        *this = std::move(resized);
    }

    [[nodiscard]] ContactLog* contact_log() { return events.size() > 0 ? &contacts : nullptr; }

    /// Turns the marks that a pass left from `first` on into events, and removes the dead.
    void settle(std::size_t first, bool any_dead, float dt, const Transform& to_world) {
        const bool logging = events.size() > 0;
        if (logging)
            contacts.touched.for_each(first, size, [&](std::size_t index) {
                raise(ParticleEventKind::collision, storage.get(index), contacts.first_contacts[index], to_world);
            });
        const std::size_t last = size;
        if (any_dead) {
            dead.for_each(first, last, [&](std::size_t index) {
                if (logging) raise_death(index, dt, to_world);
                remove(index);
            });
            dead.clear(first, last);
        }
        if (logging) contacts.touched.clear(first, last);
    }

    /// Removes the particles with the lowest birth numbers, found by a radix selection that needs no memory.
    void evict_oldest(std::size_t count) {
        const auto age = [&](std::size_t index) {
            return static_cast<std::uint32_t>(stats.born) - storage.get(index).id;
        };
        std::uint32_t threshold = 0;
        std::size_t wanted = count;
        for (int shift = 24; shift >= 0; shift -= 8) {
            std::size_t counts[256] = {};
            for (std::size_t i = 0; i < size; ++i)
                if ((age(i) ^ threshold) >> shift <= 255) ++counts[(age(i) >> shift) & 255U];
            std::uint32_t digit = 255;
            for (; digit > 0 && counts[digit] < wanted; --digit) wanted -= counts[digit];
            threshold |= digit << shift;
        }
        for (std::size_t i = size; i-- > 0;) {
            if (age(i) < threshold) continue;
            remove(i);
            ++stats.replaced;
        }
    }

    void remove(std::size_t index) {
        if (index == --size) return;
        if constexpr (ColumnStorage<Storage>) {
            const Columns columns = Access::internals(storage);
            for (std::size_t column = 0; column < column_count<P>; ++column) {
                float* values = columns.data + column * columns.stride;
                std::memcpy(values + index, values + size, sizeof(float));
            }
        } else {
            storage.set(index, storage.get(size));
        }
    }

private:
    void raise_death(std::size_t index, float dt, const Transform& to_world) {
        const P p = storage.get(index);
        // Life ran out partway through the step, but rewinding after a bounce could pass through the surface.
        const float overshoot = p.life < 0 && p.lifetime < endless ? minimum(-p.life * p.lifetime, dt) : 0.0f;
        const Contact in_flight{p.position - p.velocity * overshoot, glm::vec3{0}, p.velocity};
        raise(ParticleEventKind::death, p, contacts.touched.marked(index) ? contacts.first_contacts[index] : in_flight,
              to_world);
    }

    void raise(ParticleEventKind kind, const P& p, const Contact& where, const Transform& to_world) {
        if (event_count == events.size()) {
            ++stats.dropped_events;
            return;
        }
        const glm::vec3 normal =
            normalize_or(to_world.rotation * (inverse(to_world).scale * where.normal), glm::vec3{0});
        events[event_count++] = {kind,
                                 p.id,
                                 to_world.point(where.point),
                                 normal,
                                 to_world.vector(where.velocity),
                                 p.start_color,
                                 p.size * largest_abs(to_world.scale)};
    }
};

} // namespace sparkbone::detail
