#include "fixtures.hpp"

using namespace test;

TEST_CASE("a clip's clock wraps both ways when looping, and clamps otherwise") {
    const sb::Rig rig = chain_rig(1);
    sb::Skeleton<> skeleton{rig};
    const sb::StateId id = skeleton.play(slide(rig, {}, x_axis * 2.0f, 2));
    CHECK(skeleton[id].duration() == 2);
    skeleton.update(4.5f);
    CHECK(root_of(skeleton).x == 0.5f);
    skeleton[id].add_time(-1);
    CHECK(skeleton[id].time() == 1.5f);
    skeleton[id].speed = -2;
    skeleton.update(1);
    CHECK(skeleton[id].time() == 1.5f);
    CHECK_FALSE(skeleton[id].has_ended());
    skeleton[id].loop = false;
    skeleton.update(9);
    CHECK(skeleton[id].time() == 0);
    CHECK(skeleton[id].has_ended());
    skeleton[id].speed = 1;
    skeleton[id].set_time(7);
    CHECK(skeleton[id].time() == 2);
    CHECK(skeleton[id].has_ended());
    skeleton[id].set_time(1);
    for (const float dt : {-1.0f, not_a_number, infinite}) skeleton.update(dt);
    CHECK(root_of(skeleton).x == 1);
    skeleton[id].enabled = false;
    skeleton.update(0.5f);
    CHECK(skeleton[id].time() == 1);
    CHECK(root_of(skeleton).x == 0);
    skeleton.stop(id);
    CHECK(skeleton.find(id) == nullptr);
}

TEST_CASE("weights over 1 are scaled down, and a smaller total fades toward rest, joint by joint") {
    sb::Random random{5};
    const sb::Rig rig = random_rig(random, 37, 9);
    const sb::Clip clips[] = {*sb::Clip::create(rig, random_clip(random, rig)),
                              *sb::Clip::create(rig, random_clip(random, rig))};
    const sb::Pose a = pose_at(clips[0], 0.3f);
    const sb::Pose b = pose_at(clips[1], 0.3f);
    const sb::Pose rest{rig};
    std::vector<float> shares(rig.size());
    for (float& share : shares) share = random.uniform();
    const auto blended = [&](const sb::PlayOptions& first, const sb::PlayOptions& second) {
        sb::Skeleton<> skeleton{rig};
        skeleton.play(clips[0], first);
        skeleton.play(clips[1], second);
        skeleton.update(0.3f);
        return skeleton.pose();
    };
    const auto expected = [&](const sb::Pose& from, const sb::Pose& to, auto share) {
        reference::Locals locals;
        for (std::size_t joint = 0; joint < rig.size(); ++joint)
            locals.push_back(reference::blend(from.local(joint), to.local(joint), share(joint)));
        return locals;
    };
    const sb::JointMask mask{rig, shares};
    CHECK(gap(blended({.weight = 3}, {}), expected(a, b, [](std::size_t) { return 0.25f; })) < 1e-5f);
    CHECK(gap(blended({.weight = 0}, {.weight = 0.4f}), expected(rest, b, [](std::size_t) { return 0.4f; })) < 1e-5f);
    CHECK(gap(blended({}, {.mask = mask}), expected(a, b, [&](std::size_t j) { return shares[j] / (1 + shares[j]); })) <
          1e-5f);
    const reference::Locals layered = expected(a, b, [&](std::size_t j) { return shares[j] / 2; });
    const sb::Pose upper = blended({.layer = -3}, {.weight = 0.5f, .layer = 4, .mask = mask});
    CHECK(gap(upper, layered) < 1e-5f);
    CHECK(gap(upper.morph_weights()[8],
              glm::mix(a.morph_weights()[8], b.morph_weights()[8], shares[rig.desc().morphs[8].joint] / 2)) < 1e-6f);
    CHECK(gap(blended({.weight = not_a_number}, {.weight = -1}), rest) == 0);

    sb::Pose own = a;
    sb::blend(own, b, 0.5f, mask);
    CHECK(gap(own, layered) < 1e-5f);
    const sb::WeightedPose inputs[] = {{&a, 3}, {&b, 1}};
    sb::blend(inputs, own);
    CHECK(gap(own, blended({.weight = 3}, {})) < 1e-5f);
}

