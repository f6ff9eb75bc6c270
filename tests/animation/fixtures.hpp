#pragma once

#include "../reference.hpp"
#include "../support.hpp"

#include <sparkbone/animation_tools.hpp>

namespace test {

// Joints "j0", "j1" and so on, each one unit along Y from the one before.
inline sb::Rig chain_rig(std::size_t count) {
    sb::RigDesc desc;
    for (std::size_t i = 0; i < count; ++i)
        desc.joints.push_back({"j" + std::to_string(i), i > 0 ? i - 1 : sb::no_joint, {i > 0 ? y_axis : glm::vec3{0}}});
    return *sb::Rig::create(desc);
}

inline sb::Rig random_rig(sb::Random& random, std::size_t count, std::size_t morphs = 0) {
    sb::RigDesc desc;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t parent =
            i == 0 || below(random, 20) == 0 ? sb::no_joint : i - 1 - below(random, std::min<std::size_t>(i, 12));
        desc.joints.push_back({"j" + std::to_string(i),
                               parent,
                               {random.direction() * 0.3f, random_turn(random), 1.0f + random.direction() * 0.1f}});
    }
    for (std::size_t i = 0; i < morphs; ++i)
        desc.morphs.push_back({"m" + std::to_string(i), below(random, count), random.uniform()});
    return *sb::Rig::create(desc);
}

// Every kind of track: missing, constant, on a shared or its own timeline, and in each mode.
inline sb::ClipDesc random_clip(sb::Random& random, const sb::Rig& rig) {
    const auto timeline = [&] {
        std::vector<float> times{random.uniform(0, 0.2f)};
        for (std::size_t keys = below(random, 9); keys > 0; --keys)
            times.push_back(times.back() + random.uniform(0.02f, 0.3f));
        return times;
    };
    const std::vector<float> shared = timeline();
    sb::ClipDesc desc{"random"};
    for (const sb::Channel channel :
         {sb::Channel::translation, sb::Channel::rotation, sb::Channel::scale, sb::Channel::morph}) {
        for (std::size_t target = 0; target < (channel == sb::Channel::morph ? rig.morph_count() : rig.size());
             ++target) {
            if (below(random, 4) == 0) continue;
            sb::Track track{target, channel,
                            below(random, 2) == 0 ? sb::KeyMode::interpolated
                                                  : static_cast<sb::KeyMode>(below(random, 3))};
            const glm::quat base = random_turn(random);
            for (const float time : below(random, 3) == 0 ? timeline() : shared) {
                const float sign = track.mode != sb::KeyMode::cubic && below(random, 3) == 0 ? -1.0f : 1.0f;
                if (channel == sb::Channel::rotation) track.add_key(time, base * random_turn(random, 1.2f) * sign);
                else if (channel == sb::Channel::morph) track.add_key(time, random.uniform());
                else track.add_key(time, (channel == sb::Channel::scale ? 1.0f : 0.0f) + random.direction() * 0.2f);
                if (track.mode != sb::KeyMode::cubic) continue;
                const glm::vec4 used = channel == sb::Channel::morph ? glm::vec4{1, 0, 0, 0} : glm::vec4{1, 1, 1, 0};
                track.in_tangents.push_back(glm::vec4{random.direction(), 0} * used);
                track.out_tangents.push_back(glm::vec4{random.direction(), 0} * used);
            }
            desc.tracks.push_back(track);
        }
    }
    return desc;
}

// Moves one joint in a straight line.
inline sb::ClipDesc slide_desc(const glm::vec3& from, const glm::vec3& to, float seconds = 1, std::size_t joint = 0) {
    return {"slide",
            {{joint, sb::Channel::translation, sb::KeyMode::interpolated, {0, seconds}, {{from, 0}, {to, 0}}}}};
}
inline sb::Clip slide(const sb::Rig& rig, const glm::vec3& from, const glm::vec3& to, float seconds = 1) {
    return *sb::Clip::create(rig, slide_desc(from, to, seconds));
}
inline sb::Clip hold(const sb::Rig& rig, const glm::vec3& at) { return slide(rig, at, at); }

inline sb::Clip with_events(const sb::Rig& rig, float seconds, std::vector<sb::ClipEvent> events) {
    return *sb::Clip::create(rig, {.duration = seconds, .events = std::move(events)});
}

inline float gap(const sb::Pose& pose, const reference::Locals& locals) {
    float worst = 0;
    for (std::size_t joint = 0; joint < pose.size(); ++joint)
        worst = worse(worst, gap(pose.local(joint), locals[joint]));
    return worst;
}

inline reference::Locals locals_of(const sb::Pose& pose) {
    reference::Locals locals;
    for (std::size_t joint = 0; joint < pose.size(); ++joint) locals.push_back(pose.local(joint));
    return locals;
}
inline float gap(const sb::Pose& a, const sb::Pose& b) { return gap(a, locals_of(b)); }

inline sb::Pose pose_at(const sb::Clip& clip, float time) {
    sb::Pose pose{clip.rig()};
    sb::sample(clip, time, pose);
    return pose;
}

inline glm::vec3 root_of(const sb::Skeleton<>& skeleton) { return glm::vec3{skeleton.model_matrix(0)[3]}; }

