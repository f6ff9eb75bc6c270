#include "heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

std::size_t heap_held = 0;
std::size_t heap_peak = 0;

// Lies just before each block.
struct BlockHeader {
    void* start;
    std::size_t bytes;
};

[[gnu::noinline]] void* take_block(std::size_t bytes, std::align_val_t alignment = {}) {
    const std::size_t step =
        std::max({static_cast<std::size_t>(alignment), sizeof(BlockHeader), alignof(std::max_align_t)});
    void* start = nullptr;
    if (posix_memalign(&start, step, step + bytes) != 0) std::abort();
    void* memory = static_cast<char*>(start) + step;
    static_cast<BlockHeader*>(memory)[-1] = {start, bytes};
    heap_held += bytes;
    heap_peak = std::max(heap_peak, heap_held);
    return memory;
}

[[gnu::noinline]] void give_block(void* memory) {
    if (memory == nullptr) return;
    const BlockHeader header = static_cast<BlockHeader*>(memory)[-1];
    heap_held -= header.bytes;
    std::free(header.start);
}

} // namespace

void* operator new(std::size_t bytes) { return take_block(bytes); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return take_block(bytes); }
void* operator new(std::size_t bytes, std::align_val_t alignment) { return take_block(bytes, alignment); }
void operator delete(void* memory) noexcept { give_block(memory); }
void operator delete(void* memory, std::size_t) noexcept { give_block(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { give_block(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { give_block(memory); }

namespace test {

HeapMeter::HeapMeter() : start_(heap_held) { heap_peak = heap_held; }
std::size_t HeapMeter::held() const { return heap_held - std::min(start_, heap_held); }
std::size_t HeapMeter::peak() const { return heap_peak - start_; }

} // namespace test
