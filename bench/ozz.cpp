// ozz-animation at its best: optimised clips, a context for each clip of each character, and iframes for seeking.
#include "assets.hpp"

#include <reference.hpp>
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
#include <ozz/geometry/runtime/skinning_job.h>

namespace bench {
namespace {

namespace anim = ozz::animation;
using Locals = std::vector<ozz::math::SoaTransform>;
using Matrices = std::vector<ozz::math::Float4x4>;

ozz::math::Float3 float3(const glm::vec3& v) { return {v.x, v.y, v.z}; }
ozz::math::Quaternion quaternion(const glm::vec4& q) { return {q.x, q.y, q.z, q.w}; }

glm::mat4 to_glm(const ozz::math::Float4x4& matrix) {
    glm::mat4 result{1};
    for (int column = 0; column < 4; ++column) ozz::math::StorePtrU(matrix.cols[column], &result[column].x);
    return result;
}

/// Both libraries number joints depth first, so the indices agree.
void add_children(const sb::Rig& rig, std::size_t parent, anim::offline::RawSkeleton::Joint::Children& children) {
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

void sample(const anim::Animation& clip, float time, anim::SamplingJob::Context& context, Locals& out) {
    anim::SamplingJob{time / clip.duration(), &clip, &context, ozz::make_span(out)}.Run();
}

/// The same measure as `compress` takes, for any way of sampling, at 480 Hz.
template <std::invocable<float, std::vector<glm::mat4>&> Other> float error_against(const sb::Clip& clip, Other other) {
    sb::Pose pose{clip.rig()};
    std::vector<glm::mat4> exact(pose.size());
    std::vector<glm::mat4> found(pose.size());
    float worst = 0;
    for (int i = 0; i <= static_cast<int>(clip.duration() * 480); ++i) {
        sb::sample(clip, static_cast<float>(i) / 480, pose);
        sb::local_to_model(pose, exact);
        other(static_cast<float>(i) / 480, found);
        for (std::size_t joint = 0; joint < exact.size(); ++joint) {
            for (int side = 0; side < 6; ++side) {
                glm::vec4 point{0, 0, 0, 1};
                point[side / 2] = (side % 2 == 0 ? 1.0f : -1.0f) * sb::CompressOptions{}.distance /
                                  glm::length(exact[joint][side / 2]);
                worst = std::max(worst, glm::distance(exact[joint] * point, found[joint] * point));
            }
        }
    }
    return worst;
}

float ozz_error(const OzzRig& rig, const anim::Animation& converted, const sb::Clip& clip) {
    anim::SamplingJob::Context context{converted.num_tracks()};
    Locals locals = rig.locals();
    Matrices matrices;
    return error_against(clip, [&](float time, std::vector<glm::mat4>& out) {
        sample(converted, time, context, locals);
        rig.to_model(locals, matrices);
        std::transform(matrices.begin(), matrices.end(), out.begin(), to_glm);
    });
}

struct OzzCrowd {
    struct Person {
        Member clocks{};
        anim::SamplingJob::Context contexts[2];
        Matrices matrices;
    };

    OzzRig rig{character().model.rig};
    ozz::unique_ptr<anim::Animation> clips[2] = {rig.convert(character().clips[0]), rig.convert(character().clips[1])};
    std::vector<Person> people = std::vector<Person>(1000);
    Locals poses[3] = {rig.locals(), rig.locals(), rig.locals()}; // Shared, so they stay in cache.

    void step() {
        for (Person& person : people) {
            for (std::size_t c = 0; c < 2; ++c) {
                float& time = person.clocks.times[c];
                time += time + frame < clips[c]->duration() ? frame : frame - clips[c]->duration();
                sample(*clips[c], time, person.contexts[c], poses[c]);
            }
            const anim::BlendingJob::Layer layers[] = {{1 - person.clocks.mix, ozz::make_span(poses[0]), {}},
                                                       {person.clocks.mix, ozz::make_span(poses[1]), {}}};
            anim::BlendingJob{0.1f, layers, {}, rig.skeleton->joint_rest_poses(), ozz::make_span(poses[2])}.Run();
            rig.to_model(poses[2], person.matrices);
        }
    }
};

Work ozz_crowd() {
    auto all = std::make_shared<OzzCrowd>();
    for (std::size_t i = 0; i < all->people.size(); ++i) {
        all->people[i].clocks = member(i);
        for (auto& context : all->people[i].contexts) context.Resize(all->rig.skeleton->num_joints());
    }
    require_same_crowd(
        "ozz", 5e-3, [&] { all->step(); },
        [&](std::size_t i, std::size_t joint) { return glm::vec3{to_glm(all->people[i].matrices[joint])[3]}; });
    return work_on(all, 1000, [](OzzCrowd& it) { it.step(); });
}

Work ozz_sampling(const std::vector<float>& times, float iframe_interval) {
    struct State {
        OzzRig rig{character().model.rig};
        ozz::unique_ptr<anim::Animation> clip;
        anim::SamplingJob::Context context{rig.skeleton->num_joints()};
        Locals locals = rig.locals();
    };
    auto state = std::make_shared<State>();
    state->clip = state->rig.convert(character().clips[0], 1e-3f, iframe_interval);
    require_agreement("ozz's clip", ozz_error(state->rig, *state->clip, character().clips[0]), 5e-3);
    return work_on(state, static_cast<double>(times.size()), [times](State& it) {
        for (const float time : times) sample(*it.clip, time, it.context, it.locals);
    });
}

Work ozz_skinning() {
    struct State {
        Matrices palette = Matrices(character().palette.size());
        std::vector<float> weights; // It works out the fourth.
        std::vector<glm::vec3> out = std::vector<glm::vec3>(2 * character().mesh.positions.size());
        ozz::geometry::SkinningJob job;
    };
    const sb::Mesh& mesh = character().mesh;
    const std::size_t count = mesh.positions.size();
    auto state = std::make_shared<State>();
    std::memcpy(static_cast<void*>(state->palette.data()), character().palette.data(),
                state->palette.size() * sizeof(glm::mat4));
    for (std::size_t i = 0; i < mesh.weights.size(); ++i)
        if (i % 4 < 3) state->weights.push_back(mesh.weights[i]);
    ozz::geometry::SkinningJob& job = state->job;
    job.vertex_count = static_cast<int>(count);
    job.influences_count = 4;
    job.joint_matrices = ozz::make_span(state->palette);
    job.joint_indices = ozz::make_span(mesh.joints);
    job.joint_indices_stride = 4 * sizeof(std::uint16_t);
    job.joint_weights = ozz::make_span(state->weights);
    job.in_positions = {&mesh.positions[0].x, 3 * count};
    job.in_normals = {&mesh.normals[0].x, 3 * count};
    job.out_positions = {&state->out[0].x, 3 * count};
    job.out_normals = {&state->out[count].x, 3 * count};
    job.joint_weights_stride = job.in_positions_stride = job.in_normals_stride = job.out_positions_stride =
        job.out_normals_stride = 3 * sizeof(float);
    job.Run();

    std::vector<glm::vec3> ours(2 * count);
    sb::skin(sb::SkinInput::from(mesh), character().palette,
             {std::span{ours}.first(count), std::span{ours}.last(count), {}, false});
    for (std::size_t i = 0; i < ours.size(); ++i)
        require_agreement("ozz's skinning", glm::distance(ours[i], state->out[i]), 1e-5);
    return work_on(state, static_cast<double>(count), [](State& it) { it.job.Run(); });
}

/// ozz gets, for each clip, its smallest size among 24 tolerances at which the measured error is within 1 mm. Where
/// none is, it gets its size at 1 mm regardless.
void print_sizes() {
    for (const char* file : {"Knight.glb", "AnimationLibrary_Godot_Standard.gltf"}) {
        const sb::Result<sb::Model> model = corpus_model(file);
        if (!model) continue;
        const OzzRig rig{model->rig};
        std::size_t ours = 0;
        std::size_t theirs = 0;
        int larger = 0;
        float worst = 0;
        for (const sb::Clip& clip : model->clips) {
            const sb::CompressedClip small = *sb::compress(clip);
            sb::Pose pose{clip.rig()};
            worst = std::max(worst, error_against(clip, [&](float time, std::vector<glm::mat4>& out) {
                                 sb::sample(small.clip, time, pose);
                                 sb::local_to_model(pose, out);
                             }));
            std::size_t best = rig.convert(clip)->size();
            for (int step = 0; step < 24; ++step) {
                const auto converted = rig.convert(clip, 4e-3f * std::pow(0.8f, static_cast<float>(step)));
                if (ozz_error(rig, *converted, clip) > 1e-3f) continue;
                best = converted->size();
                break;
            }
            ours += small.clip.size_bytes();
            theirs += best;
            larger += small.clip.size_bytes() > best ? 1 : 0;
        }
        std::printf("  %s: %zu bytes against %zu; larger on %d of %zu clips; our worst error %.3f mm\n", file, ours,
                    theirs, larger, model->clips.size(), worst * 1000);
    }
}

const Registration registration{[] {
    add("ozz crowd", ozz_crowd);
    add("ozz seek", [] { return ozz_sampling(character().random_times, 0.1f); });
    add("ozz play", [] { return ozz_sampling(character().frame_times, 0); });
    add("ozz skinning", ozz_skinning);
    add_report("compression at 1 mm, against ozz (target: no larger)", print_sizes);
}};

} // namespace
} // namespace bench