// How far a point at a joint, or `distance` along one of its axes, lies from the same point of the other clip.
inline float clip_error(const sb::Clip& a, const sb::Clip& b, float distance, int samples) {
    std::vector<glm::mat4> left(a.rig().size());
    std::vector<glm::mat4> right(a.rig().size());
    float worst = 0;
    for (int i = 0; i <= samples; ++i) {
        const float time = a.duration() * static_cast<float>(i) / static_cast<float>(samples);
        reference::to_model(a.rig(), locals_of(pose_at(a, time)), left);
        reference::to_model(a.rig(), locals_of(pose_at(b, time)), right);
        for (std::size_t joint = 0; joint < left.size(); ++joint) {
            for (int axis = 0; axis < 3; ++axis) {
                glm::vec4 point{0, 0, 0, 1};
                point[axis] = distance / glm::length(left[joint][axis]);
                worst = worse(worst, gap(left[joint] * point, right[joint] * point));
            }
        }
    }
    return worst;
}

// The largest angle between a limb's bone on one humanoid and on another, in degrees.
inline float limb_error(const sb::Clip& source, const sb::Clip& target,
                        const glm::quat& turn = sb::Transform{}.rotation) {
    const sb::Humanoid a = *sb::find_humanoid(source.rig());
    const sb::Humanoid b = *sb::find_humanoid(target.rig());
    float worst = 0;
    for (int i = 0; i <= 97; ++i) {
        const float time = source.duration() * static_cast<float>(i) / 97;
        const sb::Pose from = pose_at(source, time);
        const sb::Pose to = pose_at(target, time);
        const auto bone = [](const sb::Pose& pose, const sb::Limb& limb, bool upper) {
            return sb::model_position(pose, upper ? limb.lower : limb.end) -
                   sb::model_position(pose, upper ? limb.upper : limb.lower);
        };
        for (const auto limb :
             {&sb::Humanoid::left_arm, &sb::Humanoid::right_arm, &sb::Humanoid::left_leg, &sb::Humanoid::right_leg})
            for (const bool upper : {true, false})
                worst = worse(worst, degrees_between(turn * bone(from, a.*limb, upper), bone(to, b.*limb, upper)));
    }
    return worst;
}

inline sb::Transform travel_over(const sb::Clip& clip, double seconds, double hertz, float speed = 1) {
    sb::Playback playback{clip.rig()};
    playback.play(clip, {.speed = speed});
    sb::Transform world;
    double done = 0;
    while (done < seconds) {
        playback.advance(static_cast<float>(std::min(1 / hertz, seconds - done)));
        world = world * playback.root_motion();
        done += static_cast<float>(1 / hertz);
    }
    return world;
}

struct Footing {
    float slide = 0;      // The farthest that a planted foot's point of contact moved in one stance.
    float off_ground = 0; // The most that it was above or below where it belongs.
    int stances = 0;
};

// Walks a humanoid over rolling ground at a speed that need not match its clip, turning as it goes.
inline Footing walk_over_hills(const sb::Clip& walk, float speed, bool lock) {
    const auto ground = [](const glm::vec3& at) {
        const glm::vec3 slope{0.15f * std::cos(at.x), 0, 0.14f * std::cos(0.7f * at.z)};
        return sb::SurfaceHit{{at.x, 0.15f * std::sin(at.x) + 0.2f * std::sin(0.7f * at.z), at.z},
                              glm::normalize(y_axis - slope)};
    };
    const sb::Humanoid body = *sb::find_humanoid(walk.rig());
    const sb::Pose rest{walk.rig()};
    sb::FootPlacer feet = *sb::FootPlacer::create(walk.rig(), {.lock = lock});
    sb::Skeleton<> skeleton{walk.rig()};
    skeleton.play(walk);
    sb::Transform world;
    Footing footing;
    glm::vec3 last[2][2] = {};
    glm::vec3 slid[2] = {};
    bool was_planted[2] = {};
    for (int step = 0; step < 900; ++step) {
        world = world * sb::Transform{z_axis * speed * frame, glm::angleAxis(0.25f * frame, y_axis)};
        world.translation = ground(world.translation).point;
        skeleton.update(frame);
        const sb::Pose animated = skeleton.pose();
        feet.apply(skeleton.pose(), world, frame, ground);
        for (std::size_t side = 0; side < 2; ++side) {
            const sb::Limb& leg = side == 0 ? body.left_leg : body.right_leg;
            const auto lift = [&](std::size_t joint) {
                return sb::model_position(animated, joint).y - sb::model_position(rest, joint).y;
            };
            const std::size_t part = lift(leg.tip) < lift(leg.end) ? 1 : 0;
            const std::size_t joint = part == 1 ? leg.tip : leg.end;
            const glm::vec3 now = world.point(sb::model_position(skeleton.pose(), joint));
            slid[side] = was_planted[side] && feet.planted(side) ? slid[side] + now - last[side][part] : glm::vec3{0};
            footing.slide = worse(footing.slide, std::hypot(slid[side].x, slid[side].z));
            if (feet.planted(side))
                footing.off_ground =
                    worse(footing.off_ground, gap(now.y - ground(now).point.y, sb::model_position(animated, joint).y));
            footing.stances += feet.planted(side) && !was_planted[side] ? 1 : 0;
            was_planted[side] = feet.planted(side);
            last[side][0] = world.point(sb::model_position(skeleton.pose(), leg.end));
            last[side][1] = world.point(sb::model_position(skeleton.pose(), leg.tip));
        }
    }
    return footing;
}

} // namespace test