TEST_CASE("a layer in model space keeps the turn that its lower joints gave it") {
    const sb::Rig rig = chain_rig(4);
    const auto turned = [&](const glm::quat& turn) {
        return *sb::Clip::create(rig, {"turn", {{0, sb::Channel::rotation, {}, {0}, {sb::to_xyzw(turn)}}}});
    };
    const glm::quat legs = glm::angleAxis(0.4f, y_axis);
    for (const bool model_space : {false, true}) {
        sb::Skeleton<> skeleton{rig};
        skeleton.play(turned(legs));
        const sb::PlayOptions upper{.layer = 1, .mask = sb::JointMask::from_joint(rig, 2), .model_space = model_space};
        skeleton.play(turned(glm::angleAxis(1.0f, y_axis)), upper);
        skeleton.play(turned(glm::angleAxis(1.6f, y_axis)), upper);
        skeleton.update(frame);
        CHECK(gap(sb::model_rotation(skeleton.pose(), 1), legs) < 1e-5f);
        CHECK(gap(sb::model_rotation(skeleton.pose(), 3), model_space ? glm::angleAxis(1.3f, y_axis) : legs) < 1e-5f);
    }
}

TEST_CASE("an additive clip over its own reference gives the original back") {
    sb::Random random{6};
    const sb::Rig rig = random_rig(random, 19, 3);
    const sb::Clip clip = *sb::Clip::create(rig, random_clip(random, rig));
    const sb::Clip base = *sb::Clip::create(rig, random_clip(random, rig));
    const sb::Clip additive = *sb::make_additive(clip, pose_at(base, 0));
    sb::Skeleton<> skeleton{rig};
    skeleton.play(base, {.speed = 0});
    const sb::StateId id = skeleton.play(additive);
    skeleton.update(0.4f);
    CHECK(gap(skeleton.pose(), pose_at(clip, 0.4f)) < 1e-5f);
    CHECK(gap(skeleton.pose().morph_weights()[2], pose_at(clip, 0.4f).morph_weights()[2]) < 1e-6f);
    skeleton[id].weight = 0.5f;
    skeleton.sample();
    sb::Pose half = pose_at(base, 0);
    sb::blend(half, pose_at(clip, 0.4f), 0.5f);
    CHECK(gap(skeleton.pose(), half) < 1e-5f);
}

TEST_CASE("crossfades never jump, however often they are interrupted") {
    const sb::Rig rig = chain_rig(1);
    const sb::Clip clips[] = {hold(rig, {1, 0, 5}), hold(rig, {0, 1, 5}), hold(rig, {0, 0, 5})};
    sb::Random random{2};
    for (const std::size_t every : {40U, 7U, 1U}) {
        sb::Skeleton<> skeleton{rig};
        skeleton.play(clips[0]);
        skeleton.update(frame);
        for (int step = 0; step < 600; ++step) {
            if (below(random, every) == 0) skeleton.crossfade(clips[below(random, 3)], 0.5f);
            const glm::vec3 before = root_of(skeleton);
            skeleton.update(frame);
            // A fade covers the longest distance in 30 frames; a state pushed out for room adds at most as much again.
            REQUIRE(gap(root_of(skeleton), before) < (every > 1 ? 1.01f : 2.0f) * std::sqrt(2.0f) / 30);
            REQUIRE(gap(root_of(skeleton).z, 5) < 1e-3f);
        }
        run(skeleton, 0.6f);
        CHECK(skeleton.states().size() == 1);
    }
}

