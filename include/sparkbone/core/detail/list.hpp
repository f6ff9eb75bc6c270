#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/cache.hpp>
#include <sparkbone/core/memory.hpp>

#include <vector>

namespace sparkbone::detail {

/// The user's `Allocator`, in the form that a standard container takes.
template <Object T> struct ListAllocator {
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    Allocator memory;

    ListAllocator(const Allocator& allocator) : memory(allocator) {}
    template <Object Other> ListAllocator(const ListAllocator<Other>& other) : memory(other.memory) {}

    T* allocate(std::size_t count) {
        void* block = memory.allocate(memory.context, count * sizeof(T[1]), cache_line);
        if (block == nullptr) fail("the allocator returned null");
        return static_cast<T*>(block);
    }
    void deallocate(T* block, std::size_t count) {
        memory.deallocate(memory.context, static_cast<void*>(block), count * sizeof(T[1]), cache_line);
    }
    bool operator==(const ListAllocator& other) const {
        return memory.context == other.memory.context && memory.deallocate == other.memory.deallocate;
    }
};

/// An array that grows. It keeps its memory when it is cleared or assigned to.
template <Object T> using List = std::vector<T, ListAllocator<T>>;

/// Lengthens a list that is only ever written over, with room to spare so that it soon stops growing.
template <Object T> void grow_to(List<T>& list, std::size_t size) {
    if (size <= list.size()) return;
    list.reserve(size + size / 2);
    list.resize(list.capacity());
}

} // namespace sparkbone::detail
