#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace harness {

inline constexpr float frame = 1.0f / 60;

/// Splits a frame's time among its stages. What reading the clock costs is measured on the way and taken off.
class Stopwatch {
public:
    static constexpr std::size_t most_stages = 8;

    void start() {
        last_ = Clock::now();
        lap(most_stages);
    }
    void lap(std::size_t stage) {
        const Clock::time_point now = Clock::now();
        totals_[stage] += now - last_;
        last_ = now;
    }
    [[nodiscard]] double nanoseconds(std::size_t stage) const {
        return std::chrono::duration<double, std::nano>(totals_[stage] - totals_[most_stages]).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_;
    Clock::duration totals_[most_stages + 1] = {};
};

/// Stands in for the stopwatch when a frame is timed as a whole.
struct NoStopwatch {
    void start() {}
    void lap(std::size_t) {}
};

template <class W>
concept Watch = std::same_as<W, Stopwatch> || std::same_as<W, NoStopwatch>;

/// One step of something to time, and how many particles, characters or vertices that step handles.
struct Work {
    std::function<void()> step;
    double items = 1;
    std::function<void(Stopwatch&)> step_in_stages{};
    std::function<void()> before_each{}; ///< Left out of the time.
};

/// Keeps `state` alive, and calls `step(*state)`.
template <class State, std::invocable<State&> Step>
Work work_on(std::shared_ptr<State> state, double items, Step step) {
    return {[state = std::move(state), step] { step(*state); }, items};
}

/// Keeps a scene alive, and calls its `step` with either kind of stopwatch.
template <class Scene>
    requires requires(Scene& scene, Stopwatch& watch) { scene.step(watch); }
Work frames_of(std::shared_ptr<Scene> scene, double items) {
    return {[scene] {
                NoStopwatch none;
                scene->step(none);
            },
            items, [scene](Stopwatch& watch) { scene->step(watch); }};
}

/// The work is made on first use, so that a filtered run sets up only what it needs. With `stages`, it is also timed
/// stage by stage, under the names "NAME: STAGE".
void add(const std::string& name, std::function<Work()> make, std::vector<std::string> stages = {});

/// Something to print after the timings, such as a size.
void add_report(const std::string& name, std::function<void()> print);

/// Ends the run if the two sides of a comparison do not compute the same thing.
void require_agreement(const std::string& what, double difference, double tolerance);

/// The same for sides that cannot see each other: each hands in its numbers under one name.
void require_same_numbers(const std::string& what, const std::vector<float>& numbers, double tolerance);

/// Runs a function before `main`, so that an optional file can add its work by being linked.
struct Registration {
    explicit Registration(void (*registers)()) noexcept { registers(); }
};

} // namespace harness

// The frames are compiled a second time against the released headers, with this namespace renamed.
namespace bench {

using namespace harness;

#ifdef BENCH_RELEASED
inline const std::string edition = "released ";
#else
inline const std::string edition;
#endif

} // namespace bench
