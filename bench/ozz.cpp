// ozz-animation at its best: optimised clips, a context for each clip of each character, and iframes for seeking.
#include "ozz.hpp"
#include "clip_error.hpp"

#include <ozz/geometry/runtime/skinning_job.h>

namespace bench {
namespace {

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
            worst = std::max(worst, error_between(clip, small.clip));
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