TEST_CASE("a one-shot fades in, fades out and removes itself") {
    const sb::Rig rig = chain_rig(1);
    sb::Skeleton<> skeleton{rig};
    skeleton.play(hold(rig, x_axis), {.loop = false, .fade_in = 0.25f, .fade_out = 0.5f});
    for (const float expected : {0.5f, 1.0f, 1.0f, 1.0f, 0.75f, 0.5f, 0.25f, 0.0f}) {
        skeleton.update(0.125f);
        CHECK(gap(root_of(skeleton).x, expected) < 1e-6f);
    }
    CHECK(skeleton.states().empty());
}

TEST_CASE("an inertialized cut keeps position and velocity, even when interrupted") {
    const sb::Rig rig = chain_rig(1);
    constexpr float dt = 1.0f / 500;
    sb::Inertializer inertia{rig};
    sb::Pose pose{rig};
    glm::mat4 last{1};
    glm::mat4 velocity{0};
    for (int step = 0; step < 700; ++step) {
        const float t = static_cast<float>(step) * dt;
        const int part = step < 100 ? 0 : (step < 180 ? 1 : 2);
        const sb::Transform target = part == 0
                                         ? sb::Transform{x_axis * t, glm::angleAxis(t, y_axis)}
                                         : sb::Transform{y_axis * (static_cast<float>(part) - 3 * t),
                                                         glm::angleAxis(static_cast<float>(part) * 0.5f - t, x_axis)};
        pose.set_local(0, target);
        if (step == 100 || step == 180) inertia.start(0.5f);
        inertia.apply(pose, dt);
        const glm::mat4 now = pose.local(0).matrix();
        if (step > 1) REQUIRE(gap((now - last) / dt, velocity) < 0.15f);
        velocity = (now - last) / dt;
        last = now;
        if (step > 440) REQUIRE(gap(pose.local(0), target) == 0);
    }
}

TEST_CASE("a simulated day leaves a clip's clock and its events exact") {
    const sb::Rig rig = chain_rig(1);
    sb::Playback playback{rig};
    const sb::StateId id = playback.play(with_events(rig, 1.3f, {{"tick", 0.5f}}), {.speed = 1.25f});
    constexpr int steps = 86400 * 20;
    std::size_t events = 0;
    for (int i = 0; i < steps; ++i) {
        playback.advance(0.05f);
        events += playback.events().size();
    }
    const double total = steps * double{0.05f} * 1.25;
    CHECK(std::abs(playback[id].time() - std::fmod(total, double{1.3f})) < 1e-6);
    CHECK(events == static_cast<std::size_t>((total - 0.5) / double{1.3f}) + 1);
}

TEST_CASE("stopping a layer leaves the others, and an infinite fade never ends") {
    const sb::Rig rig = chain_rig(1);
    sb::Skeleton<> skeleton{rig};
    const sb::StateId below = skeleton.play(hold(rig, x_axis));
    skeleton.play(hold(rig, y_axis), {.layer = 1});
    skeleton.stop_layer(1, 1);
    skeleton.stop(below, infinite);
    run(skeleton, 0.25f);
    CHECK(gap(root_of(skeleton), {0.25f, 0.75f, 0}) < 1e-5f);
    run(skeleton, 1);
    CHECK(gap(root_of(skeleton), x_axis) < 1e-6f);
}

TEST_CASE("a blend in model space keeps the overlay's aim whatever its parent does") {
    const sb::Rig rig = chain_rig(2);
    sb::Pose pose{rig};
    sb::Pose overlay{rig};
    pose.set_local(0, {.rotation = glm::angleAxis(1.0f, x_axis)});
    overlay.set_local(0, {.rotation = glm::angleAxis(0.5f, z_axis)});
    sb::blend_in_model_space(pose, overlay, 1, sb::JointMask::from_joint(rig, 1));
    CHECK(gap(sb::model_rotation(pose, 0), glm::angleAxis(1.0f, x_axis)) < 1e-5f);
    CHECK(gap(sb::model_rotation(pose, 1), glm::angleAxis(0.5f, z_axis)) < 1e-5f);
}
