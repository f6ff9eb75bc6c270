#include "fixtures.hpp"

#include <sparkbone/animation_tools.hpp>

using namespace test;

namespace {

sb::Transform travel_of(const sb::Clip& clip, float from, float seconds) {
    sb::Skeleton<> player{clip.rig()};
    player.play(clip, {.loop = false});
    player.advance(from);
    player.advance(seconds);
    return player.root_motion();
}

} // namespace

TEST_CASE("a take gets a smooth root that goes its way, and a mirror image that goes the other") {
    const sb::MotionDatabase& database = session();
    REQUIRE(database.clips().size() == 10);
    CHECK(database.size() == 10 * 76);
    CHECK(gap(travel_of(database.clips()[0], 0.7f, 1), sb::Transform{}) < 0.05f);
    CHECK(gap(travel_of(database.clips()[2], 0.7f, 1), sb::Transform{z_axis * walk_speed}) < 0.06f);
    for (const float side : {1.0f, -1.0f}) {
        const sb::Transform arc{glm::vec3{side * (1 - std::cos(0.8f)), 0, std::sin(0.8f)} * (walk_speed / 0.8f),
                                glm::angleAxis(side * 0.8f, y_axis)};
        CHECK(gap(travel_of(database.clips()[side > 0 ? 4 : 5], 0.7f, 1), arc) < 0.08f);
    }

    // The root and the pose together still move each joint as the take did.
    const sb::Clip given = captured(figure_rig(), 1, "Walk", walk_speed, 0.8f);
    const auto hand_moves = [&](const sb::Clip& clip) {
        sb::Pose from{clip.rig()};
        sb::Pose to{clip.rig()};
        sb::sample(clip, 0.5f, from);
        sb::sample(clip, 2, to);
        const std::size_t hand = sb::find_humanoid(clip.rig())->left_arm.end;
        return gap(sb::model_position(from, hand), travel_of(clip, 0.5f, 1.5f).point(sb::model_position(to, hand)));
    };
    CHECK(gap(hand_moves(database.clips()[4]), hand_moves(given)) < 1e-3f);
}

TEST_CASE("a foot has contact while it is still, and its mirror image's other foot does") {
    const sb::MotionDatabase& database = session();
    std::size_t down[2] = {};
    for (std::size_t i = 0; i < 76; ++i) {
        CHECK(database.frame(i).contacts == 3);
        const std::uint32_t walking = database.frame(2 * 76 + i).contacts;
        CHECK(database.frame(3 * 76 + i).contacts == ((walking & 1U) << 1U | walking >> 1U));
        for (std::size_t side = 0; side < 2; ++side) down[side] += walking >> side & 1U;
    }
    for (const std::size_t frames : down) CHECK((frames > 76 * 4 / 10 && frames < 76 * 8 / 10));
    const auto steps = static_cast<float>(database.clips()[2].events().size());
    CHECK(gap(steps, 2 * 2.5f / figure_loop("Walk").duration()) < 1.1f);
}

TEST_CASE("a search finds what a plain loop does, for any features and tags") {
    sb::MotionDatabaseDesc desc = capture_session(figure_rig());
    desc.features = {.joints = {{"@left_hand", 1, 0}, {"@head", 0, 2}}, .times = {0.5f}};
    desc.takes.resize(2);
    sb::ClipDesc limping = desc.takes[1].clip.to_desc();
    limping.ranges = {{"hurt", 0.5f, 1}};
    desc.takes[1] = {.clip = *sb::Clip::create(figure_rig(), limping), .mirror = false};
    const sb::MotionDatabase small = database_of(figure_rig(), desc);
    CHECK(small.feature_count() == 10);
    for (std::size_t i = 0; i < 76; ++i)
        CHECK(small.frame(2 * 76 + i).tags == (i >= 15 && i <= 30 ? *small.tag("hurt") : 0));

    sb::Random random{4};
    for (const sb::MotionDatabase& database : {session(), small}) {
        std::vector<float> query(database.feature_count());
        for (int round = 0; round < 60; ++round) {
            database.features(below(random, database.size()), query);
            const float noise = round % 3 == 0 ? 0 : random.uniform(0, 5);
            for (float& value : query) value += noise * random.uniform(-1, 1);
            check_search(database, query, {random.bits() % 4, random.bits() % 4});
        }
        CHECK(!database.search(query, {}, 0));
        query[1] = not_a_number;
        CHECK(!database.search(query));
    }
}

TEST_CASE("features are the same in centimetres, and with Z up") {
    const sb::Rig large = figure_rig(100);
    const sb::MotionDatabase centimetres = database_of(large, capture_session(large, 100));
    sb::MotionDatabaseDesc desc = capture_session(figure_rig());
    sb::Model model{.rig = figure_rig(), .conventions = {1, y_axis}};
    for (const sb::MotionTake& take : desc.takes) model.clips.push_back(take.clip);
    model = *sb::convert(model, {.up = z_axis});
    for (std::size_t i = 0; i < desc.takes.size(); ++i) desc.takes[i].clip = model.clips[i];
    desc.up = z_axis;
    const sb::MotionDatabase z_up = database_of(model.rig, desc);

    const auto apart = [](const sb::MotionDatabase& database, std::size_t i) {
        float a[27];
        float b[27];
        database.features(i, a);
        database.features((i * 7 + 100) % database.size(), b);
        return std::sqrt(
            std::inner_product(a, a + 27, b, 0.0f, std::plus{}, [](float x, float y) { return (x - y) * (x - y); }));
    };
    for (std::size_t i = 0; i < session().size(); i += 5)
        for (const sb::MotionDatabase& other : {centimetres, z_up})
            CHECK(gap(apart(other, i), apart(session(), i)) < 0.02f);
    CHECK(gap(Steered{z_up}.run(3, {x_axis * walk_speed}).world.translation, x_axis * 3.2f) < 0.3f);
}

