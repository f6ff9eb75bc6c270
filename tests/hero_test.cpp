// The playground's graph, under a player who mashes buttons.
#include "hero_fixtures.hpp"

#include <map>
#include <set>

using namespace test;

namespace {

// The most by which the weights of a layer's clips miss 1.
float weight_error(const sb::GraphPlayback& playback, std::set<std::string_view>& seen) {
    std::map<std::size_t, float> totals{{0, 0.0f}};
    playback.for_each_active([&](const sb::ActiveNode& node) {
        if (node.leaf) totals[node.layer] += node.weight;
        if (node.leaf && node.weight > 0.5f) seen.insert(node.clip);
    });
    float error = 0;
    for (const auto& total : totals) error = worse(error, gap(total.second, 1));
    return error;
}

void press(example::Hero& hero, const example::Controls& controls, float seconds, float& knocked_back) {
    for (long step = std::lround(seconds / frame); step > 0; --step) {
        hero.update(controls, frame, rolling_ground);
        knocked_back += hero.blow;
    }
}

} // namespace

TEST_CASE("through an hour of button mashing, the hero's weights total 1 and every range closes") {
    sb::GraphPlayback hero{hero_graph()};
    sb::Transform world;
    Masher player{sb::Random{1}};
    std::map<std::string, int> open;
    std::set<std::string_view> seen;
    float error = 0;
    float airborne = 0;
    float blade = 0;
    float longest_blade = 0;
    int unpaired = 0;
    int cut_off = 0;
    for (double time = 0; time < 3605;) {
        // Frames of uneven length, with a hitch now and then. For the last five seconds the hands are off.
        const float dt = below(player.random, 2000) == 0 ? 0.5f : player.random.uniform(0.004f, 0.03f);
        time += dt;
        const example::Controls controls = time < 3600 ? player.next(dt, world.translation) : example::Controls{};
        const glm::vec3 velocity = world.vector(hero.root_motion().translation) / dt;
        const float off_course = example::command(hero, controls, world, velocity, airborne <= 0);
        hero.advance(dt, world);
        world = world * hero.root_motion();
        world.rotation = glm::normalize(world.rotation * glm::angleAxis(0.1f * off_course, y_axis));
        airborne -= dt;
        for (const sb::GraphEvent& event : hero.events()) {
            if (event.name() == "leap") airborne = 0.7f;
            if (event.kind() == sb::GraphEventKind::moment) continue;
            int& count = open[event.name()];
            count += event.kind() == sb::GraphEventKind::begin ? 1 : -1;
            unpaired += count < 0 || count > 1 ? 1 : 0;
            cut_off += event.interrupted() && event.name() == "blade" ? 1 : 0;
        }
        for (const auto& range : open) unpaired += hero.in_range(range.first) != (range.second > 0) ? 1 : 0;
        blade = open["blade"] > 0 ? blade + std::min(dt, 0.03f) : 0;
        longest_blade = std::max(longest_blade, blade);
        error = worse(error, weight_error(hero, seen));
    }
    CHECK(error < 1e-4f);
    CHECK(unpaired == 0);
    for (const auto& range : open) CHECK_MESSAGE(range.second == 0, range.first);
    CHECK(longest_blade < 0.25f); // The longest in the file, and a frame.
    CHECK(hero.dropped_events() == 0);
    CHECK(hero.state("legs") == "idle");
    CHECK(cut_off > 10);
    CHECK(seen.size() == knight().clips.size());
}

TEST_CASE("no joint of the hero jumps while buttons are mashed") {
    // At this rate a pop stands far above any true motion.
    constexpr int hertz = 960;
    example::Hero hero{knight(), hero_graph()};
    Masher player{sb::Random{2}};
    std::vector<glm::vec3> last(knight().rig.size());
    float fastest = 0;
    for (int step = 0; step < 120 * hertz; ++step) {
        hero.update(player.next(1.0f / hertz, hero.world.translation), 1.0f / hertz, rolling_ground);
        for (std::size_t joint = 0; joint < last.size(); ++joint) {
            const glm::vec3 place = hero.world.point(glm::vec3{hero.body.model_matrices()[joint][3]});
            if (step > 0) fastest = worse(fastest, gap(place, last[joint]) * hertz);
            last[joint] = place;
        }
    }
    CHECK(fastest < 40); // Metres a second, which is 4 cm in a step.
}

TEST_CASE("the hero's attacks land on a target from any side, and a hit cuts them off") {
    for (const glm::vec3& target : {glm::vec3{0, 0, 3}, glm::vec3{2, 0, 0}, glm::vec3{-1, 0, -1}}) {
        example::Hero hero{knight(), hero_graph()};
        float knocked_back = 0;
        press(hero, {.target = target, .attack = true}, 0.4f, knocked_back);
        // The file's stand-off, and the little that the slash carries on after it lands.
        CHECK(gap(hero.world.point({0, 0, 1.3f}) * glm::vec3{1, 0, 1}, target) < 0.1f);
        press(hero, {.target = target, .attack = true}, 0.8f, knocked_back);
        CHECK(hero.body.state("combo") == "hit 3");
        example::Hero stunned = hero;
        float before_the_hit = knocked_back;
        press(stunned, {.target = target, .hurt = true}, frame, before_the_hit);
        press(stunned, {.target = target}, 2, before_the_hit);
        press(hero, {.target = target}, 2, knocked_back);
        CHECK(before_the_hit == doctest::Approx(0.6 + 1));
        CHECK(knocked_back == doctest::Approx(0.6 + 1 + 1.2));
    }
}

TEST_CASE("the hero's playback takes under 2 kB") {
    std::size_t bytes = sizeof(sb::GraphPlayback);
    const sb::Allocator counting{.allocate =
                                     [](void* total, std::size_t size, std::size_t alignment) {
                                         *static_cast<std::size_t*>(total) += size;
                                         return sb::Allocator{}.allocate(nullptr, size, alignment);
                                     },
                                 .context = &bytes};
    const sb::GraphPlayback playback{hero_graph(), counting};
    CHECK(bytes > sizeof playback);
    CHECK(bytes < 2000);
}
