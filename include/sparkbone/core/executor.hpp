#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/batches.hpp>
#include <sparkbone/core/detail/cache.hpp>
#include <sparkbone/core/scalar.hpp>

namespace sparkbone {

/// A piece of work to call once for each index. It refers to the caller's stack: copy it freely, but don't keep it.
class Task {
public:
    /// Refers to `work`, which must outlive it.
    template <std::invocable<std::size_t> Work>
        requires(!std::same_as<Work, Task>)
    explicit Task(const Work& work)
        : work_(&work),
          call_([](const void* erased, std::size_t index) { (*static_cast<const Work*>(erased))(index); }) {}

    /// Does the work for one index.
    void operator()(std::size_t index) const { call_(work_, index); }

private:
    const void* work_;
    void (*call_)(const void*, std::size_t);
};

/// Your job system: `executor(count, task)` calls `task(i)` for every `i` below `count`, in any order and on any
/// threads, and returns when all are done.
template <class E>
concept Executor = std::invocable<E&, std::size_t, Task>;

/// Runs everything on the calling thread.
struct Serial {
    /// Calls the task for each index in turn.
    void operator()(std::size_t count, Task task) const {
        for (std::size_t i = 0; i < count; ++i) task(i);
    }
};

/// Calls `update(dt)` on every skeleton or particle system of a vector, array or span. Each is updated on one
/// thread, so to spread a single huge system, pass the executor to its own `update`.
template <class Range, Executor E = Serial>
    requires requires(Range& items) { std::data(items)->update(0.0f); }
void update_all(Range&& items, float dt, E&& executor = {}) {
    const std::span all{items};
    std::size_t batch = detail::longest_batch;
    if constexpr (!std::same_as<std::remove_cvref_t<E>, Serial>) batch = detail::batch_of(all);
    const auto work = [all, dt, batch](std::size_t index) {
        for (std::size_t i = index * batch; i < minimum((index + 1) * batch, all.size()); ++i) {
            if (i + 2 < all.size()) detail::prefetch(&all[i + 2], minimum(sizeof all[i], 8 * detail::cache_line));
            if constexpr (requires { detail::Access::prefetch(all[i]); })
                if (i + 1 < minimum((index + 1) * batch, all.size())) detail::Access::prefetch(all[i + 1]);
            all[i].update(dt);
        }
    };
    executor(detail::divide_up(all.size(), batch), Task{work});
}

} // namespace sparkbone
