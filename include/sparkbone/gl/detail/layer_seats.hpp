#pragma once

#include <sparkbone/effects/detail/world_data.hpp>
#include <sparkbone/gl/detail/compute_runner.hpp>
#include <sparkbone/gpu/detail/pool.hpp>

// What the CPU knows of the particles that an instance has on the GPU.
namespace sparkbone::gl::detail {

using sparkbone::detail::no_slot;

/// One more than the reports that can be on their way.
inline constexpr std::size_t report_slots = ComputeRunner::most_in_flight + 1;

inline void add_to(Tally& total, const Tally& more) {
    total.count += more.count;
    total.centers.add(more.centers);
    total.reach = maximum(total.reach, more.reach);
    total.speed = maximum(total.speed, more.speed);
}

/// An instance's place in a pool. Particles name their seat, which stays theirs while rows and slots change hands.
struct Seat {
    EffectHandle owner{};
    std::uint32_t first_report = 0; // Earlier ones are about whoever had it before.
    Tally reported{};
    std::array<Tally, report_slots> sent{}; // Those that each report to come will be the first to count.

    /// No fewer than there are.
    [[nodiscard]] Tally estimate() const {
        Tally total = reported;
        for (const Tally& more : sent)
            if (more.count > 0) add_to(total, more);
        return total;
    }
};

class Seats {
public:
    explicit Seats(const Allocator& allocator) : all(allocator), seat_of_slot_(allocator), free_(allocator) {}

    /// Null if it has none.
    [[nodiscard]] const Seat* find(EffectHandle owner) const {
        const std::uint32_t index = owner.slot < seat_of_slot_.size() ? seat_of_slot_[owner.slot] : no_slot;
        return index != no_slot && all[index].owner == owner ? &all[index] : nullptr;
    }

    std::uint32_t take(EffectHandle owner, std::uint32_t next_report) {
        if (find(owner) != nullptr) return seat_of_slot_[owner.slot];
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(all.size()));
            all.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        all[index] = {owner, next_report};
        seat_of_slot_.resize(maximum<std::size_t>(seat_of_slot_.size(), owner.slot + 1), no_slot);
        return seat_of_slot_[owner.slot] = index;
    }

    /// Once its particles are dead, or a step that kills them has been recorded.
    void release(std::uint32_t index) {
        all[index] = {};
        free_.push_back(index);
    }

    /// `moved` is how far their origin has been shifted since.
    void receive(std::uint32_t report, std::span<const std::uint32_t> tallies, const glm::vec3& moved) {
        for (std::uint32_t i = 0; i < tallies.size() / tally_words; ++i) {
            Seat& seat = all[i];
            if (!seat.owner || report < seat.first_report) continue;
            seat.reported = Tally::read(&tallies[i * tally_words]);
            seat.reported.shift(moved);
            seat.sent[report % report_slots] = {};
            if (seat.estimate().count == 0) release(i);
        }
    }

    void shift(const glm::vec3& offset) {
        for (Seat& seat : all) {
            seat.reported.shift(offset);
            for (Tally& sent : seat.sent) sent.shift(offset);
        }
    }

    [[nodiscard]] bool empty() const { return free_.size() == all.size(); }
    [[nodiscard]] std::size_t particles() const {
        std::size_t total = 0;
        for (const Seat& seat : all) total += seat.estimate().count;
        return total;
    }

    List<Seat> all;

private:
    List<std::uint32_t> seat_of_slot_;
    List<std::uint32_t> free_;
};

} // namespace sparkbone::gl::detail
