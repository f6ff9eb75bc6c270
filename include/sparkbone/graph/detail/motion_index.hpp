#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/core/detail/vectors.hpp>
#include <sparkbone/core/math.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

// An exact search for the nearest frame. Frames lie in the order of a k-d tree, in blocks of eight. Above them are
// blocks of eight boxes, each round one block of the level below, so that one pass in lanes judges eight of either.
namespace sparkbone::detail {

inline constexpr std::size_t most_features = 128;
inline constexpr std::uint32_t no_frame = ~0U;

struct FrameSearch {
    const float* query = nullptr;
    std::uint32_t tags = 0;
    std::uint32_t cared = ~0U;
    float cost = endless; // To beat, and then the best.
    std::uint32_t frame = no_frame;
    std::size_t lightened =
        0; // So many of the first features, a multiple of three, count for only `light` of their own.
    float light = 1;
};

class MotionIndex {
public:
    MotionIndex() = default;

    /// `rows` has the features frame by frame. Those that may not be entered are kept, but come after all the blocks
    /// that are searched.
    template <std::predicate<std::uint32_t> MayEnter>
    MotionIndex(std::span<const float> rows, std::span<const std::uint32_t> tags, MayEnter may_enter)
        : width_(rows.size() / tags.size()), frames_(tags.size()), slots_(tags.size()) {
        std::iota(frames_.begin(), frames_.end(), 0U);
        const auto searched =
            static_cast<std::size_t>(std::partition(frames_.begin(), frames_.end(), may_enter) - frames_.begin());
        put_in_order(std::span{frames_}.first(searched), rows, tags);
        frames_.insert(frames_.begin() + static_cast<std::ptrdiff_t>(searched), round_up(searched, fan) - searched,
                       no_frame);
        frames_.resize(round_up(frames_.size(), fan), no_frame);
        frames_.shrink_to_fit();
        values_ = {frames_.size() * width_, Allocator{}, far_away};
        tags_.resize(frames_.size());
        for (std::uint32_t slot = 0; slot < frames_.size(); ++slot) {
            if (frames_[slot] == no_frame) continue;
            slots_[frames_[slot]] = slot;
            tags_[slot] = tags[frames_[slot]];
            for (std::size_t i = 0; i < width_; ++i) values_[place_of(slot, i)] = rows[frames_[slot] * width_ + i];
        }
        for (std::size_t blocks = divide_up(searched, fan); blocks > 1 || levels_.empty();
             blocks = divide_up(blocks, fan))
            add_level(blocks);
    }

    [[nodiscard]] std::uint32_t tags_of(std::uint32_t frame) const { return tags_[slots_[frame]]; }
    void read(std::uint32_t frame, std::size_t count, float* out) const {
        for (std::size_t i = 0; i < count; ++i) out[i] = values_[place_of(slots_[frame], i)];
    }
    [[nodiscard]] std::size_t size_bytes() const {
        std::size_t bytes = values_.size_bytes() + 4 * (frames_.size() + slots_.size() + tags_.size());
        for (const Level& level : levels_) bytes += level.boxes.size_bytes() + level.tags.size() * sizeof(TagSummary);
        return bytes;
    }

    /// Only frames that are `allowed` count.
    template <std::predicate<std::uint32_t> Allowed>
    SPARKBONE_DETAIL_KERNEL void search(FrameSearch& shared, const Allowed& allowed) const {
        struct Waiting {
            float least;
            std::uint32_t level; // 0 is a block of frames.
            std::uint32_t block;
        };
        FrameSearch best = shared;
        Waiting stack[fan * most_levels];
        stack[0] = {0, static_cast<std::uint32_t>(levels_.size()), 0};
        for (std::size_t waiting = 1; waiting > 0;) {
            const Waiting next = stack[--waiting];
            if (next.least > best.cost) continue;
            float costs[fan];
            unsigned near_ones =
                next.level == 0
                    ? measure<false>(&values_[next.block * fan * width_], best, costs)
                    : measure<true>(&levels_[next.level - 1].boxes[next.block * 2 * fan * width_], best, costs);
            for (const std::size_t first = waiting; near_ones != 0; near_ones &= near_ones - 1) {
                const auto lane = static_cast<std::uint32_t>(std::countr_zero(near_ones));
                const std::uint32_t child = next.block * std::uint32_t{fan} + lane;
                if (next.level == 0) {
                    const bool better =
                        costs[lane] < best.cost ||
                        (costs[lane] == best.cost && best.frame != no_frame && frames_[child] < best.frame);
                    if (!better || ((tags_[child] ^ best.tags) & best.cared) != 0 || !allowed(frames_[child])) continue;
                    best.cost = costs[lane];
                    best.frame = frames_[child];
                } else if (levels_[next.level - 1].tags[child].may_have(best.tags, best.cared)) {
                    // The nearest ends up on top.
                    std::size_t at = waiting++;
                    for (; at > first && stack[at - 1].least < costs[lane]; --at) stack[at] = stack[at - 1];
                    stack[at] = {costs[lane], next.level - 1, child};
                }
            }
        }
        shared = best;
    }

private:
    static constexpr std::size_t fan = 8;
    static constexpr std::size_t most_levels = 9;
    static constexpr float far_away = 1e16f; // In a spare place. Its square is beyond any cost to beat.

    struct TagSummary {
        std::uint32_t of_any = 0;
        std::uint32_t of_all = ~0U;

