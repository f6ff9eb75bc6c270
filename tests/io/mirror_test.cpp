#include "../animation/mirror_error.hpp"
#include "fixtures.hpp"

#include <sparkbone/io/bvh.hpp>
#include <sparkbone/io/gltf.hpp>

namespace test::mirroring {
namespace {

// The worst over all of a model's clips.
float corpus_error(const sb::Model& model, const sb::Mirror& mirror) {
    float worst = 0;
    for (const sb::Clip& clip : model.clips) {
        const sb::Clip image = *sb::mirrored(clip, mirror);
        for (const float share : {0.2f, 0.5f, 0.9f}) {
            const sb::Pose pose = pose_at(clip, share * clip.duration());
            worst = worse(worst, twin_error(pose, image_of(pose, mirror), mirror));
            worst = worse(worst, twin_error(pose, pose_at(image, share * clip.duration()), mirror));
        }
    }
    return worst;
}

int pair_count(const sb::Mirror& mirror) {
    int pairs = 0;
    for (std::size_t joint = 0; joint < mirror.rig().size(); ++joint) pairs += mirror.other(joint) > joint ? 1 : 0;
    return pairs;
}

TEST_CASE("the corpus characters and capture takes mirror in model space" * NEEDS(corpus)) {
    const std::filesystem::path folder = CORPUS;
    if (!std::filesystem::exists(folder / "capture")) {
        MESSAGE("skipped: there is no corpus at " CORPUS);
        return;
    }
    const auto check = [&](const char* file, int pairs, float tolerance) {
        const sb::Model model = *sb::load_gltf(folder / "models" / file);
        const sb::Mirror mirror = *sb::Mirror::create(model.rig);
        CHECK(pair_count(mirror) == pairs);
        CHECK(corpus_error(model, mirror) < tolerance);
    };
    check("Knight.glb", 20, 1e-5f);
    check("AnimationLibrary_Godot_Standard.gltf", 23, 1e-5f);
    check("CesiumMan.glb", 7, 1e-4f);
    check("Fox.glb", 7, 2e-3f);

    // In centimetres. The actor's shoulders differ by 0.9.
    const sb::Pose stance = pose_at(sb::load_bvh(folder / "capture/Male1_A1_Stand.bvh")->clips[0], 1);
    const sb::Model take = *sb::load_bvh(folder / "capture/Male1_C17_RunTurnAround.bvh");
    const sb::Mirror mirror = *sb::Mirror::create(take.rig, {.reference = stance});
    CHECK(pair_count(mirror) == 10);
    CHECK(corpus_error(take, mirror) < 1.3f);
}

} // namespace
} // namespace test::mirroring
