#include "fixtures.hpp"

using namespace test;

TEST_CASE("sampling and local-to-model agree with the scalar reference on random rigs and clips") {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const sb::Rig rig = random_rig(random, 1 + below(random, 150), below(random, 12));
        const sb::ClipDesc desc = random_clip(random, rig);
        const sb::Clip clip = *sb::Clip::create(rig, desc);
        const sb::Clip rebuilt = *sb::Clip::create(rig, clip.to_desc());
        sb::Pose pose{rig};
        reference::Locals expected;
        for (int i = 0; i < 8; ++i) {
            const float time = i == 0 ? desc.tracks[0].times.back() : random.uniform(-0.2f, 2.8f);
            reference::sample(rig, desc, time, expected, true);
            sb::sample(clip, time, pose, sb::Spherical{});
            REQUIRE(gap(pose, expected) < 1e-5f);
            reference::sample(rig, desc, time, expected);
            sb::sample(clip, time, pose);
            REQUIRE(gap(pose, expected) < 1e-5f);
            REQUIRE(gap(pose_at(rebuilt, time), expected) < 1e-5f);
            for (const sb::Track& track : desc.tracks)
                if (track.channel == sb::Channel::morph)
                    REQUIRE(gap(pose.morph_weights()[track.target], reference::sample(track, time, false).x) < 1e-5f);
        }
        std::vector<glm::mat4> matrices(rig.size());
        std::vector<glm::mat4> expected_matrices;
        const glm::mat4 root = sb::Transform{x_axis, random_turn(random)}.matrix();
        sb::local_to_model(pose, matrices, root);
        reference::to_model(rig, expected, expected_matrices);
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            REQUIRE(gap(matrices[joint], root * expected_matrices[joint]) < 2e-4f);
            REQUIRE(gap(sb::model_matrix(pose, joint), expected_matrices[joint]) < 2e-4f);
        }
    }
}

TEST_CASE("Step, Spline and a user's own policy decide only the interpolated tracks") {
    const sb::Rig rig = chain_rig(3);
    sb::ClipDesc desc{"policies", {{0}, {1, sb::Channel::translation, sb::KeyMode::step}, {2, sb::Channel::rotation}}};
    for (const float t : {0.0f, 1.0f, 2.0f, 3.0f}) {
        desc.tracks[0].add_key(t, x_axis * t * t);
        desc.tracks[1].add_key(t, x_axis * t * t);
        desc.tracks[2].add_key(t, glm::angleAxis(0.2f * t * t, z_axis));
    }
    const sb::Clip clip = *sb::Clip::create(rig, desc);
    const auto check = [&](auto policy, float expected) {
        sb::Skeleton<decltype(policy)> skeleton{rig, {}, policy};
        skeleton.play(clip);
        skeleton.update(1.5f);
        CHECK(gap(skeleton.pose().local(0).translation.x, expected) < 1e-5f);
        CHECK(skeleton.pose().local(1).translation.x == 1);
        return skeleton.pose().local(2).rotation;
    };
    check(sb::Step{}, 1);
    check(sb::Linear{}, 2.5f);
    // Catmull-Rom and squad both follow a parabola exactly.
    CHECK(gap(check(sb::Spline{}, 2.25f), glm::angleAxis(0.2f * 2.25f, z_axis)) < 1e-5f);
    const float ease = 0.25f;
    check([ease](const auto& keys) { return sb::mix(keys.before(), keys.after(), ease * keys.time(1)); }, 4.5f);
}

TEST_CASE("Spline keeps its velocity through unevenly spaced keys") {
    sb::Random random{8};
    const sb::Rig rig = chain_rig(1);
    sb::ClipDesc desc{"uneven", {{0}, {0, sb::Channel::rotation}}};
    for (const float t : {0.0f, 0.3f, 1.0f, 3.0f}) {
        desc.tracks[0].add_key(t, random.direction());
        desc.tracks[1].add_key(t, random_turn(random, 1));
    }
    const sb::Clip clip = *sb::Clip::create(rig, desc);
    const auto at = [&](float time) {
        sb::Pose pose{rig};
        sb::sample(clip, time, pose, sb::Spline{});
        return pose.local(0).matrix();
    };
    CHECK(gap(at(1), pose_at(clip, 1).local(0).matrix()) < 1e-5f);
    CHECK(gap((at(1.002f) - at(1)) / 0.002f, (at(1) - at(0.998f)) / 0.002f) < 0.03f);
}

