// Our rigs and clips as ozz-animation's.
#pragma once

#include "assets.hpp"

#include <sparkbone/animation_tools.hpp>

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/maths/soa_transform.h>

namespace bench {

namespace anim = ozz::animation;
using Locals = std::vector<ozz::math::SoaTransform>;
using Matrices = std::vector<ozz::math::Float4x4>;

inline ozz::math::Float3 float3(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline ozz::math::Quaternion quaternion(const glm::vec4& q) { return {q.x, q.y, q.z, q.w}; }

inline glm::mat4 to_glm(const ozz::math::Float4x4& matrix) {
    glm::mat4 result{1};
    for (int column = 0; column < 4; ++column) ozz::math::StorePtrU(matrix.cols[column], &result[column].x);
    return result;
}

/// Both libraries number joints depth first, so the indices agree.
inline void add_children(const sb::Rig& rig, std::size_t parent,
                         anim::offline::RawSkeleton::Joint::Children& children) {
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        if (rig.parent(joint) != parent) continue;
        const sb::Transform& rest = rig.rest(joint);
        children.push_back({{},
                            rig.name(joint).c_str(),
                            {float3(rest.translation), quaternion(sb::to_xyzw(rest.rotation)), float3(rest.scale)}});
        add_children(rig, joint, children.back().children);
    }
}

struct OzzRig {
    ozz::unique_ptr<anim::Skeleton> skeleton;

    explicit OzzRig(const sb::Rig& rig) {
        anim::offline::RawSkeleton raw;
        add_children(rig, sb::no_joint, raw.roots);
        skeleton = anim::offline::SkeletonBuilder{}(raw);
    }

    [[nodiscard]] ozz::unique_ptr<anim::Animation> convert(const sb::Clip& clip, float tolerance = 1e-3f,
                                                           float iframe_interval = 0) const {
        anim::offline::RawAnimation raw;
        raw.duration = std::max(clip.duration(), 1e-3f);
        for (std::size_t joint = 0; joint < clip.rig().size(); ++joint) {
            auto& keys = raw.tracks.emplace_back();
            const auto each_key = [&](sb::Channel channel, const glm::vec4& rest, const auto& add_key) {
                const sb::Track track = clip.track(joint, channel).value_or(sb::Track{joint, channel, {}, {0}, {rest}});
                for (std::size_t key = 0; key < track.times.size(); ++key) {
                    if (key > 0 && track.mode == sb::KeyMode::step)
                        add_key(std::nextafter(track.times[key], 0.0f), track.values[key - 1]);
                    add_key(track.times[key], track.values[key]);
                }
            };
            const sb::Transform& rest = clip.rig().rest(joint);
            each_key(sb::Channel::translation, {rest.translation, 0},
                     [&](float t, const glm::vec4& v) { keys.translations.push_back({t, float3(v)}); });
            each_key(sb::Channel::rotation, sb::to_xyzw(rest.rotation),
                     [&](float t, const glm::vec4& v) { keys.rotations.push_back({t, quaternion(v)}); });
            each_key(sb::Channel::scale, {rest.scale, 0},
                     [&](float t, const glm::vec4& v) { keys.scales.push_back({t, float3(v)}); });
        }
        anim::offline::AnimationOptimizer optimizer;
        optimizer.setting = {tolerance, sb::CompressOptions{}.distance};
        anim::offline::RawAnimation optimised;
        require_agreement("ozz's optimiser", optimizer(raw, *skeleton, &optimised) ? 0 : 1, 0);
        return anim::offline::AnimationBuilder{iframe_interval}(optimised);
    }

    [[nodiscard]] Locals locals() const { return Locals(static_cast<std::size_t>(skeleton->num_soa_joints())); }

    void to_model(const Locals& input, Matrices& output) const {
        output.resize(static_cast<std::size_t>(skeleton->num_joints()));
        anim::LocalToModelJob{
            .skeleton = skeleton.get(), .input = ozz::make_span(input), .output = ozz::make_span(output)}
            .Run();
    }
};

inline void sample(const anim::Animation& clip, float time, anim::SamplingJob::Context& context, Locals& out) {
    anim::SamplingJob{time / clip.duration(), &clip, &context, ozz::make_span(out)}.Run();
}

} // namespace bench
