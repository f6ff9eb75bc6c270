#pragma once

#include <sparkbone/particles/desc.hpp>

#include <cmath>
#include <utility>

namespace sparkbone::detail {

/// Births evenly spread in time, oldest first. Ages are seconds before the end of the step.
struct BirthRun {
    std::uint64_t count = 0;
    double first_age = 0;
    double spacing = 0;
};

/// Takes a run and returns how many of its births found room.
template <class F>
concept BirthSink = std::is_invocable_r_v<std::uint64_t, F&, BirthRun>;

/// A sink that cannot know how many find room, and so itself keeps those that wait for it. The clock then notes only
/// that some may be waiting, and gives them their turn in the next step.
template <class F>
concept KeepsWaiting = requires(F& sink, BirthRun run, double seconds) {
    sink.steady(run, seconds); // With the greatest age that one may have.
    sink.timed(run);
    sink.late(seconds);
};

/// Decides when births happen. It counts in doubles, so totals do not drift or depend on the frame rate.
class EmissionClock {
public:
    /// All that must be kept between steps by one who knows the time, and whose births never wait for room.
    struct Owed {
        float over_time = 0;
        float over_distance = 0;
    };

    EmissionClock() = default;
    /// Takes up emission `seconds` after its start.
    EmissionClock(const ParticleSystemDesc& desc, double seconds, Owed owed)
        : clock_(desc.loop && seconds >= cycle_of(desc) ? std::fmod(seconds, cycle_of(desc)) : seconds),
          owed_(owed.over_time), distance_owed_(owed.over_distance) {}

    [[nodiscard]] Owed owed() const { return {static_cast<float>(owed_), static_cast<float>(distance_owed_)}; }

    void stop() { stopped_ = true; }

    void restart() { *this = {}; }

    [[nodiscard]] bool emitting(const ParticleSystemDesc& desc) const {
        return !stopped_ && (desc.loop || clock_ <= 0 || clock_ < open_ended(desc.duration) || waiting_ > 0 ||
                             late_burst_.count > 0);
    }

    /// Hands the births of one step to `sink`, and returns how many were dropped.
    template <BirthSink Sink>
    std::uint64_t advance(const ParticleSystemDesc& desc, double dt, double distance, Sink sink) {
        if (!emitting(desc)) return 0;
        const double active = desc.loop ? dt : minimum(maximum(open_ended(desc.duration) - clock_, 0.0), dt);
        std::uint64_t dropped = 0;
        if (!desc.bursts.empty() || late_burst_.count > 0) dropped += timed_bursts(desc, dt, sink);
        dropped += over_time(desc, dt, active, sink);
        if (distance > 0 && active > 0)
            dropped += over_distance(distance * non_negative(desc.rate_over_distance), dt, active, sink);
        clock_ += dt;
        // The clock stays within its cycle, so that the cycle can finish when the loop is turned off.
        if (desc.loop && clock_ >= cycle_of(desc)) clock_ = std::fmod(clock_, cycle_of(desc));
        last_dt_ = dt;
        return dropped;
    }

    template <AnyArchive A> void visit_state(A& archive) {
        constexpr double longest = 1e12;
        archive.zero_or_between(clock_, 0, longest, "its emission's clock");
        archive.zero_or_between(last_dt_, 0, longest, "its last step");
        for (double* owed : {&owed_, &distance_owed_}) archive.zero_or_between(*owed, -1, 1, "a share of a birth");
        archive.zero_or_between(waiting_, 0, std::uint64_t{1} << 60U, "the number of waiting births");
        archive.zero_or_between(late_burst_.count, 0, most_particles, "a waiting burst");
        archive.zero_or_between(late_burst_.first_age, -longest, longest, "a waiting burst's age");
        archive(stopped_);
    }

private:
    // A float step such as 1/60 is a hair off; this keeps a birth that is due on a frame from slipping to the next.
    static constexpr double slack = 1e-4;
    static constexpr double most_owed = 1e15;

    static double cycle_of(const ParticleSystemDesc& desc) {
        return maximum(open_ended(desc.duration), desc.loop ? shortest_period : 0.0f);
    }

    static std::uint64_t take_whole(double& owed) {
        owed = minimum(owed, most_owed);
        const auto whole = static_cast<std::int64_t>(owed + slack);
        owed -= static_cast<double>(whole);
        return static_cast<std::uint64_t>(whole);
    }

