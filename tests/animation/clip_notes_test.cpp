#include "../stored/scene.hpp"
#include "fixtures.hpp"

#include <sparkbone/io/cooked.hpp>

namespace test::notes {
namespace {

// Its curve is 10 times the time until it steps down at 0.5 s, and then stays at 2.
sb::ClipDesc annotated(sb::ClipDesc desc, std::size_t joint = 1) {
    desc.events = {{"late", 0.625f}, {"hit", 0.25f, joint, false, 3, "sparks"}};
    desc.ranges = {{"cancel", 0.5f, 0.625f}, {"blade", 0.125f, 0.375f, joint, 40, "slash"}};
    desc.curves = {{"plant", {0, 0.5f, 0.5f}, {0, 5, 2}}, {"glow", {0}, {7}}};
    return desc;
}

void check_notes(const sb::Clip& clip, std::size_t joint = 1) {
    REQUIRE(clip.events().size() == 2);
    REQUIRE(clip.ranges().size() == 2);
    REQUIRE(clip.curves().size() == 2);
    CHECK(clip.events()[0].value == 3);
    CHECK(clip.events()[0].text == "sparks");
    const sb::ClipRange& blade = clip.ranges()[0];
    CHECK((blade.name == "blade" && blade.start == 0.125f && blade.end == 0.375f));
    CHECK((blade.joint == joint && blade.value == 40 && blade.text == "slash"));
    CHECK(clip.ranges()[1].joint == sb::no_joint);
    CHECK(clip.curves()[0].name == "glow");
    CHECK(gap(clip.find_curve("plant")->at(0.3f), 3) < 1e-5f);
}

TEST_CASE("a curve is linear between its keys and level beyond them") {
    const sb::ClipCurve curve{"", {1, 3, 3, 4}, {2, 6, -1, 0}};
    for (const glm::vec2& point : {glm::vec2{-infinite, 2}, {0, 2}, {2, 4}, {3, -1}, {3.5f, -0.5f}, {infinite, 0}})
        CHECK(curve.at(point.x) == point.y);
    CHECK(curve.at(not_a_number) == 2);
    CHECK(sb::ClipCurve{}.at(1) == 0);
    CHECK(sb::Clip::create(chain_rig(1), {.curves = {curve}})->duration() == 4);
}

TEST_CASE("bad payloads, ranges and curves are refused by name") {
    const auto make = [](sb::ClipDesc desc) {
        desc.duration = 1;
        return sb::Clip::create(chain_rig(2), desc);
    };
    CHECK_REFUSED("event 'e' has a value", make({.events = {{.name = "e", .value = infinite}}}));
    CHECK_REFUSED("range 'r' from 0 to 2 s is outside", make({.ranges = {{"r", 0, 2}}}));
    CHECK_REFUSED("is outside", make({.ranges = {{"r", not_a_number, 1}}}));
    CHECK_REFUSED("before its start", make({.ranges = {{"r", 1, 0.5f}}}));
    CHECK_REFUSED("names joint 2", make({.ranges = {{"r", 0, 1, 2}}}));
    CHECK_REFUSED("range 'r' has a value", make({.ranges = {{"r", 0, 1, 0, not_a_number}}}));
    CHECK_REFUSED("curve 'c': it has no keys", make({.curves = {{"c"}}}));
    CHECK_REFUSED("2 key times but 1 values", make({.curves = {{"c", {0, 1}, {0}}}}));
    CHECK_REFUSED("key 1 goes back", make({.curves = {{"c", {1, 0}, {0, 0}}}}));
    CHECK_REFUSED("key 0 is not finite", make({.curves = {{"c", {0}, {infinite}}}}));
    CHECK_REFUSED("two curves are named 'c'", make({.curves = {{"c", {0}, {0}}, {"d", {0}, {0}}, {"c", {0}, {1}}}}));
}

TEST_CASE("payloads, ranges and curves count in a clip's id") {
    std::vector<sb::ClipDesc> descs(6, annotated(slide_desc(x_axis, y_axis)));
    descs[1].events[0].value = 1;
    descs[2].events[1].text = "smoke";
    descs[3].ranges[0].end = 1;
    descs[4].curves[0].values[1] = 4;
    std::swap(descs[5].curves[0], descs[5].curves[1]);
    const auto id = [](const sb::ClipDesc& desc) { return sb::Clip::create(chain_rig(2), desc)->content_id(); };
    for (std::size_t i = 1; i < 5; ++i) CHECK(id(descs[i]) != id(descs[0]));
    CHECK(id(descs[5]) == id(descs[0]));
}

TEST_CASE("payloads, ranges and curves survive every tool") {
    const sb::Rig& rig = stored::figure().rig;
    const std::size_t hand = rig.find("LeftHand");
    sb::ClipDesc walk = stored::clip("Walk").to_desc();
    walk.root_motion.clear();
    const sb::Clip clip = *sb::Clip::create(rig, annotated(walk, hand));
    const sb::Clip packed = sb::compress(clip)->clip;
    CHECK(packed.size_bytes() < clip.size_bytes());
    const sb::Model model{.rig = rig, .clips = {packed}, .conventions = {1, y_axis}};
    for (const sb::Clip& made :
         {packed, *sb::make_additive(clip), *sb::make_loop(clip, 0.1f), *sb::extract_root_motion(clip),
          *sb::with_root_motion(clip, z_axis), sb::convert(model, {0.01f, z_axis})->clips[0],
          sb::load_model(*sb::save_model(model))->clips[0]})
        check_notes(made, hand);

    sb::RigDesc shifted = rig.desc();
    for (sb::JointDesc& joint : shifted.joints) joint.parent = joint.parent == sb::no_joint ? 0 : joint.parent + 1;
    for (sb::MorphDesc& morph : shifted.morphs) ++morph.joint;
    shifted.joints.insert(shifted.joints.begin(), {"Armature"});
    const sb::Rig other = *sb::Rig::create(shifted);
    check_notes(sb::bind_clip(clip, other)->clip, hand + 1);
    check_notes(*sb::Retargeter::create(rig, other)->apply(clip), hand + 1);
}

TEST_CASE("trimming cuts ranges and curves, and a loop's curves end as they begin") {
    const sb::Clip clip = *sb::Clip::create(chain_rig(2), annotated(slide_desc(x_axis, y_axis)));
    const sb::Clip part = *sb::trim(clip, 0.25f, 0.5f);
    REQUIRE(part.ranges().size() == 1);
    CHECK((part.ranges()[0].start == 0 && part.ranges()[0].end == 0.125f && part.ranges()[0].text == "slash"));
    CHECK(part.events()[0].text == "sparks");
    CHECK(gap(part.find_curve("plant")->at(0.1f), 3.5f) < 1e-5f);
    CHECK(part.find_curve("glow")->at(0) == 7);

    const sb::Clip loop = *sb::make_loop(clip, 0.25f);
    for (const glm::vec2& point : {glm::vec2{0.499f, 4.99f}, {0.5f, 2}, {0.75f, 2}, {0.875f, 1}, {1, 0}})
        CHECK(gap(loop.find_curve("plant")->at(point.x), point.y) < 1e-5f);
}

TEST_CASE("a cooked file with damaged ranges or curves is refused, or holds sound ones") {
    const sb::Rig rig = chain_rig(2);
    const std::vector<std::uint8_t> good =
        *sb::save_model({.rig = rig, .clips = {*sb::Clip::create(rig, annotated({.duration = 1}))}});
    int refusals = 0;
    for (std::size_t from_end = 1; from_end < 150; ++from_end) {
        for (const int byte : {0, 1, 0x7f, 0xff}) {
            std::vector<std::uint8_t> file = good;
            file[file.size() - from_end] = static_cast<std::uint8_t>(byte);
            stored::reseal_file(file);
            const sb::Result<sb::Model> loaded = sb::load_model(file);
            if (loaded) CHECK(failure(sb::Clip::create(rig, loaded->clips[0].to_desc())) == "(it succeeded)");
            else ++refusals;
        }
    }
    CHECK(refusals > 100);
}

TEST_CASE("a playback mixes curves by weight and layer, whatever the masks") {
    const sb::Rig rig = chain_rig(2);
    const auto level = [&](float value, bool additive = false) {
        return *sb::Clip::create(rig, {.duration = 1, .additive = additive, .curves = {{"c", {0}, {value}}}});
    };
    sb::Playback playback{rig};
    playback.play(*sb::Clip::create(rig, {.curves = {{"c", {0, 1}, {0, 8}}}}));
    playback.advance(0.25f);
    CHECK(playback.curve("c") == 2);
    CHECK(playback.curve("other") == 0);
    playback.play(hold(rig, x_axis), {.weight = 3});
    CHECK(playback.curve("c") == 0.5f);
    playback.play(hold(rig, x_axis), {.layer = 1});
    CHECK(playback.curve("c") == 0.5f);
    playback.play(level(10.5f), {.fade_in = 1, .layer = 2, .mask = sb::JointMask::from_joint(rig, 1)});
    playback.advance(0.5f);
    CHECK(playback.curve("c") == (1.5f + 10.5f) / 2);
    playback.play(level(4, true), {.weight = 0.5f, .layer = 2});
    playback.play(level(100), {.layer = 3, .enabled = false});
    CHECK(playback.curve("c") == 8);
}

TEST_CASE("a fired event has its payload, in a restored state too") {
    const sb::Clip clip = *sb::Clip::create(chain_rig(2), annotated({.duration = 1}));
    sb::Playback playback{clip.rig()};
    playback.play(clip);
    playback.advance(0.3f);
    sb::Playback restored{clip.rig()};
    REQUIRE(sb::restore_state(stored::saved(playback), sb::StateAssets{clip}, restored));
    for (const sb::Playback* it : {&playback, &restored}) {
        REQUIRE(it->events().size() == 1);
        CHECK((it->events()[0].value == 3 && it->events()[0].text == "sparks"));
    }
}

} // namespace
} // namespace test::notes
