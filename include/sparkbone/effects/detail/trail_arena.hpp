#pragma once

#include <sparkbone/core/detail/list.hpp>
#include <sparkbone/effects/detail/instance.hpp>
#include <sparkbone/particles/detail/history.hpp>
#include <sparkbone/particles/detail/trail_writing.hpp>

namespace sparkbone::detail {

struct LayerTrail {
    std::uint32_t owner = no_slot; // Its instance's slot, unless it is free.
    std::uint32_t count = 0;
    PackedVec<4> custom{0};
    bool followed = false; // Its particle is still alive.
};

/// The trails of one layer, for all of its instances. A particle keeps the index of its own.
class TrailArena {
public:
    TrailArena(std::size_t points_each, const Allocator& allocator)
        : trails_(allocator), points_(allocator), points_each_(points_each) {}

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(trails_.size()); }
    [[nodiscard]] std::size_t points_each() const { return points_each_; }
    LayerTrail& operator[](std::size_t index) { return trails_[index]; }
    const LayerTrail& operator[](std::size_t index) const { return trails_[index]; }

    History<TrailPoint> history(std::size_t index) {
        return {{&points_[index * points_each_], points_each_}, trails_[index].count};
    }
    std::span<TrailPoint> points(std::size_t index) { return {&points_[index * points_each_], trails_[index].count}; }
    [[nodiscard]] std::span<const TrailPoint> points(std::size_t index) const {
        return {&points_[index * points_each_], trails_[index].count};
    }

    /// Always the first that is free, so that a restored world makes the same choice.
    std::uint32_t take(std::uint32_t owner) {
        first_free_ = minimum(first_free_, size());
        while (first_free_ < size() && trails_[first_free_].owner != no_slot) ++first_free_;
        if (first_free_ == size()) add_free();
        trails_[first_free_] = {.owner = owner};
        return first_free_++;
    }
    void add_free() {
        trails_.emplace_back();
        grow_to(points_, trails_.size() * points_each_);
    }
    void release(std::uint32_t index) {
        trails_[index] = {};
        first_free_ = minimum(first_free_, index);
    }
    /// Keeps the loops over it short after a busy time.
    void trim() {
        while (!trails_.empty() && trails_.back().owner == no_slot) trails_.pop_back();
    }
    void clear() {
        trails_.clear();
        first_free_ = 0;
    }

private:
    List<LayerTrail> trails_;
    List<TrailPoint> points_;
    std::size_t points_each_;
    std::uint32_t first_free_ = 0;
};

} // namespace sparkbone::detail