TEST_CASE("bad rigs and clips are refused with the cause") {
    CHECK_REFUSED("'arm': its parent 1", sb::Rig::create({{{"arm", 1}, {"body"}}}));
    CHECK_REFUSED("not finite", sb::Rig::create({{{"a", sb::no_joint, {glm::vec3{not_a_number}}}}}));
    const auto changed = [](auto change) {
        sb::ClipDesc desc = slide_desc({}, x_axis);
        change(desc);
        return sb::Clip::create(chain_rig(2), desc);
    };
    using Desc = sb::ClipDesc;
    CHECK_REFUSED("clip 'slide': translation of 'j0': key 1", changed([](Desc& d) { d.tracks[0].times[1] = -1; }));
    CHECK_REFUSED("2 key times but 1 values", changed([](Desc& d) { d.tracks[0].values.pop_back(); }));
    CHECK_REFUSED("not finite", changed([](Desc& d) { d.tracks[0].values[0].y = infinite; }));
    CHECK_REFUSED("joint 7", changed([](Desc& d) { d.tracks[0].target = 7; }));
    CHECK_REFUSED("tangents", changed([](Desc& d) { d.tracks[0].mode = sb::KeyMode::cubic; }));
    CHECK_REFUSED("two tracks", changed([](Desc& d) { d.tracks.push_back(d.tracks[0]); }));
    CHECK_REFUSED("event 'late'", changed([](Desc& d) { d.events = {{"late", 2}}; }));
}

TEST_CASE("joints can be set in model space, all at once or one at a time") {
    sb::Random random{4};
    const sb::Rig rig = chain_rig(6);
    std::vector<glm::mat4> ragdoll(rig.size());
    for (glm::mat4& matrix : ragdoll)
        matrix = sb::Transform{random.direction(), random_turn(random), glm::vec3{2}}.matrix();
    sb::Pose all{rig};
    sb::Pose one{rig};
    sb::model_to_local(ragdoll, all);
    sb::set_model_matrix(one, 4, ragdoll[4]);
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        CHECK(gap(sb::model_matrix(all, joint), ragdoll[joint]) < 1e-4f);
    CHECK(gap(sb::model_matrix(one, 4), ragdoll[4]) < 1e-5f);
}

TEST_CASE("trim keeps exactly its part, and make_loop closes the gap") {
    sb::Random random{11};
    const sb::Rig rig = random_rig(random, 12, 2);
    sb::ClipDesc desc = random_clip(random, rig);
    desc.events = {{"early", 0.1f}, {"kept", 0.4f}};
    const sb::Clip clip = *sb::Clip::create(rig, desc);
    const sb::Clip part = *sb::trim(clip, 0.25f, 0.75f);
    CHECK(part.duration() == 0.5f);
    REQUIRE(part.events().size() == 1);
    CHECK(gap(part.events()[0].time, 0.15f) < 1e-6f);
    for (const float t : {0.0f, 0.123f, 0.5f}) CHECK(gap(pose_at(part, t), pose_at(clip, t + 0.25f)) < 1e-4f);
    CHECK_REFUSED("cannot trim", sb::trim(clip, 0.5f, 99));

    const sb::Clip loop = *sb::make_loop(slide(rig, {}, x_axis, 2), 1);
    CHECK(gap(pose_at(loop, 2), pose_at(loop, 0)) < 1e-6f);
    CHECK(gap(pose_at(loop, 0.8f).local(0).translation.x, 0.4f) < 1e-6f);
    CHECK(gap(pose_at(loop, 1.5f).local(0).translation.x, 0.25f) < 1e-6f);
    const sb::Clip closed = *sb::make_loop(part);
    CHECK(gap(pose_at(closed, 0.4999f), pose_at(part, 0)) < 0.01f);
}

TEST_CASE("a clip binds to another rig by name, and reports what does not match") {
    const sb::Rig source = *sb::Rig::create({{{"mixamorig:Hips"}, {"mixamorig:Tail", 0}, {"mixamorig:Head", 0}}});
    const sb::Rig target = *sb::Rig::create({{{"Armature"}, {"mixamorig1:head", 0}, {"Hips", 0}}});
    sb::ClipDesc desc = slide_desc({}, x_axis, 1, 2);
    desc.tracks.push_back(slide_desc({}, y_axis, 1, 1).tracks[0]);
    const sb::Clip clip = *sb::Clip::create(source, desc);
    const sb::BoundClip bound = *sb::bind_clip(clip, target);
    CHECK(pose_at(bound.clip, 1).local(1).translation == x_axis);
    CHECK(bound.unmatched == std::vector<std::string>{"mixamorig:Tail"});
    CHECK(bound.undriven == std::vector<std::string>{"Armature"});
    CHECK_REFUSED("Retargeter", sb::bind_clip(clip, chain_rig(2)));
}