        [[nodiscard]] bool may_have(std::uint32_t tags, std::uint32_t cared) const {
            return (((tags & ~of_any) | (of_all & ~tags)) & cared) == 0;
        }
    };

    struct Level {
        Buffer<float> boxes; // For each feature of a block, eight lows and eight highs.
        std::vector<TagSummary> tags;
    };

    [[nodiscard]] std::size_t place_of(std::size_t slot, std::size_t feature) const {
        return (slot / fan * width_ + feature) * fan + slot % fan;
    }

    /// Frames and boxes are summed in one order, so that rounding never puts a box beyond a frame in it. Returns a bit
    /// for each that is within the cost to beat.
    template <bool Boxes>
    SPARKBONE_DETAIL_INLINE unsigned measure(const float* block, const FrameSearch& search, float* costs) const {
        constexpr std::size_t stride = Boxes ? 2 * fan : fan;
        unsigned near_ones = 0;
        for (std::size_t lane = 0; lane < fan; lane += lane_count) {
            const auto add = [&](std::size_t i, Floats sum) SPARKBONE_DETAIL_LAMBDA {
                const Floats wanted = search.query[i];
                Floats nearest = Floats::load(block + i * stride + lane);
                if constexpr (Boxes)
                    nearest = minimum(maximum(wanted, nearest), Floats::load(block + i * stride + fan + lane));
                return mul_add(wanted - nearest, wanted - nearest, sum);
            };
            Floats sums[3] = {0.0f, 0.0f, 0.0f};
            std::size_t i = 0;
            const auto add_up_to = [&](std::size_t end) SPARKBONE_DETAIL_LAMBDA {
                for (; i + 3 <= end; i += 3)
                    for (std::size_t part = 0; part < 3; ++part) sums[part] = add(i + part, sums[part]);
            };
            if (search.lightened > 0) {
                add_up_to(search.lightened);
                for (Floats& sum : sums) sum = sum * search.light;
            }
            add_up_to(width_);
            for (; i < width_; ++i) sums[0] = add(i, sums[0]);
            const Floats cost = sums[0] + sums[1] + sums[2];
            cost.store(costs + lane);
            near_ones |= (cost <= search.cost).bits() << lane;
        }
        return near_ones;
    }

    /// Halves at a power of two, so that each block is one branch: by tags, and then by the feature that varies most.
    void put_in_order(std::span<std::uint32_t> frames, std::span<const float> rows,
                      std::span<const std::uint32_t> tags) const {
        if (frames.size() <= fan) return;
        double sums[most_features] = {};
        double squares[most_features] = {};
        for (const std::uint32_t frame : frames)
            for (std::size_t i = 0; i < width_; ++i) {
                const double value = rows[frame * width_ + i];
                sums[i] += value;
                squares[i] += value * value;
            }
        for (std::size_t i = 0; i < width_; ++i) squares[i] -= sums[i] * sums[i] / static_cast<double>(frames.size());
        const auto widest = static_cast<std::size_t>(std::max_element(squares, squares + width_) - squares);
        const std::size_t half = std::bit_floor(frames.size() - 1);
        std::nth_element(frames.begin(), frames.begin() + static_cast<std::ptrdiff_t>(half), frames.end(),
                         [&](std::uint32_t a, std::uint32_t b) {
                             return tags[a] != tags[b] ? tags[a] < tags[b]
                                                       : rows[a * width_ + widest] < rows[b * width_ + widest];
                         });
        put_in_order(frames.first(half), rows, tags);
        put_in_order(frames.subspan(half), rows, tags);
    }

    /// Adds a box for each of so many blocks of the level below.
    SPARKBONE_DETAIL_ON_DEMAND
    void add_level(std::size_t blocks) {
        const std::size_t padded = round_up(maximum<std::size_t>(blocks, 1), fan);
        Level level{{2 * padded * width_, Allocator{}, far_away}, std::vector<TagSummary>(padded)};
        const Level* const below = levels_.empty() ? nullptr : &levels_.back();
        for (std::size_t child = 0; child < blocks * fan; ++child) {
            const auto low_of = [&](std::size_t box, std::size_t i) {
                return (box / fan * width_ + i) * 2 * fan + box % fan;
            };
            if ((below != nullptr ? below->boxes[low_of(child, 0)] : values_[place_of(child, 0)]) == far_away) continue;
            const TagSummary own = below != nullptr ? below->tags[child] : TagSummary{tags_[child], tags_[child]};
            TagSummary& all = level.tags[child / fan];
            all = {all.of_any | own.of_any, all.of_all & own.of_all};
            for (std::size_t i = 0; i < width_; ++i) {
                const float low = below != nullptr ? below->boxes[low_of(child, i)] : values_[place_of(child, i)];
                const float high = below != nullptr ? below->boxes[low_of(child, i) + fan] : low;
                float* const box = &level.boxes[low_of(child / fan, i)];
                box[0] = minimum(box[0], low);
                box[fan] = child % fan == 0 ? high : maximum(box[fan], high);
            }
        }
        levels_.push_back(std::move(level));
    }

    std::size_t width_ = 0;
    Buffer<float> values_;
    std::vector<std::uint32_t> frames_; // In each slot.
    std::vector<std::uint32_t> slots_;  // Of each frame.
    std::vector<std::uint32_t> tags_;   // By slot.
    std::vector<Level> levels_;
};

} // namespace sparkbone::detail
