#pragma once

#include "../graph/fixtures.hpp"

#include <support/figure.hpp>

namespace test {

// The built-in figure, in some unit.
inline sb::Rig figure_rig(float unit = 1) {
    sb::RigDesc desc = example::figure_joints();
    for (sb::JointDesc& joint : desc.joints) joint.rest.translation *= unit;
    return *sb::Rig::create(desc);
}

inline const sb::Clip& figure_loop(std::string_view name) {
    static const std::vector<sb::Clip> clips = example::make_figure_clips(figure_rig());
    return *std::find_if(clips.begin(), clips.end(), [&](const sb::Clip& clip) { return clip.name() == name; });
}

// As capture would have it: a loop of the figure's that travels in its joints along a known arc, from anywhere.
inline sb::Clip captured(const sb::Rig& rig, float unit, const char* loop, float speed, float turn_rate,
                         float seconds = 2.5f) {
    const sb::Clip& source = figure_loop(loop);
    sb::ClipDesc desc{.name = loop};
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        for (const sb::Channel channel : {sb::Channel::translation, sb::Channel::rotation})
            desc.tracks.push_back({joint, channel});
    sb::Pose pose{source.rig()};
    for (int key = 0; key <= std::lround(seconds * 30); ++key) {
        const float time = static_cast<float>(key) / 30;
        const float turned = turn_rate * time;
        const glm::vec3 way =
            turn_rate == 0 ? z_axis * time : glm::vec3{1 - std::cos(turned), 0, std::sin(turned)} / turn_rate;
        const sb::Transform place = sb::Transform{{3, 0, -2}, glm::angleAxis(2.0f, y_axis)} *
                                    sb::Transform{way * speed, glm::angleAxis(turned, y_axis)};
        sb::sample(source, std::fmod(time, source.duration()), pose);
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            const sb::Transform local = joint == 0 ? place * pose.local(joint) : pose.local(joint);
            desc.tracks[2 * joint].add_key(time, local.translation * unit);
            desc.tracks[2 * joint + 1].add_key(time, local.rotation);
        }
    }
    return *sb::Clip::create(rig, desc);
}

inline constexpr float walk_speed = example::figure_walk_speed;
inline constexpr float run_speed = example::figure_run_speed;

// Nothing loops. With their mirror images, the walk is take 2, the left turn 4, the run 6 and the dance 8.
inline sb::MotionDatabaseDesc capture_session(const sb::Rig& rig, float unit = 1) {
    return {.takes = {{captured(rig, unit, "Idle", 0, 0)},
                      {captured(rig, unit, "Walk", walk_speed, 0)},
                      {captured(rig, unit, "Walk", walk_speed, 0.8f)},
                      {captured(rig, unit, "Run", run_speed, 0)},
                      {captured(rig, unit, "Dance", 0, 0), false, {"party"}}},
            .tags = {"hurt", "party"},
            .tolerance = 0};
}

inline sb::MotionDatabase database_of(const sb::Rig& rig, const sb::MotionDatabaseDesc& desc) {
    const sb::Result<sb::MotionDatabase> database = sb::MotionDatabase::create(rig, desc);
    REQUIRE(failure(database) == "(it succeeded)");
    return *database;
}

inline const sb::MotionDatabase& session() {
    static const sb::MotionDatabase database = database_of(figure_rig(), capture_session(figure_rig()));
    return database;
}

// A stand, a walk, a turn, a run and a stop, in metres a second.
inline glm::vec3 tour(float time) {
    if (time < 0.499f || time > 6.499f) return glm::vec3{0};
    return time < 2.499f ? z_axis * walk_speed : x_axis * (time < 4.499f ? walk_speed : run_speed);
}

struct Steered {
    sb::MotionMatcher matcher;
    sb::Transform world{};
    sb::Pose pose{matcher.database().rig()};

    explicit Steered(const sb::MotionDatabase& database = session()) : matcher(database) {}

    Steered& run(float seconds, const sb::MotionStick& stick, float hertz = 60) {
        for (long i = std::lround(seconds * hertz); i > 0; --i) matcher.update(1 / hertz, stick, world, pose);
        return *this;
    }
    [[nodiscard]] sb::MotionFrame playing() const { return matcher.database().frame(matcher.frame()); }
    [[nodiscard]] glm::vec3 facing() const { return glm::normalize(world.vector(matcher.database().forward())); }
};

// The first of the frames that cost least, by a plain loop in doubles.
inline std::optional<sb::MotionMatch> brute_force(const sb::MotionDatabase& database, std::span<const float> query,
                                                  const sb::MotionFilter& filter = {}) {
    std::optional<sb::MotionMatch> best;
    std::vector<float> own(query.size());
    for (std::uint32_t i = 0; i < database.size(); ++i) {
        const sb::MotionFrame it = database.frame(i);
        if (!it.may_enter || (it.tags | filter.ignored) != (filter.tags | filter.ignored)) continue;
        database.features(i, own);
        double cost = 0;
        for (std::size_t j = 0; j < own.size(); ++j) cost += std::pow(double{own[j]} - query[j], 2);
        if (!best || static_cast<float>(cost) < best->cost) best = {i, static_cast<float>(cost)};
    }
    return best;
}

// Only frames that tie within rounding may differ.
inline void check_search(const sb::MotionDatabase& database, std::span<const float> query,
                         const sb::MotionFilter& filter = {}) {
    const std::optional<sb::MotionMatch> expected = brute_force(database, query, filter);
    const std::optional<sb::MotionMatch> found = database.search(query, filter);
    REQUIRE(found.has_value() == expected.has_value());
    if (!found || !expected) return;
    std::vector<float> own(query.size());
    database.features(found->frame, own);
    double cost = 0;
    for (std::size_t j = 0; j < own.size(); ++j) cost += std::pow(double{own[j]} - query[j], 2);
    CHECK(cost <= expected->cost * (1 + 1e-6));
    CHECK(found->cost == doctest::Approx(cost));
    CHECK(database.frame(found->frame).may_enter);
    CHECK((database.frame(found->frame).tags | filter.ignored) == (filter.tags | filter.ignored));
}

} // namespace test
