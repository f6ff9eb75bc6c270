#pragma once

#include <sparkbone/graph/detail/deciding.hpp>
#include <sparkbone/graph/detail/firing.hpp>
#include <sparkbone/graph/detail/matching.hpp>

namespace sparkbone::detail {

SPARKBONE_DETAIL_ON_DEMAND
class MatchPlayer {
public:
    MatchPlayer(GraphRun& run, GraphIndex at, const Share& share)
        : run_(run), at_(at), live_(run.lives[at]), match_(run.plan().matches[run.node_of(live_).tool]), share_(share),
          settings_(usable(run.node_of(live_).as<anim::Match>().settings)) {}

    /// Returns its root motion, before `stride` and any mirror. `here` places the character.
    SPARKBONE_DETAIL_OUT_OF_LINE RootPlace advance(const Transform& here, float stride, double seconds) {
        const MotionData& data = match_.data();
        LocalStick stick{data, asked(), here.translation, [&](const glm::vec3& v) {
                             const glm::vec3 own = here.local_vector(v) / maximum(stride, 0.01f);
                             const std::optional<Mirror>& mirror = run_.plan().mirror;
                             return share_.mirrored ? mirror->motion({own}).translation - mirror->motion({}).translation
                                                    : own;
                         }};
        MatchState state = run_.match_of(live_);
        // One that takes over from another state is at once on its way.
        if (state.fresh && run_.time > seconds + 1e-9) state.velocity = stick.velocity;
        const RootPlace motion =
            MatchStep{data, settings_, state, stick}.run(seconds, share_.audible || share_.motion > 0, *this);
        run_.set_match(live_, state);
        return motion;
    }

    void played(std::uint32_t take, const Travel& travel, bool fresh) {
        if (share_.audible)
            EventFirer{run_}.fire(at_, static_cast<GraphIndex>(match_.first_clip + take), travel, false, fresh, share_);
    }
    void jumped() {
        for (std::size_t i = *run_.open_count; i-- > 0;)
            if (run_.open[i].live == at_) EventFirer{run_}.close(i, share_.weight, true);
        if (share_.weight > 0) note_cut(run_, settings_.blend);
    }

private:
    [[nodiscard]] MotionStick asked() const {
        MotionStick stick{.velocity = run_.vector_at(match_.velocity), .filter = {0, match_.ignored}};
        if (match_.facing != no_part) stick.facing = run_.vector_at(match_.facing);
        if (match_.position != no_part && live_.x != 0) stick.position = run_.vector_at(match_.position);
        for (const auto& [bit, when] : match_.tags) stick.filter.tags |= value_of(run_, when) != 0 ? bit : 0;
        return stick;
    }

    GraphRun& run_;
    GraphIndex at_;
    Live& live_;
    const MatchPlan& match_;
    const Share& share_;
    MotionSettings settings_;
};

/// A bit for each of `legs` that is down, if under `live` a match alone moves the body and knows them all.
inline std::optional<std::uint32_t> contacts_under(const GraphRun& run, const Live& live, std::span<const Limb> legs) {
    const GraphNode& node = run.node_of(live);
    std::optional<std::uint32_t> contacts;
    if (!node.is_match()) {
        for_each_input(run, live, {}, 0, [&](GraphIndex input, const Share& share) {
            if (share.motion > 0.99f && !share.mirrored) contacts = contacts_under(run, run.lives[input], legs);
        });
        return contacts;
    }
    const MatchPlan& match = run.plan().matches[node.tool];
    const MotionData& data = match.data();
    const std::uint32_t down =
        data.contacts[data.takes[static_cast<std::size_t>(live.clip - match.first_clip)].frame_at(live.time)];
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const auto own =
            std::find_if(data.legs.begin(), data.legs.end(), [&](const Limb& leg) { return leg.end == legs[i].end; });
        if (own == data.legs.end() || i >= most_feet) return {};
        bits |= (down >> (own - data.legs.begin()) & 1U) << i;
    }
    return bits;
}

} // namespace sparkbone::detail
