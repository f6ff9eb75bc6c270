#include "../spring_scene.hpp"
#include "../support.hpp"

#include <sparkbone/animation/convert.hpp>
#include <sparkbone/animation/model_space.hpp>
#include <sparkbone/animation/outfit.hpp>
#include <sparkbone/animation/springs.hpp>
#include <sparkbone/core/state.hpp>
#include <sparkbone/io/cooked.hpp>

namespace spring_tests {
namespace {

using namespace test;
using reference::Hair;
using Points = std::vector<glm::vec3>;

Points points_of(const sb::Pose& pose) {
    std::vector<glm::mat4> matrices(pose.size());
    sb::local_to_model(pose, matrices);
    Points points;
    points.reserve(matrices.size());
    for (const glm::mat4& matrix : matrices) points.emplace_back(matrix[3]);
    return points;
}

float apart(const Points& a, const Points& b, const sb::Transform& a_to_b = {}) {
    float worst = 0;
    for (std::size_t i = 0; i < a.size(); ++i) worst = worse(worst, gap(a_to_b.point(a[i]), b[i]));
    return worst;
}

struct Wearer {
    sb::Pose pose;
    sb::Springs springs;

    Wearer(const sb::Rig& rig, const sb::SpringDesc& desc) : pose(rig), springs(*sb::Springs::create(rig, desc)) {}
    explicit Wearer(const Hair& hair) : Wearer(*sb::Rig::create(hair.rig), hair.springs) {}

