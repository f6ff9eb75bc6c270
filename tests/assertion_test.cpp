// A program of its own, since it replaces SPARKBONE_ASSERT.
#include <stdexcept>
#define SPARKBONE_ASSERT(condition, message) ((condition) ? void() : throw std::logic_error{message})

#include "animation/fixtures.hpp"
#include "matching/fixtures.hpp"

#include <sparkbone/sparkbone.hpp>

#define CHECK_TRIPS(text, ...) CHECK_THROWS_WITH(static_cast<void>(__VA_ARGS__), test::says(text))

namespace test {
namespace {

struct TwoRigs {
    sb::Rig rig = chain_rig(3);
    sb::Rig other = chain_rig(5);
    sb::Pose pose{rig};
    sb::Pose other_pose{other};
    sb::Clip clip = hold(rig, x_axis);
    sb::Clip other_clip = hold(other, x_axis);
    sb::Skeleton<> skeleton{rig};
    sb::Skin other_skin{"", {0, 4}, {glm::mat4{1}, glm::mat4{1}}};
    std::vector<glm::mat4> two_matrices{2, glm::mat4{1}};
};

TEST_CASE("particles: a programmer's mistake trips the assert") {
    sb::Effect effect{{.system = {.rate = 0}}};
    effect.burst(2);
    CHECK_NOTHROW(effect[1]);
    CHECK_TRIPS("index past the live particles", effect[2]);
    CHECK_TRIPS("set max_events", sb::feed(effect, effect, {}));
    CHECK_TRIPS("more values than its capacity", sb::FixedList<int, 2>{1, 2, 3});
}

TEST_CASE_FIXTURE(TwoRigs, "a joint that does not exist trips the assert") {
    CHECK(rig.name(2) == "j2");
    CHECK_TRIPS("Rig: no such joint", rig.name(3));
    CHECK_TRIPS("Rig: no such joint", rig.rest(rig.find("misspelt")));
    CHECK_TRIPS("Pose: no such joint", pose.local(3));
    CHECK_TRIPS("Pose: no such joint", pose.set_local(3, {}));
    CHECK_TRIPS("Pose: no such joint", sb::model_position(pose, 3));
    CHECK_TRIPS("Pose: no such joint", sb::model_rotation(pose, 3));
    CHECK_TRIPS("Skeleton: no such joint", skeleton.model_matrix(3));
    CHECK_TRIPS("JointMask: no such joint", sb::JointMask::from_joint(rig, 3));
    CHECK_TRIPS("one below another", sb::solve(pose, sb::TwoBoneIk{2, 1, 0}));
    CHECK_TRIPS("one below another", sb::solve(pose, sb::AimIk{0, 7}));
    CHECK_TRIPS("one below another", sb::solve(pose, sb::ChainIk{}));
}

TEST_CASE_FIXTURE(TwoRigs, "a part of another rig trips the assert") {
    CHECK_NOTHROW(skeleton.play(clip));
    CHECK_TRIPS("play: the clip is for another rig", skeleton.play(other_clip));
    CHECK_TRIPS("play: the clip is for another rig", skeleton.crossfade(other_clip, 1));
    CHECK_TRIPS("sample: the clip is for another rig", sb::sample(other_clip, 0, pose));
    CHECK_TRIPS("different rigs", sb::blend(pose, other_pose, 1));
    CHECK_TRIPS("different rigs", sb::blend_additive(pose, other_pose, 1));
    CHECK_TRIPS("different rigs", sb::blend_in_model_space(pose, other_pose, 1));
    CHECK_TRIPS("made for another rig", sb::blend(pose, sb::Pose{rig}, 1, sb::JointMask::from_joint(other, 1)));
    CHECK_TRIPS("Inertializer", sb::Inertializer{rig}.apply(other_pose, frame));
    CHECK_TRIPS("Retargeter", sb::Retargeter::create(rig, other)->apply(other_pose, pose));
    CHECK_TRIPS("the skin is for another rig", sb::skin_matrices(other_skin, skeleton.model_matrices(), two_matrices));
    CHECK_TRIPS("FootPlacer",
                sb::FootPlacer::create(other, {.legs = {{1, 2, 3}}})->apply(pose, {}, frame, [](glm::vec3) {
                    return sb::SurfaceHit{};
                }));
    const sb::Model model{.rig = other,
                          .skins = {other_skin},
                          .meshes = {{.positions = {x_axis}, .influences = 1, .joints = {1}, .weights = {1}}}};
    CHECK_TRIPS("ModelBounds", sb::ModelBounds{model}.at(skeleton));
    std::vector<glm::vec3> skinned(1);
    CHECK_TRIPS("Skinner", sb::Skinner{}.skin(model, model.meshes[0], skeleton, {skinned}));
    CHECK_TRIPS("Skinner", sb::Skinner{}.skin({.rig = rig}, model.meshes[0], skeleton, {skinned}));
    const sb::WeightedPose inputs[] = {{&pose}, {&skeleton.pose()}, {}};
    CHECK_TRIPS("also an input", sb::blend(inputs, skeleton.pose()));
    CHECK_TRIPS("has no pose", sb::blend(inputs, pose));
}

TEST_CASE_FIXTURE(TwoRigs, "a buffer that is too short trips the assert") {
    CHECK_TRIPS("local_to_model", sb::local_to_model(pose, two_matrices));
    CHECK_TRIPS("model_to_local", sb::model_to_local(two_matrices, pose));
    CHECK_TRIPS("PacedPalette", sb::PacedPalette{3}.write(two_matrices));
    CHECK_TRIPS("too short", sb::skin_matrices({"", {0, 1, 2}, two_matrices}, skeleton.model_matrices(), two_matrices));
    const std::vector<glm::vec3> in(3, x_axis);
    std::vector<glm::vec3> out(2);
    CHECK_TRIPS("a buffer is shorter", sb::skin({in}, two_matrices, {out}));
}

TEST_CASE_FIXTURE(TwoRigs, "a name or an id that is not there trips the assert") {
    const sb::StateId id = skeleton.play(clip);
    CHECK_NOTHROW(skeleton[id]);
    skeleton.stop(id);
    CHECK_TRIPS("use find()", skeleton[id]);
    sb::StateMachine machine = *sb::StateMachine::create({.parameters = {"speed"}, .states = {{"idle", clip}}});
    CHECK_NOTHROW(machine.set("speed", 1));
    CHECK_TRIPS("no parameter of that name", machine.set("sped", 1));
}

// Uses what is left of an object after each kind of move, which must work or trip the assert, and then a new value.
template <class T, class Use> void use_moved_from(const T& original, Use use) {
    for (const bool assigned : {false, true}) {
        T source = original;
        T target = assigned ? original : std::move(source);
        if (assigned) target = std::move(source); // NOLINT(bugprone-use-after-move)
        try {
            use(source); // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
        } catch (const std::logic_error& tripped) {
            CHECK(*tripped.what() != '\0');
        }
        CHECK_NOTHROW(use(target));
        source = original;
        CHECK_NOTHROW(use(source));
    }
}

TEST_CASE("particles: an object that was moved from works or trips the assert") {
    sb::Effect effect{{.system = {.max_events = 4}}};
    run(effect, 1.1f);
    std::vector<sb::ColorVertex> vertices(999);
    std::vector<sb::SpriteInstance> sprites(999);
    use_moved_from(effect, [&](sb::Effect& it) {
        sb::write_sprites(it, sprites, {sb::DepthSorter{}.sort(it, z_axis)});
        sb::feed(it, it, {});
        it.burst(3);
        it.update(frame);
    });
    sb::Trails trails;
    trails.update(effect, frame);
    use_moved_from(trails, [&](sb::Trails& it) {
        it.write({}, vertices);
        it.update(effect, frame);
    });
    sb::Ribbon ribbon;
    for (const float x : {0.0f, 1.0f, 2.0f}) ribbon.update(x_axis * x, y_axis, frame);
    use_moved_from(ribbon, [&](sb::Ribbon& it) {
        it.write(vertices);
        it.update(x_axis, y_axis, frame);
    });
    use_moved_from(sb::DepthSorter{2000}, [&](sb::DepthSorter& it) { it.sort(effect, z_axis); });
}

TEST_CASE("graphs: an object that was moved from works or trips the assert") {
    const sb::MotionDatabase database =
        database_of(figure_rig(), {.takes = {{figure_loop("Walk"), true}}, .tolerance = 0});
    use_moved_from(database, [](sb::MotionDatabase& it) { CHECK(it.size() > 0); });
    use_moved_from(Steered{database}, [](Steered& it) { it.run(0.1f, {z_axis}); });
    use_moved_from(Actor{fighter({})}, [](Actor& it) { it.run(0.1f); });
}

TEST_CASE_FIXTURE(TwoRigs, "animation: an object that was moved from works or trips the assert") {
    skeleton.play(with_events(rig, 1, {{"now", 0}}));
    skeleton.update(frame);
    use_moved_from(skeleton, [&](sb::Skeleton<>& it) {
        for (const sb::FiredEvent& event : it.events()) CHECK(event.name == "now");
        it.update(frame);
        it.crossfade(clip, 1);
    });
    use_moved_from(*sb::StateMachine::create({.parameters = {"x"}, .states = {{"idle", clip}}}),
                   [&](sb::StateMachine& it) {
                       it.update(skeleton);
                       it.set("x", 1);
                   });
    use_moved_from(pose, [&](sb::Pose& it) {
        it.reset();
        sb::sample(clip, 0, it);
    });
    use_moved_from(clip, [&](const sb::Clip& it) { skeleton.play(it); });
    use_moved_from(sb::BlendSpace{clip},
                   [&](const sb::BlendSpace& it) { it.set_position(skeleton, it.play(skeleton, 0), 1); });
    use_moved_from(sb::JointMask::from_joint(rig, 1),
                   [&](const sb::JointMask& it) { sb::blend(pose, sb::Pose{rig}, 1, it); });
    use_moved_from(sb::Inertializer{rig}, [&](sb::Inertializer& it) { it.apply(pose, frame); });
    use_moved_from(*sb::Retargeter::create(rig, other), [&](const sb::Retargeter& it) { it.apply(pose, other_pose); });
    use_moved_from(*sb::FootPlacer::create(other, {.legs = {{1, 2, 3}}}), [&](sb::FootPlacer& it) {
        it.apply(other_pose, {}, frame, [](glm::vec3) { return sb::SurfaceHit{}; });
    });
    use_moved_from(sb::PacedPalette{2}, [&](sb::PacedPalette& it) {
        it.update(frame, 1, [](sb::PoseRequest, std::span<glm::mat4>) {});
        it.write(two_matrices);
    });
    const sb::Model model{.rig = rig,
                          .skins = {{"", {0}, {glm::mat4{1}}}},
                          .meshes = {{.positions = {x_axis, y_axis, z_axis}, .indices = {0, 1, 2}}}};
    use_moved_from(sb::ModelBounds{model}, [&](const sb::ModelBounds& it) { static_cast<void>(it.at(skeleton)); });
    use_moved_from(*sb::FromSkin::create(model), [&](sb::FromSkin& it) { it.follow(skeleton, {}, frame); });
    use_moved_from(sb::BodyCollider{sb::fit_capsules(model)}, [&](sb::BodyCollider& it) { it.follow(skeleton, {}); });
}

} // namespace
} // namespace test
