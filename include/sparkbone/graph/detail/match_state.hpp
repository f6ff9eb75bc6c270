#pragma once

#include <sparkbone/core/archive.hpp>
#include <sparkbone/graph/detail/motion_data.hpp>

namespace sparkbone::detail {

/// Where one character is in a motion database.
struct MatchState {
    std::uint32_t take = 0;
    std::uint32_t left = 0; // The frame that it last jumped from.
    double time = 0;
    double since_search = 0;
    double since_jump = 1e6;
    glm::vec2 velocity{0}; // The stick's, smoothed.
    float heading = 0;     // The last that was asked for, from where it now faces.
    float muted = -1;      // The time of a footstep ahead that was heard before the last jump.
    bool fresh = true;     // It has yet to choose where to start.

    template <AnyArchive A> void visit(A& archive, const MotionData& data) {
        const std::uint32_t stored =
            archive.between(take, 0, static_cast<std::uint32_t>(data.takes.size() - 1), "its take");
        archive.between(time, 0, data.takes[stored].duration, "its time");
        archive.between(left, 0, static_cast<std::uint32_t>(data.contacts.size() - 1), "the frame that it left");
        for (double* since : {&since_search, &since_jump}) archive.zero_or_between(*since, 0, 1e6, "a clock");
        for (glm::length_t i = 0; i < 2; ++i)
            archive.zero_or_between(velocity[i], -200 * data.leg_length, 200 * data.leg_length, "its velocity");
        archive.zero_or_between(heading, -4, 4, "its heading");
        archive.between(muted, -1, endless, "a footstep's time");
        archive(fresh);
    }
};

} // namespace sparkbone::detail
