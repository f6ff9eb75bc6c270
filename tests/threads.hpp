#pragma once

#include <sparkbone/core/executor.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace test {

// Hands tasks out last first, to whichever thread is free.
struct Threads {
    std::size_t count;

    void operator()(std::size_t tasks, sparkbone::Task task) const {
        std::atomic<std::size_t> taken = 0;
        std::vector<std::thread> threads;
        threads.reserve(count);
        for (std::size_t i = 0; i < count; ++i)
            threads.emplace_back([&] {
                for (std::size_t next = taken++; next < tasks; next = taken++) task(tasks - 1 - next);
            });
        for (std::thread& thread : threads) thread.join();
    }
};

} // namespace test