TEST_CASE("takes that cannot be used are named, and a set that cannot is refused with the cause") {
    const sb::Rig rig = figure_rig();
    const sb::Clip walk = captured(rig, 1, "Walk", walk_speed, 0, 1);
    const auto made = [&](auto change) {
        sb::MotionDatabaseDesc desc{.takes = {{walk}}, .tolerance = 0};
        change(desc);
        return sb::MotionDatabase::create(rig, desc);
    };
    const sb::Clip brief = captured(rig, 1, "Walk", walk_speed, 0, 0.3f);
    const sb::Result<sb::MotionDatabase> some = made([&](auto& it) {
        it.takes.insert(it.takes.end(),
                        {{puppet().clips[1]}, {brief}, {captured(figure_rig(100), 100, "Run", run_speed, 0, 1)}});
    });
    REQUIRE(some);
    CHECK(some->clips().size() == 2);
    REQUIRE(some->warnings().size() == 3);
    CHECK(some->warnings()[0].find("take 1 'walk' is left out: it is for another rig") == 0);
    CHECK(some->warnings()[1].find("it lasts 0.3 s") != std::string::npos);
    CHECK(some->warnings()[2].find("another unit") != std::string::npos);

    CHECK_REFUSED("it has no takes", made([](auto& it) { it.takes.clear(); }));
    CHECK_REFUSED("none of its 1 takes can be used", made([&](auto& it) { it.takes = {{brief}}; }));
    CHECK_REFUSED("none of its 1 takes can be used", made([&](auto& it) { it.takes = {{}}; }));
    CHECK_REFUSED("features.joints[1]", made([](auto& it) { it.features.joints[1].joint = "tail"; }));
    CHECK_REFUSED("there is no tag 'crouch'", made([](auto& it) { it.takes[0].tags = {"crouch"}; }));
    CHECK_REFUSED("the nearest is 'party'", session().tag("Party"));
    CHECK_REFUSED("rate must be", made([](auto& it) { it.rate = not_a_number; }));
    CHECK_REFUSED("the limit is 128", made([](auto& it) { it.features.joints.resize(30, {"@head", 1, 1}); }));
    CHECK_REFUSED("but the limits are", made([&](auto& it) { it.takes.resize(5000, {walk}); }));
    CHECK_REFUSED("name its hips and its feet",
                  sb::MotionDatabase::create(puppet().rig, {.takes = {{puppet().clips[1]}}}));

    sb::RigDesc lying = rig.desc();
    lying.joints[0].rest.rotation = glm::angleAxis(1.5f, x_axis);
    const sb::Rig useless = *sb::Rig::create(lying);
    sb::MotionDatabaseDesc desc{.takes = {{captured(useless, 1, "Walk", walk_speed, 0, 1)}}, .tolerance = 0};
    CHECK_REFUSED("give a pose that does as the stance", sb::MotionDatabase::create(useless, desc));
    sb::sample(captured(useless, 1, "Idle", 0, 0, 1), 0, desc.stance.emplace(useless));
    CHECK(gap(travel_of(database_of(useless, desc).clips()[1], 0, 1).translation, z_axis * walk_speed) < 0.2f);
}

TEST_CASE("a take that sinks as it goes is levelled all along") {
    sb::ClipDesc desc = captured(figure_rig(), 1, "Idle", 0, 0, 6).to_desc();
    for (std::size_t key = 0; key < desc.tracks[0].times.size(); ++key)
        desc.tracks[0].values[key].y -= 0.02f * desc.tracks[0].times[key];
    const sb::MotionDatabase database =
        database_of(figure_rig(), {.takes = {{*sb::Clip::create(figure_rig(), desc)}}, .tolerance = 0});
    const std::size_t ankle = sb::find_humanoid(database.rig())->left_leg.end;
    sb::Pose pose{database.rig()};
    const float standing = sb::model_position(pose, ankle).y;
    for (const float time : {0.5f, 3.0f, 5.5f}) {
        sb::sample(database.clips()[0], time, pose);
        CHECK(gap(sb::model_position(pose, ankle).y, standing) < 0.01f);
    }
}

TEST_CASE("a beast with a humanoid's names is built once its hips and feet are named") {
    sb::RigDesc bent = figure_rig().desc();
    const sb::Humanoid body = *sb::find_humanoid(figure_rig());
    bent.joints[figure_rig().find("Spine")].rest.rotation = glm::angleAxis(1.5f, x_axis);
    const sb::Rig rig = *sb::Rig::create(bent);
    sb::MotionDatabaseDesc desc{.takes = {{captured(rig, 1, "Walk", walk_speed, 0)}}, .tolerance = 0};
    CHECK_REFUSED("for a beast name its hips and its feet", sb::MotionDatabase::create(rig, desc));
    desc.hips = rig.name(body.hips);
    desc.feet = {rig.name(body.left_leg.end), rig.name(body.right_leg.end)};
    CHECK(gap(Steered{database_of(rig, desc)}.run(3, {x_axis * walk_speed}, 20).world.translation.x,
              2.85f * walk_speed) < 0.3f);
}
