#pragma once

#include <sparkbone/core/executor.hpp>

namespace sparkbone::detail {

/// Refers to any executor, so that long code which uses one is compiled only once.
class AnyExecutor {
public:
    template <Executor E>
        requires(!std::same_as<std::remove_const_t<E>, AnyExecutor>)
    explicit AnyExecutor(E& executor) {
        if constexpr (!std::same_as<std::remove_const_t<E>, Serial>) {
            executor_ = &executor;
            call_ = [](const void* erased, std::size_t count, Task task) {
                (*const_cast<E*>(static_cast<const E*>(erased)))(count, task);
            };
        }
    }
    /// A free function has no address as an object.
    explicit AnyExecutor(void (&function)(std::size_t, Task)) : function_(&function) {}

    [[nodiscard]] bool serial() const { return call_ == nullptr && function_ == nullptr; }

    /// Calls `work(i)` for each `i` below `count`, `batch` of them in a job.
    template <std::invocable<std::size_t> Work> void for_each(std::size_t count, std::size_t batch, Work work) const {
        const auto job = [&](std::size_t index) {
            for (std::size_t i = index * batch; i < minimum((index + 1) * batch, count); ++i) work(i);
        };
        const std::size_t jobs = divide_up(count, batch);
        if (serial() || jobs <= 1) Serial{}(jobs, Task{job});
        else if (function_ != nullptr) function_(jobs, Task{job});
        else call_(executor_, jobs, Task{job});
    }

private:
    const void* executor_ = nullptr;
    void (*call_)(const void*, std::size_t, Task) = nullptr;
    void (*function_)(std::size_t, Task) = nullptr;
};

} // namespace sparkbone::detail
