#pragma once

#include <sparkbone/core/result.hpp>
#include <sparkbone/io/load_limits.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

namespace sparkbone::detail {

template <class T>
concept Growable = requires(T& list) {
    list.reserve(list.capacity());
    typename T::value_type;
};

/// Counts what a load holds on the heap against `max_decoded_bytes`: each block before it is allocated, and until it is
/// freed.
class Budget {
public:
    explicit Budget(const LoadLimits& limits)
        : limit_(limits.max_decoded_bytes),
          refundable_(4 * std::min<std::uint64_t>(limit_, 1ULL << 60U) + (1U << 28U)) {}

    [[nodiscard]] std::size_t spent() const { return spent_; }
    /// Whether anything has been refused, for callers that cannot pass an error on.
    [[nodiscard]] bool has_refused() const { return has_refused_; }

    /// Checks that there is room for one block, which is freed before anything else is counted.
    Result<void> afford(std::size_t count, std::size_t bytes_each) {
        const std::size_t left = limit_ - spent_;
        if (count == 0 || bytes_each == 0 || (left >= overhead && count <= (left - overhead) / bytes_each)) return {};
        has_refused_ = true;
        return error(count, " x ", bytes_each, " bytes take the model over the limit of ", limit_,
                     " (LoadLimits::max_decoded_bytes)");
    }

    /// Counts one block.
    Result<void> spend(std::size_t count, std::size_t bytes_each) {
        SPARKBONE_DETAIL_TRY(afford(count, bytes_each));
        spent_ += block(count * bytes_each);
        return {};
    }

    /// Takes back what `spend` counted. Refunds run out, so that a small file cannot ask for endless work.
    void refund(std::size_t count, std::size_t bytes_each) {
        const auto bytes =
            static_cast<std::size_t>(std::min<std::uint64_t>(std::min(block(count * bytes_each), spent_), refundable_));
        refundable_ -= bytes;
        spent_ -= bytes;
    }

    /// Makes room for `count` items in all. Any room that the list has on the heap must have come from here.
    template <Growable List> Result<void> reserve(List& list, std::size_t count) {
        if (count <= list.capacity()) return {};
        const std::size_t before = on_heap(list);
        SPARKBONE_DETAIL_TRY(spend(count, item_bytes<List>));
        list.reserve(count);
        refund(before, item_bytes<List>);
        return {};
    }

    /// As `reserve`, and fills the room.
    template <Growable List> Result<void> resize(List& list, std::size_t count) {
        SPARKBONE_DETAIL_TRY(reserve(list, count));
        list.resize(count);
        return {};
    }

    /// Adds an item to a list whose final size is not known.
    template <std::movable T> Result<void> push(std::vector<T>& list, T item) {
        if (list.size() == list.capacity())
            SPARKBONE_DETAIL_TRY(reserve(list, std::max<std::size_t>(2 * list.size(), 1)));
        list.push_back(std::move(item));
        return {};
    }

    /// Frees a list that was counted here.
    template <Growable List> void release(List& list) {
        refund(on_heap(list), item_bytes<List>);
        List{}.swap(list);
    }

    /// What one entry of a `std::map` or `std::set` takes besides its value.
    static constexpr std::size_t tree_links = 4 * sizeof(void*);

private:
    /// What the heap adds to a block, for its header and alignment.
    static constexpr std::size_t overhead = 24;

    // NOLINTNEXTLINE(bugprone-sizeof-expression): a list may hold pointers.
    template <Growable List> static constexpr std::size_t item_bytes = sizeof(typename List::value_type);

    static std::size_t block(std::size_t bytes) { return bytes == 0 ? 0 : bytes + overhead; }
    /// A short string lies inside its object.
    template <Growable List> static std::size_t on_heap(const List& list) {
        return list.capacity() > List{}.capacity() ? list.capacity() : 0;
    }

    std::size_t limit_;
    std::uint64_t refundable_;
    std::size_t spent_ = 0;
    bool has_refused_ = false;
};

} // namespace sparkbone::detail