TEST_CASE("compression meets its tolerance on random clips, and reports its true error") {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const sb::Rig rig = random_rig(random, 21, 3);
        sb::ClipDesc desc = random_clip(random, rig);
        std::erase_if(desc.tracks, [](const sb::Track& track) {
            return track.channel == sb::Channel::rotation && track.target % 2 == 0;
        });
        for (std::size_t joint = 0; joint < rig.size(); joint += 2) {
            sb::Track& track = desc.tracks.emplace_back(sb::Track{joint, sb::Channel::rotation});
            const glm::vec3 axis = random.direction();
            // The first joint spins right round.
            for (int key = 0; key < 200; ++key)
                track.add_key(
                    0.01f * static_cast<float>(key),
                    glm::angleAxis((joint == 0 ? 7 : 0.5f) * std::sin(0.03f * static_cast<float>(key)), axis));
        }
        const sb::Clip clip = *sb::Clip::create(rig, desc);
        const float tolerance = seed % 2 == 0 ? 1e-3f : 1e-2f;
        const sb::CompressedClip small = *sb::compress(clip, {.tolerance = tolerance, .distance = 0.1f});
        const float error = clip_error(clip, small.clip, 0.1f, 997);
        CHECK(error <= tolerance);
        CHECK(error > small.error * 0.5f);
        CHECK(error < small.error * 1.02f);

        CHECK(small.clip.size_bytes() * 2 < clip.size_bytes());
        CHECK(gap(pose_at(*sb::Clip::create(rig, small.clip.to_desc()), 0.77f), pose_at(small.clip, 0.77f)) < 1e-5f);
        CHECK(gap(pose_at(small.clip, 0.3f).morph_weights()[1], pose_at(clip, 0.3f).morph_weights()[1]) <= 0.00201f);
    }
    CHECK_REFUSED("positive", sb::compress(hold(chain_rig(1), x_axis), {.tolerance = 0}));
}

TEST_CASE("compressed keys of any width come back, whatever order their tracks were given in") {
    const sb::Rig rig = *sb::Rig::create({std::vector<sb::JointDesc>(11)});
    sb::Random random{9};
    sb::ClipDesc desc;
    for (std::size_t joint = rig.size(); joint-- > 0;) {
        sb::Track& track = desc.tracks.emplace_back(sb::Track{joint});

        const glm::vec3 range = glm::vec3{1, 0.5f, 0.25f} * std::pow(0.3f, static_cast<float>(joint));
        for (int key = 0; key < 300; ++key) track.add_key(static_cast<float>(key), random.direction() * range);
    }
    const sb::Clip clip = *sb::Clip::create(rig, desc);
    const sb::Clip small = sb::compress(clip, {.tolerance = 2e-6f, .distance = 0})->clip;
    CHECK(small.size_bytes() * 2 < clip.size_bytes());
    float worst = 0;
    for (std::size_t key = 0; key < 300; ++key) {
        const sb::Pose pose = pose_at(small, static_cast<float>(key));
        for (const sb::Track& track : desc.tracks)
            worst = worse(worst, gap(pose.local(track.target).translation, glm::vec3{track.values[key]}));
    }
    CHECK(worst <= 2e-6f);
}

TEST_CASE("an additive clip meets its tolerance at the end of the limb that it turns") {
    const sb::Rig rig = chain_rig(3);
    sb::Track wave{0, sb::Channel::rotation};
    for (int key = 0; key < 200; ++key)
        wave.add_key(0.01f * static_cast<float>(key),
                     glm::angleAxis(std::sin(0.05f * static_cast<float>(key)), z_axis));
    const sb::Clip whole = *sb::Clip::create(rig, {"wave", {wave}});
    const sb::Clip additive = *sb::make_additive(whole);
    const sb::Clip small = sb::compress(additive)->clip;
    CHECK(small.size_bytes() < additive.size_bytes());
    for (const float time : wave.times) {
        sb::Pose pose{rig};
        sb::blend_additive(pose, pose_at(small, time), 1);
        REQUIRE(gap(sb::model_position(pose, 2), sb::model_position(pose_at(whole, time), 2)) <= 1e-3f);
    }
}