    // The joints' places in model space.
    Points step(const sb::Transform& world, float dt = frame) {
        pose.reset();
        springs.apply(pose, world, dt);
        return points_of(pose);
    }
};

float at(int frames) { return static_cast<float>(frames) * frame; }

// Uneven strands with every kind of collider, one that hangs from another, and one that passes over a joint.
Hair tangled() {
    Hair hair{10, 3};
    hair.springs.colliders.push_back({sb::SpringShape::plane, 1, {0, -0.02f, 0}, {}, {0, 0.8f, 0.6f}});
    hair.springs.colliders.push_back({.joint = 2, .radius = 0.33f, .inside = true});
    hair.add_strand(2, {0.14f, 0, 0.02f}, 5);
    hair.add_strand(2, {-0.14f, 0, -0.02f}, 5).colliders = {4};
    hair.add_strand(2, {0, 0.05f, 0.15f}, 4).colliders = {5, 0};
    const std::size_t branch = hair.add_strand(4, {0.03f, 0, 0}, 2).joints[1].joint;
    std::vector<sb::SpringJoint>& joints = hair.add_strand(branch, {0, 0, 0.03f}, 3).joints;
    joints.erase(joints.begin() + 1);
    return hair;
}

sb::Model model_of(const Hair& hair) {
    return {.rig = *sb::Rig::create(hair.rig), .conventions = {1, y_axis}, .springs = hair.springs};
}

} // namespace

TEST_CASE("springs at 60 Hz follow VRM's rule") {
    const Hair hair = tangled();
    Wearer wearer{hair};
    reference::PlainSprings plain{wearer.pose.rig(), hair.springs};
    float worst = 0;
    for (int i = 0; i < 120; ++i) {
        sb::Pose pose{wearer.pose.rig()};
        plain.apply(pose, Hair::place(at(i)), frame);
        const Points ours = wearer.step(Hair::place(at(i)));
        if (i > 0) worst = worse(worst, apart(ours, points_of(pose)));
    }
    CHECK(worst < 1e-4f);
    CHECK(apart(points_of(wearer.pose), points_of(sb::Pose{wearer.pose.rig()})) > 0.05f);
}

TEST_CASE("a spring comes to rest along the sum of its pulls, from the animated pose, with a tail or a tip") {
    const sb::Rig rig = *sb::Rig::create({.joints = {{"root"}, {"end", 0, {{0, 0.2f, 0}}}}});
    const sb::SpringJoint root{0, 2, 0.4f, 0, {0, -1, 0}};
    for (const sb::SpringChain& chain :
         {sb::SpringChain{.joints = {root, {1}}}, sb::SpringChain{.joints = {root}, .tip = {0, 0.1f, 0}}}) {
        Wearer wearer{rig, {.chains = {chain}}};
        for (int i = 0; i < 200; ++i) {
            wearer.pose.set_local(0, {.rotation = glm::angleAxis(pi / 2, x_axis)});
            wearer.springs.apply(wearer.pose, {}, frame);
        }
        CHECK(gap(points_of(wearer.pose)[1], glm::normalize(glm::vec3{0, -1, 2}) * 0.2f) < 1e-5f);
    }
}

TEST_CASE("springs look the same at any frame rate") {
    const Hair hair{4, 4};
    Wearer steady{hair};
    std::vector<Points> expected;
    expected.reserve(122);
    for (int i = 0; i <= 121; ++i) expected.push_back(steady.step(Hair::place(at(i))));
    sb::Random random{7};
    for (const float hertz : {20.0f, 30.0f, 59.0f, 75.0f, 144.0f, 500.0f, 0.0f}) {
        Wearer wearer{hair};
        wearer.step(Hair::place(0));
        float worst = 0;
        for (float time = 0; time < 1.9f;) {
            const float dt = hertz > 0 ? 1 / hertz : std::max(random.uniform(-0.01f, 0.04f), 0.0f);
            time += dt;
            const Points points = wearer.step(Hair::place(time), dt);
            const auto before = static_cast<std::size_t>(time * 60);
            for (std::size_t joint = 0; time > 0.2f && joint < points.size(); ++joint)
                worst = worse(worst, gap(points[joint], glm::mix(expected[before][joint], expected[before + 1][joint],
                                                                 glm::fract(time * 60))));
        }
        CHECK_MESSAGE(worst < 1.5e-3f, hertz, " Hz");
    }
}

TEST_CASE("springs that lean on a collider stay still between steps, and while no time passes") {
    Wearer wearer{Hair{4, 4}};
    for (int i = 0; i < 500; ++i) wearer.step({}, 0.05f);
    const Points settled = wearer.step({});
    for (int i = 0; i < 20; ++i) CHECK(apart(wearer.step({}, 1 / 144.0f), settled) < 1e-5f);
    Points swinging;
    for (int i = 1; i <= 20; ++i) swinging = wearer.step(Hair::place(at(i)), 0.013f);
    for (const float dt : {0.0f, -1.0f, not_a_number, infinite})
        CHECK(apart(wearer.step(Hair::place(at(20)), dt), swinging) < 1e-6f);
}

TEST_CASE("springs hold scaled, mirrored, far away, after a shift of the origin, and in other conventions") {
    Hair hair = tangled();
    hair.springs.chains[0].tip = {0, -0.05f, 0.02f};
    hair.springs.colliders.push_back({.offset = {0.1f, 1.35f, -0.2f}, .radius = 0.1f});
    hair.springs.chains[2].colliders.push_back(6);
    const auto run = [](Wearer wearer, const auto& place) {
        for (int i = 0; i < 40; ++i) wearer.step(place(wearer, i), 0.02f);
        return points_of(wearer.pose);
    };
    const Points expected = run(Wearer{hair}, [](Wearer&, int i) { return Hair::place(at(i)); });
    for (const glm::vec3 scale : {glm::vec3{100}, glm::vec3{0.01f}, glm::vec3{-1, 1, 1}, glm::vec3{2, 2, -2}})
        CHECK(apart(expected, run(Wearer{hair}, [&](Wearer&, int i) {
                        return sb::Transform{.scale = scale} * Hair::place(at(i));
                    })) < 1e-4f);
    CHECK(apart(expected, run(Wearer{hair}, [](Wearer&, int i) {
                    return sb::Transform{{4000, 0, -4000}} * Hair::place(at(i));
                })) < 2e-3f);

    Hair mirrored = hair;
    mirrored.rig.joints[0].rest.scale.x = -1;
    mirrored.springs.colliders[6].offset.x *= -1;
    const sb::Transform mirror{.scale = {-1, 1, 1}};
    CHECK(apart(expected, run(Wearer{mirrored}, [&](Wearer&, int i) { return Hair::place(at(i)) * mirror; }), mirror) <
          1e-4f);

    const sb::Model converted = *sb::convert(model_of(hair), {0.01f, z_axis});
    const sb::Transform change{.rotation = sb::rotation_between(y_axis, z_axis), .scale = glm::vec3{100}};
    CHECK(apart(expected,
                run(Wearer{converted.rig, converted.springs},
                    [&](Wearer&, int i) { return change * Hair::place(at(i)) * sb::inverse(change); }),
                change) < 1e-2f);

    hair.springs.colliders[6].in_world = true;
    const glm::vec3 shift{0.1f, -0.1f, 0.05f};
    CHECK(apart(run(Wearer{hair}, [](Wearer&, int i) { return Hair::place(at(i)); }),
                run(Wearer{hair}, [&](Wearer& wearer, int i) {
                    if (i == 30) wearer.springs.shift_origin(shift);
                    return sb::Transform{i >= 30 ? shift : glm::vec3{0}} * Hair::place(at(i));
                })) < 1e-4f);
}

TEST_CASE("a chain does not feel the motion of its center") {
    Hair hair{4, 4};
    for (sb::SpringChain& chain : hair.springs.chains) chain.center = 0;
    Wearer still{hair};
    Wearer moving{hair};
    for (int i = 0; i < 40; ++i)
        CHECK(apart(still.step({}, 0.025f), moving.step(Hair::place(at(3 * i)), 0.025f)) < 1e-4f);
}

TEST_CASE("streaming hair goes on streaming through a teleport or a hitch") {
    const auto running = [](float time) { return sb::Transform{{0, 0, 2 * time}}; };
    Wearer wearer{Hair{4, 4}};
    for (int i = 0; i < 240; ++i) wearer.step(running(at(i)));
    const Points streaming = points_of(wearer.pose);
    CHECK(apart(streaming, points_of(sb::Pose{wearer.pose.rig()})) > 0.1f);
    for (const sb::Transform& jump : {sb::Transform{{50, 3, 0}, glm::angleAxis(2.0f, y_axis)}, sb::Transform{{1, 0, 0}},
                                      sb::Transform{.scale = {-1, 1, 1}}}) {
        Wearer teleported = wearer;
        for (int i = 240; i < 250; ++i) CHECK(apart(teleported.step(jump * running(at(i))), streaming) < 1e-3f);
    }
    for (const float hitch : {0.2f, 0.3f, 5.0f, 1e30f}) {
        Wearer late = wearer;
        CHECK(apart(late.step(running(at(239) + std::min(hitch, 3600.0f)), hitch), streaming) < 1e-3f);
    }
}

TEST_CASE("springs pass over a frame that is not finite, and recover from any other") {
    const Hair hair{4, 4};
    Wearer wearer{hair};
    Wearer undisturbed{hair};
    for (int i = 0; i < 30; ++i) {
        wearer.step({{not_a_number, 0, 0}});
        wearer.pose.set_local(static_cast<std::size_t>(i) % 7, {{0, infinite, 0}});
        wearer.springs.apply(wearer.pose, {}, frame);
        CHECK(apart(wearer.step(Hair::place(at(i))), undisturbed.step(Hair::place(at(i)))) == 0);
    }
    for (const float scale : {0.0f, 1e-20f, 1e10f, 1e25f}) {
        wearer.pose.reset();
        wearer.pose.set_local(2, {.scale = glm::vec3{scale}});
        wearer.springs.apply(wearer.pose, {}, frame);
        for (std::size_t joint = 0; joint < wearer.pose.size(); ++joint)
            CHECK(gap(glm::length(wearer.pose.local(joint).rotation), 1) < 1e-5f);
        wearer.step({{3e38f, 0, 0}});
        for (Wearer* it : {&wearer, &undisturbed})
            for (int i = 0; i < 40; ++i) it->step({}, 0.25f);
        CHECK_MESSAGE(apart(wearer.step({}), undisturbed.step({})) < 1e-3f, scale);
    }
    wearer.springs.reset();
    CHECK(apart(wearer.step(Hair::place(1)), Wearer{hair}.step(Hair::place(1))) == 0);
}

TEST_CASE("springs go on bit for bit from a copy or a saved state, however many there are") {
    for (const Hair& hair : {tangled(), Hair{40, 6}}) {
        Wearer wearer{hair};
        for (int i = 0; i < 10; ++i) wearer.step(Hair::place(at(i)), 0.021f);
        std::vector<std::uint8_t> bytes(sb::state_size(wearer.springs));
        REQUIRE(sb::save_state(bytes, wearer.springs));
        Wearer copy = wearer;
        Wearer restored{hair};
        REQUIRE(sb::restore_state(bytes, restored.springs));
        for (int i = 10; i < 15; ++i) {
            const Points points = wearer.step(Hair::place(at(i)), 0.011f);
            CHECK(copy.step(Hair::place(at(i)), 0.011f) == points);
            CHECK(restored.step(Hair::place(at(i)), 0.011f) == points);
        }
        CHECK_REFUSED("another rig, or other chains", sb::restore_state(bytes, Wearer{Hair{2, 2}}.springs));
    }
}

TEST_CASE("a stored file of springs opens, and so does their stored state") {
    const std::filesystem::path folder = std::filesystem::path{__FILE__}.parent_path() / "../stored";
    const std::vector<std::uint8_t> file = *sb::detail::read_file(folder / "springs_1.sbm", {});
    const sb::Model model = *sb::load_model(file);
    CHECK(*sb::save_model(model) == file);
    Wearer restored{model.rig, model.springs};
    REQUIRE(sb::restore_state(*sb::detail::read_file(folder / "springs_1.state", {}), restored.springs));
    Wearer wearer{Hair{3, 3}};
    for (int i = 0; i < 10; ++i) wearer.step(Hair::place(at(i)), 0.021f);
    CHECK(apart(restored.step(Hair::place(at(10))), wearer.step(Hair::place(at(10)))) < 1e-4f);
}

TEST_CASE("a bad description of springs is refused with its cause") {
    const auto changed = [](const auto& change) {
        sb::Model model = model_of(Hair{2, 3});
        change(model.springs, model.springs.chains[1]);
        CHECK(failure(sb::validate(model)) == failure(sb::Springs::create(model.rig, model.springs)));
        return sb::validate(model);
    };
    using Desc = sb::SpringDesc;
    using Chain = sb::SpringChain;
    CHECK_REFUSED("chain 1 'strand': joint 99 does not", changed([](Desc&, Chain& it) { it.joints[1].joint = 99; }));
    CHECK_REFUSED("collider 4 does not", changed([](Desc&, Chain& it) { it.colliders = {4}; }));
    CHECK_REFUSED("its center, joint 99", changed([](Desc&, Chain& it) { it.center = 99; }));
    CHECK_REFUSED("needs two joints", changed([](Desc&, Chain& it) { it.joints.resize(1); }));
    CHECK_REFUSED("needs two joints", changed([](Desc&, Chain& it) { it = {.tip = x_axis}; }));
    CHECK_REFUSED("'hair 7': its drag", changed([](Desc&, Chain& it) { it.joints[0].drag = 2; }));
    CHECK_REFUSED("its stiffness", changed([](Desc&, Chain& it) { it.joints[0].stiffness = not_a_number; }));
    CHECK_REFUSED("does not hang below", changed([](Desc&, Chain& it) { std::swap(it.joints[0], it.joints[1]); }));
    CHECK_REFUSED("already swings in chain 0", changed([](Desc& all, Chain& it) { it = all.chains[0]; }));
    CHECK_REFUSED("another chain between", changed([](Desc&, Chain& it) { it.joints = {{2}, {6}}; }));
    CHECK_REFUSED("collider 0: its radius", changed([](Desc& all, Chain&) { all.colliders[0].radius = -1; }));
    CHECK_REFUSED("cannot have a joint", changed([](Desc& all, Chain&) { all.colliders[0].in_world = true; }));
    const sb::Rig rig = model_of(Hair{1, 1}).rig;
    CHECK(Wearer{rig, {}}.step({}) == points_of(sb::Pose{rig}));
}

TEST_CASE("springs come through a cooked file, and follow an outfit to another rig") {
    Hair hair = tangled();
    hair.springs.chains[0].tip = {0, -0.05f, 0.02f};
    hair.springs.chains[1].center = 1;
    sb::Model model = model_of(hair);
    const sb::Model cooked = *sb::load_model(*sb::save_model(model));
    CHECK(cooked.springs.chains.at(0).name == "strand");

    // The wearer has one more joint before all the others, and is in centimetres.
    sb::RigDesc other = hair.rig;
    for (sb::JointDesc& joint : other.joints) {
        joint.parent += 1;
        joint.rest.translation *= 100;
    }
    other.joints.insert(other.joints.begin(), {"extra"});
    model.skins = {{"skin", {2}, {glm::mat4{1}}}};
    model.meshes = {{.joint = 0, .skin = 0}};
    const sb::Model worn = sb::bind_outfit(model, *sb::Rig::create(other))->model;

    Wearer wearers[] = {Wearer{hair}, {cooked.rig, cooked.springs}, {worn.rig, worn.springs}};
    for (int i = 0; i < 30; ++i) {
        sb::Transform world = Hair::place(at(i));
        const Points expected = wearers[0].step(world);
        CHECK(wearers[1].step(world) == expected);
        world.translation *= 100;
        const Points points = wearers[2].step(world);
        CHECK(apart(expected, {points.begin() + 1, points.end()}, {.scale = glm::vec3{100}}) < 1e-2f);
    }
    other.joints.pop_back();
    const sb::Model shorn = sb::bind_outfit(model, *sb::Rig::create(other))->model;
    CHECK((shorn.springs.chains.size() == hair.springs.chains.size() - 1 && shorn.warnings.size() == 1));
}

} // namespace spring_tests
