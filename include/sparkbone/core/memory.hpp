#pragma once

#include <sparkbone/core/config.hpp>

#include <cstddef>
#include <new>

namespace sparkbone {

/// Where an object takes its memory from. `context` is passed back to both functions and must outlive the object.
struct Allocator {
    /// Returns memory of that size and alignment, and never null.
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = [](void*, std::size_t bytes,
                                                                                    std::size_t alignment) {
        return ::operator new(bytes, std::align_val_t{alignment});
    };
    /// Takes memory back, with the size and alignment that were asked for.
    void (*deallocate)(void* context, void* memory, std::size_t bytes,
                       std::size_t alignment) = [](void*, void* memory, std::size_t, std::size_t alignment) {
        ::operator delete(memory, std::align_val_t{alignment});
    };
    void* context = nullptr; ///< Yours, such as an arena.
};

} // namespace sparkbone
