#pragma once

#include <sparkbone/animation/bounds.hpp>
#include <sparkbone/animation/sample.hpp>
#include <sparkbone/animation/skinner.hpp>
#include <sparkbone/animation/springs.hpp>
#include <sparkbone/io/load_options.hpp>

namespace sb = sparkbone;

// Small limits keep each run quick, and put the checks on them within the fuzzer's reach.
inline sb::LoadOptions fuzzing_options() {
    sb::LoadOptions options;
    options.limits.max_decoded_bytes = 8 << 20;
    options.limits.max_image_side = 256;
    options.resolve_uri = [](const std::string& path) {
        return sb::Result<std::vector<std::uint8_t>>{std::vector<std::uint8_t>(path.size() * 100, 1)};
    };
    return options;
}

// A model that loads must also play, swing, skin and give its keys back.
inline void exercise(const sb::Result<sb::Model>& model) {
    if (!model) {
        if (model.error().message.empty()) std::abort();
        return;
    }
    sb::Skeleton<sb::Spline> skeleton{model->rig};
    for (std::size_t i = 0; i < std::min<std::size_t>(model->clips.size(), 3); ++i) {
        skeleton.play(model->clips[i], {.sync = true});
        if (model->clips[i].to_desc().duration < 0) std::abort();
    }
    skeleton.update(0.37f);
    sb::Pose pose{model->rig};
    for (const sb::ClipState& state : skeleton.states())
        for (const float share : {0.0f, 1.0f, 1e6f}) sb::sample(state.clip(), share * state.duration(), pose);
    sb::Result<sb::Springs> springs = sb::Springs::create(model->rig, model->springs);
    if (!springs) std::abort();
    for (const float x : {0.0f, 0.1f}) springs->apply(pose, {{x, 0, 0}}, 0.02f);
    sb::Skinner skinner;
    for (const sb::Mesh& mesh : model->meshes) {
        std::vector<glm::vec3> positions(mesh.positions.size());
        std::vector<glm::vec3> normals(mesh.positions.size());
        std::vector<glm::vec4> tangents(mesh.positions.size());
        for (const sb::SkinMethod method : {sb::SkinMethod::linear, sb::SkinMethod::dual_quaternion})
            skinner.skin(*model, mesh, skeleton, {positions, normals, tangents}, {method});
    }
    static_cast<void>(sb::ModelBounds{*model}.at(skeleton));
}