TEST_CASE("the widest quantised keys come back at every bit offset") {
    const sb::Rig rig = *sb::Rig::create({std::vector<sb::JointDesc>(8)});
    constexpr std::uint32_t widest = sb::detail::most_component_bits;
    // Under this power, this step is 1.
    const sb::detail::Coding whole_numbers{.power = 21, .step = 40, .bits = widest};
    sb::Random random{5};
    sb::ClipDesc desc{.duration = 9};
    std::vector<std::optional<sb::detail::QuantizedTrack>> stored;
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        sb::Track& track = desc.tracks.emplace_back(sb::Track{joint});
        sb::detail::QuantizedTrack coded{{whole_numbers, whole_numbers, whole_numbers}};
        for (int key = 0; key < 10; ++key) {
            const glm::uvec3 bits =
                key == 0 ? glm::uvec3{~0U} : glm::uvec3{random.bits(), random.bits(), random.bits()};
            track.add_key(static_cast<float>(key), glm::vec3{coded.codes.emplace_back(bits >> (32 - widest))});
        }
        stored.emplace_back(coded);
    }
    const auto clip = sb::detail::Access::make<sb::Clip>(*sb::detail::pack_clip(rig, desc, stored, {}));
    for (const sb::Track& track : desc.tracks) {
        CHECK(clip.track(track.target, track.channel)->values == track.values);
        CHECK(pose_at(clip, 3).local(track.target).translation == glm::vec3{track.values[3]});
    }
}

TEST_CASE("a clip is one block, which holds all of it and can be moved") {
    sb::Random random{14};
    const sb::Rig rig = random_rig(random, 30, 3);
    sb::ClipDesc desc = random_clip(random, rig);
    desc.name = std::string(500, 'n');
    desc.events = {{"step", 0.2f, 3, true}, {"", 0.3f}};
    desc.root_motion = {{0}, {1, x_axis, glm::angleAxis(1.0f, y_axis)}};
    const sb::Clip whole = *sb::Clip::create(rig, desc);
    for (const sb::Clip& clip : {whole, sb::compress(whole)->clip}) {
        const std::span<const std::uint8_t> block = sb::detail::data_of(clip).block.span();
        CHECK(clip.size_bytes() == block.size());
        const auto moved =
            sb::detail::Access::make<sb::Clip>(sb::detail::open_clip(rig, std::vector(block.begin(), block.end()), {}));
        CHECK(moved.name() == desc.name);
        REQUIRE(moved.events().size() == 2);
        CHECK((moved.events()[0].name == "step" && moved.events()[0].joint == 3 && moved.events()[0].sync));
        CHECK((moved.events()[1].time == 0.3f && moved.events()[1].joint == sb::no_joint));
        CHECK(gap(moved.root_motion()[1].rotation, desc.root_motion[1].rotation) < 1e-6f);
        CHECK(gap(pose_at(moved, 0.37f), pose_at(clip, 0.37f)) == 0);
    }
}

TEST_CASE("compression holds in centimetres, far from the origin, on joints that spin, and under every policy") {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const float unit = seed % 2 == 0 ? 1.0f : 100.0f;
        sb::RigDesc joints = random_rig(random, 12).desc();
        sb::ClipDesc desc;
        for (std::size_t joint = 0; joint < joints.joints.size(); ++joint) {
            joints.joints[joint].rest.translation *= unit;
            const glm::quat start = random_turn(random);
            const glm::vec3 axis = random.direction();
            sb::Track& track = desc.tracks.emplace_back(sb::Track{joint, sb::Channel::rotation});
            const float rate = joint % 3 == 0 ? 0.2f : (joint % 3 == 1 ? 0.01f : 0.0f);
            for (int key = 0; key < 90; ++key)
                track.add_key(static_cast<float>(key) / 30,
                              start * glm::angleAxis(rate * static_cast<float>(key), axis));
        }
        desc.tracks.push_back(slide_desc(x_axis * (seed < 2 ? 0.0f : 200 * unit), z_axis * 30.0f * unit, 3).tracks[0]);
        const sb::Clip clip = *sb::Clip::create(*sb::Rig::create(joints), desc);
        const sb::Clip small = sb::compress(clip, {.tolerance = 1e-3f * unit, .distance = 0.03f * unit})->clip;
        CHECK(small.size_bytes() * 2 < clip.size_bytes());
        CHECK(clip_error(clip, small, 0.03f * unit, 499) <= 1.05e-3f * unit);
        CHECK(small.track(2, sb::Channel::rotation)->times.size() == 1);
        const auto policy_gap = [&](auto policy) {
            sb::Pose exact{clip.rig()};
            sb::Pose found{clip.rig()};
            float worst = 0;
            for (int half_key = 0; half_key < 178; ++half_key) {
                sb::sample(clip, static_cast<float>(half_key) / 60, exact, policy);
                sb::sample(small, static_cast<float>(half_key) / 60, found, policy);
                worst = worse(worst, gap(exact.local(3).rotation, found.local(3).rotation));
            }
            return worst;
        };
        CHECK(policy_gap(sb::Step{}) < 0.05f);
        CHECK(policy_gap(sb::Spline{}) < 0.05f);
    }
}
