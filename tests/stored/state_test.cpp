#include "../animation/fixtures.hpp"
#include "scene.hpp"

namespace test {
namespace {

using stored::saved;

stored::Scene scene_after(std::uint32_t seed, std::size_t steps) {
    stored::Scene scene{seed};
    for (; steps > 0; --steps) scene.step();
    return scene;
}

template <class F> struct Owned : sb::BasicParticle<F> {
    std::int16_t team = 0;
    void visit_state(sb::Archive& archive) { archive(team); }
};

struct Bag {
    bool has_coins = false;
    int coins = 0;

    void visit_state(sb::Archive& archive) {
        if (archive.value(has_coins)) archive.require(archive.value(coins) >= 0, "the bag is in debt");
    }
};

// Whatever a user can call must keep working for good.
template <class A> constexpr bool shows_encodings = requires(A& archive) { archive.word(1); };
static_assert(shows_encodings<sb::detail::FullArchive> && !shows_encodings<sb::Archive>);

TEST_CASE("a state restored into another scene goes on bit for bit") {
    stored::Scene copy = scene_after(99, 70);
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
        stored::Scene scene{seed};
        for (int round = 0; round < 40; ++round) {
            CAPTURE(round);
            const std::vector<std::uint8_t> state = saved(scene);
            REQUIRE(failure(sb::restore_state(state, copy.assets, copy)) == "(it succeeded)");
            REQUIRE(saved(copy) == state);
            CHECK(copy.skeleton.events().size() == scene.skeleton.events().size());
            for (int step = 0; step < 7; ++step) {
                scene.step();
                copy.step();
                REQUIRE(copy.outputs() == scene.outputs());
            }
            for (int step = 0; step < 3; ++step) copy.step();
        }
    }
}

TEST_CASE("a state of version 1 still opens, and saves to the same bytes") {
    const std::vector<std::uint8_t> state = stored::bytes_of("scene_1.state");
    stored::Scene scene{0};
    REQUIRE(failure(sb::restore_state(state, scene.assets, scene)) == "(it succeeded)");
    CHECK(saved(scene) == state);
    // As the scene stood when it was saved.
    CHECK((scene.machine.state() == "move" && scene.skeleton.states().size() == 4 && scene.smoother.active()));
    CHECK(scene.skeleton.events()[0].name == "footstep");
    CHECK(gap(scene.skeleton[scene.swing].time(), 0.19148f) < 1e-4f);
    CHECK(gap(scene.world.translation.z, 8.81669f) < 1e-4f);
    CHECK((scene.effect.size() == 12 && scene.sparks[0].owner == 249));
}

TEST_CASE("a skeleton is posed again by a restore, and with its machine takes under 300 bytes") {
    stored::Scene scene{0};
    scene.machine.set("speed", 2);
    scene.skeleton.play(stored::clip("Swing"),
                        {.loop = false, .fade_in = 0.1f, .fade_out = 0.2f, .layer = 1, .mask = scene.arms});
    std::size_t most = 0;
    for (int step = 0; step < 30; ++step) {
        scene.machine.update(scene.skeleton);
        scene.skeleton.update(frame);
        most = std::max(most, sb::state_size(scene.skeleton, scene.machine));
    }
    CHECK(scene.skeleton.states().size() == 4);
    CHECK(most < 300);
    stored::Scene other{1};
    REQUIRE(sb::restore_state(saved(scene.skeleton), sb::StateAssets{scene.machine, stored::clip("Swing"), scene.arms},
                              other.skeleton));
    CHECK(std::equal(scene.skeleton.model_matrices().begin(), scene.skeleton.model_matrices().end(),
                     other.skeleton.model_matrices().begin()));
}

TEST_CASE("numbers are stored as the manual says") {
    const std::vector<std::uint8_t> state = saved(true, std::uint16_t{300}, false, -3, true, 1.0f);
    CHECK(std::vector(state.begin(), state.begin() + 8) == std::vector<std::uint8_t>{'S', 'B', 'S', 1, 20, 0, 0, 0});
    CHECK(std::vector(state.begin() + 12, state.end()) ==
          std::vector<std::uint8_t>{0b101, 0xac, 0x02, 5, 0, 0, 0x80, 0x3f});

    const std::int64_t extremes[] = {INT64_MIN, -1, INT64_MAX};
    std::vector<std::int64_t> read(3);
    std::int16_t narrow[3] = {};
    REQUIRE(sb::restore_state(saved(extremes), read));
    CHECK(std::equal(read.begin(), read.end(), extremes));
    CHECK_REFUSED("too large for its field", sb::restore_state(saved(extremes), narrow));
    CHECK_REFUSED("a list's length of 3, but this one has 2",
                  sb::restore_state(saved(extremes), std::span{read}.first(2)));
}

TEST_CASE("a type of one's own chooses and checks its fields") {
    Bag bag;
    REQUIRE(sb::restore_state(saved(Bag{true, 7}), bag));
    CHECK(bag.coins == 7);
    CHECK_REFUSED("the bag is in debt", sb::restore_state(saved(true, -1), bag));
    CHECK(bag.coins == 7);

    auto system =
        sb::make_particle_system<sb::AoS<Owned>>({.rate = 0}, [](Owned<float>& p, float) { p.team = -5; }, sb::Move{});
    auto other = system;
    system.burst(2);
    REQUIRE(sb::restore_state(saved(system), other));
    CHECK(other[1].team == -5);
}

TEST_CASE("a state for other things or other assets is refused, and changes nothing") {
    const stored::Scene scene = scene_after(1, 60);
    stored::Scene other = scene_after(2, 40);
    const std::vector<std::uint8_t> before = saved(other);
    const auto onto = [&](const std::vector<std::uint8_t>& state, auto&&... things) {
        return sb::restore_state(state, other.assets, things...);
    };
    CHECK_REFUSED("something else where a Ribbon is wanted",
                  onto(saved(scene.effect, scene.trails), other.effect, other.ribbon));
    CHECK_REFUSED("more than the things", onto(saved(scene.effect, scene.trails), other.effect));
    CHECK_REFUSED("ends before", onto(saved(scene.effect), other.effect, other.trails));
    CHECK_REFUSED("a capacity of 12, but this one has 1000", onto(saved(scene.effect), sb::Effect{}));
    CHECK_REFUSED("max_states of 6, but this one has 16",
                  onto(saved(scene.skeleton), sb::Playback{stored::figure().rig}));
    CHECK_REFUSED("not among the StateAssets", sb::restore_state(saved(scene), other));

    sb::RigDesc taller = stored::figure().rig.desc();
    taller.joints[1].rest.translation.y += 0.01f;
    const sb::Rig alike = *sb::Rig::create(taller);
    CHECK_REFUSED("Playback: it was saved for another rig",
                  onto(saved(scene.skeleton), sb::Skeleton<>{alike, {.max_states = 6}}));
    CHECK_REFUSED("another rig", onto(saved(scene.smoother), sb::Inertializer{alike}));
    CHECK_REFUSED("another rig", onto(saved(scene.feet), *sb::FootPlacer::create(alike)));
    sb::StateMachineDesc slower = stored::machine_desc();
    slower.transitions[0].fade = 0.5f;
    CHECK_REFUSED("another graph", onto(saved(scene.machine), *sb::StateMachine::create(slower)));

    std::vector<std::uint8_t> state = saved(scene);
    for (std::size_t size = 0; size < state.size(); size += 1 + size / 8)
        CHECK_REFUSED("cut short", onto({state.data(), state.data() + size}, other));
    CHECK_REFUSED("there is room for 40", sb::save_state(std::span{state}.first(40), scene));
    state = saved(scene);
    state.back() ^= 1U;
    CHECK_REFUSED("damaged", onto(state, other));
    state[3] = 2;
    CHECK_REFUSED("version 2, from a newer sparkbone", onto(state, other));
    CHECK(saved(other) == before);
}

TEST_CASE("a forged state with a good checksum is refused and changes nothing, or runs") {
    sb::Random random{5};
    const std::vector<std::uint8_t> honest = saved(scene_after(1, 60));
    stored::Scene scene{0};
    int refusals = 0;
    for (int round = 0; round < 300; ++round) {
        std::vector<std::uint8_t> forged = honest;
        forged[12 + below(random, round % 2 == 0 ? 300 : forged.size() - 12)] =
            round % 3 == 0 ? 0xff : static_cast<std::uint8_t>(random.bits());
        stored::reseal_state(forged);
        const std::vector<std::uint8_t> before = saved(scene);
        if (sb::restore_state(forged, scene.assets, scene)) {
            scene.step();
            REQUIRE(sb::restore_state(honest, scene.assets, scene));
        } else {
            ++refusals;
            REQUIRE(saved(scene) == before);
        }
    }
    CHECK(refusals > 30);
}

TEST_CASE("a machine sent to a state at a time is where one that played there is") {
    sb::Random random{5};
    for (int round = 0; round < 48; ++round) {
        CAPTURE(round);
        sb::StateMachineDesc desc = stored::machine_desc();
        desc.transitions.clear();
        desc.states.push_back(desc.states[0]);
        desc.states.back().name = "same gait";
        std::swap(desc.states[0], desc.states[round % 2 == 0 ? 0 : 1]);
        desc.states[0].options.speed = random.uniform(0.3f, 3) * (round % 3 == 0 ? -1.0f : 1.0f);
        desc.states[0].options.start_time = round % 4 < 2 ? 0 : random.uniform(0, 0.5f);
        sb::StateMachine played = *sb::StateMachine::create(desc);
        played.set("speed", random.uniform(0, 3));
        sb::StateMachine sent = played;
        sb::Skeleton<> first{stored::figure().rig};
        sb::Skeleton<> second = first;
        const float seconds = random.uniform(0, 2);
        played.update(first);
        first.update(seconds);
        REQUIRE(sent.go_to(second, "same gait", 0.37f));
        REQUIRE(sent.go_to(second, played.state(), seconds, round % 5 == 0 ? 0.1f : 0));
        for (std::size_t i = 0; i < played.playing().size(); ++i)
            CHECK(gap(second[sent.playing()[i]].time(), first[played.playing()[i]].time()) < 1e-4f);
        first.update(0.11f);
        second.update(0.11f);
        CHECK(second.states().size() == first.states().size());
    }

    sb::StateMachine machine = *sb::StateMachine::create(stored::machine_desc());
    sb::Skeleton<> character{stored::figure().rig};
    const float exit_at = 0.3f * stored::clip("Dance").duration() / 3;
    REQUIRE(machine.go_to(character, "flinch", exit_at - 0.01f));
    CHECK(machine.update(character) == nullptr);
    REQUIRE(machine.go_to(character, "flinch", exit_at + 0.2f));
    CHECK(machine.update(character) != nullptr);
    CHECK(gap(character[machine.playing()[0]].time(), 0.2f) < 1e-4f);
    CHECK_REFUSED("no state 'Move'", machine.go_to(character, "Move"));
}

TEST_CASE("a jump or a reload also ends the fades of earlier states, on any layer") {
    for (const bool reload : {false, true}) {
        sb::StateMachine machine = *sb::StateMachine::create(
            {.states = {{.name = "wave", .motion = stored::clip("Dance"), .options = {.layer = 1}}, {"nothing"}},
             .transitions = {{"wave", "nothing", {}, 5}}});
        sb::Skeleton<> character{stored::figure().rig};
        const sb::StateId other = character.play(stored::clip("Walk"));
        character.stop(other, 5);
        machine.update(character);
        character.update(0.1f);
        REQUIRE(character.states().size() == 2);
        REQUIRE((reload ? machine.replace(character, *sb::StateMachine::create({.states = {{"nothing"}}}))
                        : machine.go_to(character, "nothing")));
        CHECK((character.states().size() == 1 && character.find(other) != nullptr));
    }
}

TEST_CASE("a state is refused by an emitter on another mesh") {
    const glm::vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    sb::Effect effect;
    sb::Effect other;
    effect.set_mesh(*sb::FromMesh::create(std::span{corners}.first(3)));
    CHECK_REFUSED("another mesh", sb::restore_state(saved(effect), other));
    other.set_mesh(*sb::FromMesh::create(std::span{corners}.last(3)));
    CHECK_REFUSED("another mesh", sb::restore_state(saved(effect), other));
    other.set_mesh(*sb::FromMesh::create(std::span{corners}.first(3)));
    CHECK(sb::restore_state(saved(effect), other));

    sb::Model dented = stored::figure();
    dented.meshes[0].positions[0].x += 0.01f;
    sb::FromSkin skin = *sb::FromSkin::create(dented);
    CHECK_REFUSED("another model", sb::restore_state(saved(*sb::FromSkin::create(stored::figure())), skin));
}

TEST_CASE("a reloaded machine keeps its state, parameters and phase, and leaves no clip behind") {
    for (const auto& [fade, speed] : {std::pair{0.0f, 1.0f}, {0.2f, 1.0f}, {0.0f, 0.4f}, {0.2f, 2.5f}}) {
        sb::StateMachine machine = *sb::StateMachine::create(stored::machine_desc());
        sb::Skeleton<> character{stored::figure().rig};
        machine.set("speed", speed);
        machine.update(character);
        character.update(1.3f);
        sb::StateMachine old = machine;
        sb::Skeleton<> undisturbed = character;

        sb::StateMachineDesc changed = stored::machine_desc();
        changed.parameters.insert(changed.parameters.begin(), "new");
        std::swap(changed.states[0], changed.states[1]);
        REQUIRE(machine.replace(character, *sb::StateMachine::create(changed), fade));
        CHECK((machine.state() == "move" && machine.get("speed") == speed));
        for (int step = 0; step < 60; ++step) {
            machine.update(character);
            old.update(undisturbed);
            character.update(frame);
            undisturbed.update(frame);
            CHECK(gap(character.pose(), undisturbed.pose()) < 1e-3f);
            CHECK(character.events().size() == undisturbed.events().size());
        }
        CHECK(character.states().size() == 3);

        CHECK_REFUSED("another rig", machine.replace(character, *sb::StateMachine::create(
                                                                    {.states = {{"a", hold(chain_rig(2), {})}}})));
        REQUIRE(machine.replace(
            character,
            *sb::StateMachine::create(
                {.states = {{.name = "other", .motion = stored::clip("Idle"), .options = {.layer = 2}}}}),
            fade));
        character.update(0.3f);
        CHECK((machine.state() == "other" && character.states().size() == 1));
    }
}

} // namespace
} // namespace test
