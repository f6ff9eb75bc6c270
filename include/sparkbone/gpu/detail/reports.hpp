#pragma once

#include <sparkbone/gpu/detail/pool.hpp>
#include <sparkbone/particles/desc.hpp>
#include <sparkbone/particles/events.hpp>

namespace sparkbone::detail {

/// Null if the words are too few for what they say.
inline std::optional<ReportHeader> report_header(std::span<const std::uint32_t> words) {
    ReportHeader header{};
    if (words.size() < report_header_words) return std::nullopt;
    std::memcpy(&header, words.data(), sizeof header);
    if (header.tallies > (words.size() - report_header_words) / tally_words) return std::nullopt;
    return header;
}

/// What the GPU has told a system so far.
class SystemReports {
public:
    explicit SystemReports(const Allocator& allocator) : events(allocator), awaited_(allocator) {}

    void await(std::uint32_t number, std::size_t max_events) {
        constexpr std::size_t most_awaited = 64;
        if (awaited_.size() == most_awaited) awaited_.erase(awaited_.begin());
        awaited_.push_back({number, max_events, glm::vec3{0}, glm::vec3{0}});
    }

    /// What is still on its way is shifted as it arrives.
    void shift(const glm::vec3& offset, bool particles_too) {
        const glm::vec3 moved = particles_too ? offset : glm::vec3{0};
        for (ParticleEvent& event : events) event.position += offset;
        tally.shift(moved);
        for (Awaited& it : awaited_)
            it = {it.serial, it.max_events, it.events_moved + offset, it.particles_moved + moved};
    }

    Result<void> receive(std::span<const std::uint32_t> words) {
        const std::optional<ReportHeader> header = report_header(words);
        const auto found = std::find_if(awaited_.begin(), awaited_.end(),
                                        [&](const Awaited& it) { return header && it.serial == header->serial; });
        if (found == awaited_.end() || header->tallies != 1)
            return Error{"particle system: that is not a report that it is waiting for"};
        const std::span all_events = words.subspan(report_header_words + tally_words);
        const std::size_t count = minimum<std::size_t>(header->events, found->max_events);
        if (count > all_events.size() / event_words) return Error{"particle system: the report is cut short"};
        serial = header->serial;
        tally = Tally::read(&words[report_header_words]);
        tally.count = header->size;
        tally.shift(found->particles_moved);
        stats = {header->born, header->dropped, header->replaced, stats.dropped_events + header->events - count};
        const auto first = static_cast<std::ptrdiff_t>(events.size());
        for (std::size_t i = 0; i < count; ++i)
            events.push_back(event_at(&all_events[i * event_words], found->events_moved));
        // Threads raise them in any order.
        std::sort(events.begin() + first, events.end(), [](const ParticleEvent& a, const ParticleEvent& b) {
            return a.kind != b.kind ? a.kind > b.kind : a.id < b.id;
        });
        awaited_.erase(awaited_.begin(), found + 1);
        return {};
    }

    std::uint32_t serial = 0;
    Tally tally;
    ParticleStats stats;
    List<ParticleEvent> events;

private:
    struct Awaited {
        std::uint32_t serial;
        std::size_t max_events;
        glm::vec3 events_moved;
        glm::vec3 particles_moved;
    };

    static ParticleEvent event_at(const std::uint32_t* words, const glm::vec3& moved) {
        float v[event_words];
        std::memcpy(v, words, sizeof v);
        return {words[0] != 0 ? ParticleEventKind::collision : ParticleEventKind::death,
                words[1],
                glm::vec3{v[2], v[3], v[4]} + moved,
                {v[5], v[6], v[7]},
                {v[8], v[9], v[10]},
                {v[11], v[12], v[13], v[14]},
                v[15]};
    }

    List<Awaited> awaited_;
};

} // namespace sparkbone::detail
