#pragma once

#include <sparkbone/gpu/detail/pool.hpp>
#include <sparkbone/particles/detail/emission.hpp>

namespace sparkbone::detail {

/// The runs of births that a step or a burst asks for.
class BirthQueue {
public:
    /// What an `EmissionClock` is given.
    struct Sink {
        BirthQueue* queue;

        std::uint64_t operator()(const BirthRun& run) const { return queue->add(RunKind::plain, run); }
        void steady(const BirthRun& run, double greatest_age) const { queue->add(RunKind::steady, run, greatest_age); }
        void timed(const BirthRun& run) const { queue->add(RunKind::timed, run); }
        void late(double dt) const { queue->add(RunKind::late, {0, dt, 0}); }
    };

    explicit BirthQueue(const Allocator& allocator) : runs(allocator), exact(allocator) {}

    /// Births that are `made_here` cost the CPU whether or not they find room, so fewer are tried.
    Sink begin(const ParticleSystemDesc& desc, std::size_t capacity, bool made_here) {
        runs.clear();
        exact.clear();
        replaces_ = desc.when_full == WhenFull::replace_oldest;
        most_ = minimum<std::uint64_t>(capacity * (replaces_ ? 1 : (made_here ? 16 : most_rounds)), 1U << 30U);
        total = never_tried = 0;
        return {this};
    }

    /// Calls `start()` for each round. `next_id` is for newborns that bring their own ids.
    template <std::invocable Start>
    void record(GpuPool& pool, std::optional<std::uint32_t> next_id, Start start) const {
        for (std::size_t first = 0, last = 0; first < runs.size(); first = last) {
            // Those that replace others must all fit at once.
            std::uint64_t births = 0;
            bool aged = false;
            while (last < runs.size() && last - first < most_runs &&
                   (!replaces_ || births + runs[last].count <= pool.capacity())) {
                births += runs[last].count;
                aged = aged || runs[last].first_age > 0;
                ++last;
            }
            const std::span together = std::span{runs}.subspan(first, last - first);
            if (replaces_) pool.evict_for(static_cast<std::size_t>(births), together);
            const std::size_t rounds =
                replaces_ || !aged ? 1
                                   : static_cast<std::size_t>(
                                         minimum(2 + births / maximum<std::size_t>(pool.capacity(), 1), most_rounds));
            pool.give_birth(together, rounds, next_id, start);
        }
    }

    List<GpuRun> runs;
    List<BirthRun> exact; // The same with their ages as doubles.
    std::uint64_t total = 0;
    std::uint64_t never_tried = 0;

private:
    static constexpr std::uint64_t most_rounds = 64;

    std::uint64_t add(RunKind kind, BirthRun run, double greatest_age = endless) {
        const std::uint64_t asked = run.count;
        run.count = minimum(asked, most_);
        never_tried += asked - run.count;
        if (replaces_) run.first_age -= run.spacing * static_cast<double>(asked - run.count);
        runs.push_back({kind, static_cast<std::uint32_t>(run.count), static_cast<std::uint32_t>(total),
                        static_cast<float>(maximum(run.first_age, -1e30)),
                        static_cast<float>(minimum(run.spacing, 1e30)), static_cast<float>(greatest_age)});
        exact.push_back({run.count, minimum(run.first_age, greatest_age), run.spacing});
        total += run.count;
        return asked;
    }

    std::uint64_t most_ = 0;
    bool replaces_ = false;
};

} // namespace sparkbone::detail
