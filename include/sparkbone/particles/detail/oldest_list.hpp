#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/core/detail/numbers.hpp>
#include <sparkbone/core/scalar.hpp>

#include <algorithm>

namespace sparkbone::detail {

/// Some of a pool's oldest particles, so that one scan of the pool serves many replacements. Its length is a share of
/// the capacity, which keeps the cost of a replacement the same in a pool of any size.
class OldestList {
public:
    struct Entry {
        std::uint32_t id = 0;
        std::uint32_t index = 0;
    };

    OldestList(std::size_t capacity, const Allocator& allocator) : entries_(divide_up(capacity, 64), allocator) {}

    [[nodiscard]] bool empty() const { return *count_ == 0; }
    void clear() { count_ = 0; }

    /// The oldest that is listed. It may have died since, which its id will show.
    Entry take() { return entries_[--*count_]; }

    /// `next_id` is that of the next birth, from which ages are counted, since ids wrap round.
    template <std::invocable<std::size_t> IdAt> void refill(std::size_t size, std::uint32_t next_id, IdAt id_at) {
        const auto older = [=](const Entry& a, const Entry& b) { return next_id - a.id > next_id - b.id; };
        const std::span<Entry> heap = entries_.span().first(minimum(size, entries_.size()));
        const auto entry_at = [&](std::size_t index) { return Entry{id_at(index), static_cast<std::uint32_t>(index)}; };
        for (std::size_t i = 0; i < heap.size(); ++i) heap[i] = entry_at(i);
        std::make_heap(heap.begin(), heap.end(), older);
        for (std::size_t i = heap.size(); i < size; ++i) {
            if (!older(entry_at(i), heap[0])) continue;
            std::pop_heap(heap.begin(), heap.end(), older);
            heap.back() = entry_at(i);
            std::push_heap(heap.begin(), heap.end(), older);
        }
        std::sort_heap(heap.begin(), heap.end(), older);
        std::reverse(heap.begin(), heap.end());
        count_ = heap.size();
    }

    /// Follows a particle to another index. The list is not empty.
    void moved(std::uint32_t id, std::size_t index) {
        const auto before_youngest = [youngest = entries_[0].id](std::uint32_t of) { return youngest - of; };
        if (before_youngest(id) > before_youngest(entries_[*count_ - 1].id)) return;
        Entry* const found = std::partition_point(entries_.data(), entries_.data() + *count_, [&](const Entry& it) {
            return before_youngest(it.id) < before_youngest(id);
        });
        if (found->id == id) found->index = static_cast<std::uint32_t>(index);
    }

private:
    Count count_;
    Buffer<Entry> entries_; // The youngest first.
};

} // namespace sparkbone::detail