    template <BirthSink Sink>
    std::uint64_t over_time(const ParticleSystemDesc& desc, double dt, double active, Sink& sink) {
        double rate = non_negative(desc.rate);
        if (desc.rate == automatic_rate && open_ended(desc.life_span) > 0)
            rate = static_cast<double>(desc.capacity) / open_ended(desc.life_span);
        owed_ += rate * active;
        const std::uint64_t due = take_whole(owed_) + (KeepsWaiting<Sink> ? 0 : waiting_);
        if (due == 0 && waiting_ == 0) return 0;
        // Births that waited keep their true age, or their deaths would be late too and the delay would add up.
        const double spacing = rate > 0 ? 1 / rate : 0;
        const double oldest = (static_cast<double>(due) - 1 + owed_) * spacing + dt - active;
        if constexpr (KeepsWaiting<Sink>) {
            sink.steady({due, oldest, spacing}, dt + last_dt_);
            waiting_ = due;
            return 0;
        }
        const std::uint64_t born = sink(BirthRun{due, minimum(oldest, dt + last_dt_), spacing});
        if (desc.when_full == WhenFull::replace_oldest) {
            waiting_ = 0;
            return due - born;
        }
        const std::uint64_t dropped = waiting_ - minimum(waiting_, born);
        waiting_ = due - born - dropped;
        return dropped;
    }

    template <BirthSink Sink>
    std::uint64_t over_distance(double births_per_step, double dt, double active, Sink& sink) {
        distance_owed_ += births_per_step * active / dt;
        const std::uint64_t due = take_whole(distance_owed_);
        if (due == 0) return 0;
        const double spacing = dt / births_per_step;
        return due -
               sink(BirthRun{due, (static_cast<double>(due - 1) + distance_owed_) * spacing + dt - active, spacing});
    }

    template <BirthSink Sink> std::uint64_t timed_bursts(const ParticleSystemDesc& desc, double dt, Sink& sink) {
        const double duration = cycle_of(desc);
        const double end = clock_ + dt;
        // The last instant of a cycle belongs to the next one, unless there is none.
        const double cycle_end = desc.loop ? duration : duration + 1e-9;
        const bool last_step = !desc.loop && end >= duration;
        const BirthRun late = std::exchange(late_burst_, {});
        std::uint64_t dropped = late.count > 0 ? fire_late(late, dt, sink) : 0;
        auto cycle = desc.loop ? maximum(static_cast<std::int64_t>(clock_ / duration) - 1, std::int64_t{0}) : 0;
        for (; cycle == 0 || (desc.loop && static_cast<double>(cycle) * duration < end); ++cycle) {
            const double cycle_start = static_cast<double>(cycle) * duration;
            for (const TimedBurst& burst : desc.bursts) {
                const double interval = maximum(non_negative(burst.interval), shortest_period);
                const double first = non_negative(burst.time);
                const double skipped = minimum(maximum((clock_ - cycle_start - first) / interval, 0.0), 4294967296.0);
                for (auto repeat = static_cast<std::uint64_t>(skipped); repeat <= burst.repeats; ++repeat) {
                    const double in_cycle = first + static_cast<double>(repeat) * interval;
                    const double at = cycle_start + in_cycle;
                    if (in_cycle >= cycle_end || (at >= end && !last_step)) break;
                    if (at >= clock_) dropped += fire(desc, {burst.count, end - at, 0}, sink);
                }
            }
        }
        return dropped;
    }

    /// A burst may be due just as the one before it dies, and rounding decides which comes first. So what would fit in
    /// an empty pool waits one step for room. Returns how many are dropped now.
    template <BirthSink Sink> std::uint64_t fire(const ParticleSystemDesc& desc, const BirthRun& burst, Sink& sink) {
        if constexpr (KeepsWaiting<Sink>) {
            sink.timed(burst);
            late_burst_.count = 1;
            return 0;
        }
        const std::uint64_t born = sink(burst);
        const std::uint64_t fitting = minimum<std::uint64_t>(burst.count, desc.capacity);
        if (born >= fitting || late_burst_.count > 0) return burst.count - born;
        late_burst_ = {fitting - born, burst.first_age, 0};
        return burst.count - fitting;
    }

    template <BirthSink Sink> static std::uint64_t fire_late(const BirthRun& late, double dt, Sink& sink) {
        if constexpr (KeepsWaiting<Sink>) sink.late(dt);
        else return late.count - sink(BirthRun{late.count, late.first_age + dt, 0});
        return 0;
    }

    BirthRun late_burst_;
    double clock_ = 0;
    double last_dt_ = 0;
    double owed_ = 0;
    double distance_owed_ = 0;
    std::uint64_t waiting_ = 0;
    bool stopped_ = false;
};

} // namespace sparkbone::detail
