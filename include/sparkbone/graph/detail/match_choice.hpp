#pragma once

#include <sparkbone/graph/detail/match_state.hpp>
#include <sparkbone/graph/steering.hpp>

namespace sparkbone::detail {

/// Chooses the frame to jump to, for one query.
class FrameChooser {
public:
    FrameChooser(const MotionData& data, const float* query, const MotionFilter& filter)
        : data_(data), query_(query), filter_(filter) {}

    /// With no regard to what is playing.
    std::uint32_t first_frame() {
        const std::uint32_t frame = best_that_passes();
        if (frame != no_frame) return frame;
        filter_ = {0, ~0U};
        return best_that_passes();
    }

    /// None if it is best to go on, which it cannot if its take is `ending`. One that is `far_off` its stick's path
    /// goes to a frame that is much nearer to that, whatever the pose.
    std::uint32_t next_frame(const MatchState& state, float jump_cost, bool ending, bool far_off) {
        const std::uint32_t now = data_.takes[state.take].frame_at(state.time);
        present_ = stretch_round(now);
        // A loop may be all that there is of its gait.
        if (state.since_jump < banned_seconds && !data_.takes[data_.take_of(state.left)].loop)
            left_ = stretch_round(state.left);
        if (ending) return first_frame();
        if (!data_.passes(now, filter_)) {
            if (const std::uint32_t frame = best_that_passes(); frame != no_frame) return frame;
            filter_ = {0, ~0U};
        }
        float own[most_features];
        data_.index.read(now, data_.offsets.size(), own);
        float cost = 0;
        for (std::size_t i = data_.pose_features(); i < data_.offsets.size(); ++i)
            cost += (query_[i] - own[i]) * (query_[i] - own[i]);
        const auto allowed = [&](std::uint32_t frame) { return is_open(frame) && lasts(frame); };
        const std::uint32_t frame = cost > jump_cost ? nearest({.cost = cost - jump_cost}, allowed) : no_frame;
        if (frame != no_frame || !far_off) return frame;
        return nearest({.cost = 0.4f * cost, .lightened = data_.pose_features(), .light = minimum(cost / 400, 0.05f)},
                       allowed);
    }

private:
    /// A take and its mirror image are not entered this near the present, nor for this long near the place that was
    /// last left, or a search could return there for ever.
    static constexpr double banned_seconds = 2.0 / 3;

    /// The frames round one, in its take and in that one's mirror image.
    struct Stretch {
        const TakeFrames* takes[2];
        std::uint32_t middle; // Counted from either one's first.
        std::uint32_t reach;

        [[nodiscard]] bool has(std::uint32_t frame) const {
            return std::any_of(takes, takes + 2, [&](const TakeFrames* take) {
                if (take == nullptr || frame - take->first >= take->count) return false;
                const std::uint32_t apart = maximum(frame - take->first, middle) - minimum(frame - take->first, middle);
                return (take->loop ? minimum(apart, take->count - apart) : apart) <= reach;
            });
        }
    };

    [[nodiscard]] Stretch stretch_round(std::uint32_t frame) const {
        const TakeFrames& take = data_.takes[data_.take_of(frame)];
        return {{&take, &data_.takes[take.twin]},
                frame - take.first,
                static_cast<std::uint32_t>(std::lround(banned_seconds / take.spacing()))};
    }

    [[nodiscard]] bool is_open(std::uint32_t frame) const { return !present_.has(frame) && !left_.has(frame); }
    /// Whether its tags are not about to end.
    [[nodiscard]] bool lasts(std::uint32_t frame) const {
        if (data_.tags.empty()) return true;
        const TakeFrames& take = data_.takes[data_.take_of(frame)];
        const std::uint32_t later = frame - take.first + static_cast<std::uint32_t>(std::lround(0.25 / take.spacing()));
        return data_.passes(take.first + (take.loop ? later % take.count : minimum(later, take.count - 1)), filter_);
    }

    template <std::predicate<std::uint32_t> Allowed>
    [[nodiscard]] std::uint32_t nearest(FrameSearch search, const Allowed& allowed) const {
        search.query = query_;
        search.tags = filter_.tags;
        search.cared = ~filter_.ignored;
        data_.index.search(search, allowed);
        return search.frame;
    }

    /// It gives up the bans, and then lasting, if it must.
    [[nodiscard]] std::uint32_t best_that_passes() const {
        std::uint32_t frame = no_frame;
        for (int round = 0; round < 3 && frame == no_frame; ++round)
            frame =
                nearest({}, [&](std::uint32_t it) { return (round > 0 || is_open(it)) && (round > 1 || lasts(it)); });
        return frame;
    }

    const MotionData& data_;
    const float* query_;
    MotionFilter filter_;
    Stretch present_{};
    Stretch left_{};
};

} // namespace sparkbone::detail
