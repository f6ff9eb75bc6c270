#pragma once

#include <functional>
#include <memory>
#include <string>

namespace bench {

inline constexpr float frame = 1.0f / 60;

/// One step of something to time, and how many particles, characters or vertices that step handles.
struct Work {
    std::function<void()> step;
    double items = 1;
};

/// Keeps `state` alive, and calls `step(*state)`.
template <class State, std::invocable<State&> Step>
Work work_on(std::shared_ptr<State> state, double items, Step step) {
    return {[state = std::move(state), step] { step(*state); }, items};
}

/// The work is made on first use, so that a filtered run sets up only what it needs.
void add(const std::string& name, std::function<Work()> make);

/// Something to print after the timings, such as a size.
void add_report(const std::string& name, std::function<void()> print);

/// Ends the run if the two sides of a comparison do not compute the same thing.
void require_agreement(const std::string& what, double difference, double tolerance);

/// Runs a function before `main`, so that an optional file can add its work by being linked.
struct Registration {
    explicit Registration(void (*registers)()) noexcept { registers(); }
};

} // namespace bench
