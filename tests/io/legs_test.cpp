// The feet of the corpus's characters, measured on their skins.
#include "../animation/legs.hpp"

#include "fixtures.hpp"

#include <support/load.hpp>

namespace test::leg_checks {
namespace {

bool has_corpus() {
    const bool found = std::filesystem::exists(CORPUS);
    if (!found) MESSAGE("skipped: there is no corpus");
    return found;
}

sb::Model character(const std::string& path) { return *example::load_model(CORPUS "/" + path, false); }
const char* const library_path = "models/AnimationLibrary_Godot_Standard.gltf";

// The vertices that go with a joint.
class Skin {
public:
    Skin(const sb::Model& model, std::size_t joint) : model_(model) {
        sb::Pose pose{model.rig};
        const std::vector<glm::vec3> resting = vertices(pose);
        sb::translate_in_model(pose, joint, x_axis);
        const std::vector<glm::vec3> moved = vertices(pose);
        for (std::size_t i = 0; i < moved.size(); ++i)
            if (moved[i].x - resting[i].x > 0.5f) own_.push_back(i);
    }

    [[nodiscard]] float lowest(const sb::Pose& pose) const {
        const std::vector<glm::vec3> all = vertices(pose);
        float low = infinite;
        for (const std::size_t i : own_) low = std::min(low, all[i].y);
        return low;
    }

private:
    [[nodiscard]] std::vector<glm::vec3> vertices(const sb::Pose& pose) const {
        sb::Skeleton<> skeleton{model_.rig};
        skeleton.pose() = pose;
        skeleton.update_matrices();
        std::vector<glm::vec3> all;
        for (const sb::Mesh& mesh : model_.meshes) {
            all.resize(all.size() + mesh.positions.size());
            sb::Skinner{}.skin(model_, mesh, skeleton, {std::span{all}.last(mesh.positions.size())});
        }
        return all;
    }

    const sb::Model& model_;
    std::vector<std::size_t> own_;
};

TEST_CASE("corpus: at a footstep the sole is on the ground, and has just come down" * NEEDS(corpus)) {
    if (!has_corpus()) return;
    const auto check = [](const char* path, std::size_t feet, float tolerance,
                          std::initializer_list<const char*> names) {
        const sb::Model model = character(path);
        for (const std::string name : names) {
            CAPTURE(name);
            const sb::Clip clip = *sb::with_footsteps(*model.find_clip(name));
            CHECK(clip.events().size() == feet);
            for (const sb::ClipEvent& event : clip.events()) {
                const Skin foot{model, event.joint};
                const auto height = [&](float share) {
                    return foot.lowest(pose_at(clip, std::fmod(event.time + share * clip.duration(), clip.duration())));
                };
                CHECK(height(0) < tolerance);
                // Going backward, the Knight drags his toes through the floor.
                if (name != "Walking_Backwards") CHECK(height(0.8f) > tolerance / 2);
            }
        }
    };
    check("models/Knight.glb", 2, 0.01f,
          {"Running_A", "Running_B", "Running_Strafe_Left", "Running_Strafe_Right", "Walking_A", "Walking_B",
           "Walking_C", "Walking_Backwards"});
    check(library_path, 2, 0.02f, {"Walk_Loop", "Walk_Formal_Loop", "Jog_Fwd_Loop", "Sprint_Loop", "Crouch_Fwd_Loop"});
    check("models/Fox.glb", 4, 0.5f, {"Walk"});
    check("models/Fox.glb", 4, 2, {"Run"});
    CHECK(sb::with_footsteps(*character("characters/dragon-animations.glb").find_clip("Walk"))->events().size() == 4);
}

TEST_CASE("corpus: the Knight's boots sink no deeper in retargeted clips than in his own" * NEEDS(corpus)) {
    if (!has_corpus()) return;
    const sb::Model knight = character("models/Knight.glb");
    const sb::Model library = character(library_path);
    const std::vector<sb::Limb> limbs = two_legs(knight.rig);
    const Skin boots[] = {{knight, limbs[0].end}, {knight, limbs[1].end}};
    const auto depth = [&](const sb::Clip& clip) {
        float deepest = -infinite;
        for (int step = 0; step < 24; ++step)
            for (const Skin& boot : boots)
                deepest = worse(deepest, -boot.lowest(pose_at(clip, clip.duration() * static_cast<float>(step) / 24)));
        return deepest;
    };
    const auto moved = [&](const sb::Clip& clip, sb::Grounding grounding) {
        return *sb::Retargeter::create(clip.rig(), knight.rig, {.grounding = grounding})->apply(clip);
    };
    const float own = depth(*knight.find_clip("Walking_A"));
    CHECK(depth(moved(*library.find_clip("Walk_Loop"), sb::Grounding::none)) > 0.13f);
    for (const std::string name : {"Walk_Loop", "Jog_Fwd_Loop", "Sprint_Loop", "Crouch_Fwd_Loop", "Sword_Attack"}) {
        CAPTURE(name);
        for (const sb::Grounding grounding : {sb::Grounding::hips, sb::Grounding::legs})
            CHECK(std::abs(depth(moved(*library.find_clip(name), grounding))) < own);
    }
    // Sinbad's origin is at his hips.
    CHECK(std::abs(depth(moved(*character("models/Sinbad.mesh").find_clip("IdleBase"), sb::Grounding::hips))) < own);
}

TEST_CASE("corpus: the Fox's legs do not fold on a slope, and real strides warp without sliding" * NEEDS(corpus)) {
    if (!has_corpus()) return;
    const sb::Model fox = character("models/Fox.glb");
    const sb::Humanoid body = *sb::find_humanoid(fox.rig);
    const std::vector<sb::Limb> limbs{body.left_arm, body.right_arm, body.left_leg, body.right_leg};
    const sb::Pose standing = pose_at(*fox.find_clip("Survey"), 0);
    const auto shortest = [&](const glm::vec3& uphill, float max_lean) {
        sb::Pose pose = standing;
        sb::FootPlacer::create(fox.rig, {.legs = limbs, .max_lean = max_lean})
            ->apply(pose, {}, frame, plane(uphill * std::tan(pi / 6)));
        float share = infinite;
        for (const sb::Limb& leg : limbs) share = std::min(share, span_of(pose, leg) / span_of(standing, leg));
        return share;
    };
    CHECK(shortest(z_axis, 0) < 0.25f);
    for (const glm::vec3& uphill : {z_axis, -z_axis, x_axis, -x_axis}) CHECK(shortest(uphill, 0.8f) > 0.75f);

    const sb::Model knight = character("models/Knight.glb");
    const sb::Model library = character(library_path);
    for (const float scale : {0.6f, 1.3f}) {
        for (const sb::Clip& clip : {*library.find_clip("Walk_Loop"), *library.find_clip("Jog_Fwd_Loop"),
                                     *knight.find_clip("Walking_A"), *knight.find_clip("Running_Strafe_Left")})
            CHECK(stride_slide(clip, two_legs(clip.rig()), scale, 0.005f) < 1e-3f);
        CHECK(stride_slide(*fox.find_clip("Walk"), limbs, scale, 0.3f) < 0.1f);
    }
}

} // namespace
} // namespace test::leg_checks
