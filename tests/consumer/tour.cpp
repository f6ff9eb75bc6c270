// A user's program that goes through every template once, for the build settings that doctest or the tests' own helpers
// would not survive. matrix.py builds it with warnings as errors.
#include <sparkbone/effects.hpp>
#include <sparkbone/graph.hpp>
#include <sparkbone/io/cooked.hpp>
#include <sparkbone/io/effect.hpp>
#include <sparkbone/io/graph.hpp>
#include <sparkbone/sparkbone.hpp>

namespace sb = sparkbone;

namespace {

constexpr float frame = 1.0f / 60;
const glm::vec3 x_axis{1, 0, 0};
const glm::vec3 y_axis{0, 1, 0};
const glm::vec3 z_axis{0, 0, 1};
int failures = 0;

void expect(const char* what, bool holds) {
    if (!holds) std::printf("wrong: %s\n", what);
    failures += holds ? 0 : 1;
}

void expect(const char* what, const glm::vec3& found, const glm::vec3& wanted, float tolerance = 1e-3f) {
    expect(what, sb::detail::is_finite(found) && glm::distance(found, wanted) < tolerance);
}

/// Made while running, so that -ffast-math cannot assume it away.
float from_bits(std::uint32_t bits) {
    const volatile std::uint32_t hidden = bits;
    return sb::detail::bit_cast<float>(static_cast<std::uint32_t>(hidden));
}
const float not_a_number = from_bits(0x7fc00000U);
const float infinity = from_bits(0x7f800000U);

template <class F> struct Spark : sb::BasicParticle<F> {
    sb::Vec3<F> home{F{0.0f}};
    F heat = 1.0f;
    using Fields = sb::FieldList<&Spark::home, &Spark::heat>;
};

template <class Storage> void own_fields() {
    auto system = sb::make_particle_system<Storage>(
        {.capacity = 20, .life_span = infinity, .rate = 0}, [](Spark<float>& p, float) { p.home = z_axis; },
        sb::chain(sb::vectorized([](auto& p, auto& tick) { p.heat -= tick.dt; }),
                  [](Spark<float>& p, float dt) { p.position += p.home * dt; }));
    system.burst(11);
    for (const float dt : {0.25f, not_a_number, -1.0f, infinity, 0.25f}) system.update(dt, sb::Serial{});
    expect("own fields, and bad steps", system[10].position + x_axis * system[10].heat, {0.5f, 0, 0.5f});
    expect("an infinite lifetime", system.size() == 11 && system[10].life > 0.999f);
}

void effects() {
    sb::EffectDesc desc{
        .system = {.capacity = 200, .life_span = 9, .rate = 0, .max_events = 200},
        .shape = sb::FromCone{.axis = y_axis},
        .gravity = {y_axis * -9.8f},
        .noise = {.strength = 0.1f},
        .collision = {.response = {.kill = true}, .planes = {{y_axis, -y_axis}}, .boxes = {{y_axis * 9.0f}}},
        .color = {{{0, glm::vec4{1}}, {1, glm::vec4{0}}}}};
    sb::Effect rain{desc};
    sb::Effect splashes{{.system = {.life_span = 9, .rate = 0}, .start = {.speed = 0}}};
    sb::Trails trails;
    rain.burst(50);
    for (int step = 0; step < 60; ++step) {
        rain.update(frame);
        trails.update(rain, frame);
        sb::feed(rain, splashes, {.on = sb::ParticleEventKind::collision});
    }
    sb::SpriteInstance sprites[50];
    sb::MeshInstance meshes[50];
    sb::DepthSorter sorter;
    expect("one splash per drop", rain.empty() && sb::write_meshes(splashes, meshes) == 50);
    sb::write_sprites(splashes, sprites, {sorter.sort(splashes, x_axis)});
    expect("splashes on the floor", y_axis * sprites[7].position.y, -y_axis);
    expect("sorted", sprites[0].position.x > sprites[49].position.x);
    std::vector<sb::ColorVertex> vertices(trails.max_vertices());
    expect("trails", trails.write({}, vertices) > 0 && sb::write_quads(sprites, {}, {}, vertices) == 300);
    expect("a good descriptor", static_cast<bool>(sb::validate(desc)));
    desc.gravity.acceleration.x = not_a_number;
    expect("a bad descriptor", !sb::validate(desc));
}

/// Three joints up Y, a quarter turn about Z in one second, and a triangle on the last joint.
sb::Model make_arm() {
    sb::Model arm{*sb::Rig::create({{{"root"}, {"elbow", 0, {y_axis}}, {"hand", 1, {y_axis}}}})};
    sb::Track turn{0, sb::Channel::rotation};
    for (int key = 0; key <= 100; ++key)
        turn.add_key(0.01f * static_cast<float>(key),
                     glm::angleAxis(glm::radians(0.9f * static_cast<float>(key)), z_axis));
    arm.clips = {*sb::Clip::create(arm.rig, {"turn", {turn}})};
    arm.skins = {{"skin", {1, 2}, {glm::mat4{1}, glm::mat4{1}}}};
    arm.meshes = {{.positions = {x_axis, y_axis, z_axis},
                   .indices = {0, 1, 2},
                   .influences = 1,
                   .joints = {1, 1, 1},
                   .weights = {1, 1, 1}}};
    sb::compute_normals(arm.meshes[0]);
    return arm;
}

template <class Interp> void characters(const sb::Model& arm, const sb::Clip& clip) {
    sb::Skeleton<Interp> skeleton{arm.rig};
    skeleton.play(clip, {.loop = false, .weight = 0.5f});
    skeleton.crossfade(clip, 0.2f, {.loop = false});
    for (const float dt : {0.5f, not_a_number, infinity, 0.6f}) skeleton.update(dt);
    expect("a quarter turn", glm::vec3{skeleton.model_matrix(2)[3]}, x_axis * -2.0f, 2e-3f);
    for (const sb::SkinMethod method : {sb::SkinMethod::linear, sb::SkinMethod::dual_quaternion}) {
        std::vector<glm::vec3> positions(3, glm::vec3{0});
        std::vector<glm::vec3> normals(3, glm::vec3{0});
        sb::Skinner{}.skin(arm, arm.meshes[0], skeleton, {positions, normals}, {method});
        expect("a skinned vertex", positions[0], {-2, 1, 0}, 3e-3f);
        expect("its normal", normals[0], glm::normalize(glm::vec3{-1, 1, 1}), 3e-3f);
    }
}

void character_tools(const sb::Model& arm) {
    sb::Skeleton<> skeleton{arm.rig};
    sb::StateMachine machine = *sb::StateMachine::create({.states = {{"turn", *sb::trim(arm.clips[0], 0, 0.5f)}}});
    machine.update(skeleton);
    skeleton.update(0.25f);
    sb::solve(skeleton.pose(), sb::TwoBoneIk{0, 1, 2, {1, 1, 0.5f}});
    sb::solve(skeleton.pose(), sb::ChainIk{0, 2, {not_a_number, 0, 0}});
    skeleton.update_matrices();
    expect("IK", sb::Socket{2}.transform(skeleton).translation, {1, 1, 0.5f});

    const sb::BoneCapsule bone{0, {glm::vec3{0}, y_axis, 0.1f}};
    sb::BodyCollider body{{&bone, 1}};
    body.follow(skeleton);
    sb::ParticleSystem sweat{{.rate = 0}, *sb::FromSkin::create(arm), sb::Collide{{}, &body}};
    sweat.init_functor().follow(skeleton, {}, frame);
    sweat.burst(1);
    expect("born on the skin", sb::ModelBounds{arm}.at(skeleton).contains(sweat[0].position));
    expect("a bad key", !sb::Clip::create(arm.rig, {.tracks = {{.times = {not_a_number}, .values = {glm::vec4{0}}}}}));
}

void saving(const sb::Model& arm) {
    const std::vector<std::uint8_t> file = *sb::save_model(arm);
    const sb::Model cooked = *sb::load_model(file);
    expect("cooking", *sb::save_model(cooked) == file && cooked.meshes[0].positions == arm.meshes[0].positions);

    sb::StateMachine machine = *sb::StateMachine::create({.states = {{"bend", cooked.clips[0]}}});
    sb::Skeleton<> skeleton{cooked.rig};
    sb::Inertializer smoother{cooked.rig};
    sb::Effect effect;
    sb::Trails trails;
    sb::Ribbon ribbon;
    expect("go_to", static_cast<bool>(machine.go_to(skeleton, "bend", 0.25f)));
    effect.update(0.1f);
    std::vector<std::uint8_t> state(sb::state_size(skeleton, machine, smoother, effect, trails, ribbon));
    expect("saving", static_cast<bool>(sb::save_state(state, skeleton, machine, smoother, effect, trails, ribbon)));
    skeleton.stop_all();
    effect.clear();
    const bool restored = static_cast<bool>(
        sb::restore_state(state, sb::StateAssets{machine}, skeleton, machine, smoother, effect, trails, ribbon));
    expect("restoring", restored && skeleton.states()[0].time() == 0.25f && effect.size() == 100);
}

void layered_effects() {
    sb::EffectLibrary library;
    library.add_module({"sink"}, [](auto& p, auto& tick) { p.velocity.y -= 2.0f * tick.dt; });
    const sb::Result<sb::EffectAsset> asset = sb::parse_effect(R"({"version": 1, "layers": [
        {"name": "shell", "emitter": {"bursts": [{"count": 1}], "start": {"speed": 0, "velocity": [1, 0, 0]}},
         "modules": [{"type": "sink"}], "renderer": {"type": "trails"}},
        {"emitter": {"source": {"layer": "shell"}, "start": {"speed": 0, "lifetime": "endless"}},
         "renderer": {"type": "sprites", "facing": "flat"}}]})",
                                                               library);
    expect("an effect's file", asset && sb::save_effect(asset->desc(), library));
    if (!asset) return;
    sb::EffectWorld world{{.max_instances = 2, .max_particles = 10}};
    const sb::EffectHandle handle = world.spawn(*asset, {z_axis, glm::angleAxis(1.5707964f, z_axis), glm::vec3{2}});
    expect("a place that is not finite", !world.move(handle, {glm::vec3{not_a_number}}));
    for (int i = 0; i < 70; ++i) world.update(i == 9 ? infinity : frame);
    std::uint8_t state[2000];
    expect("a world's state", sb::save_state(state, world) && sb::restore_state(state, world));
    sb::EffectDrawList list;
    list.fill(world, {});
    expect("a trail and a sprite", list.batches().size() == 2 && list.batches()[1].sprites.size() == 1);
    if (list.batches().size() != 2) return;
    expect("where a layer spawns", glm::vec3{list.batches()[1].sprites[0].position}, {2, 2, 1});
    expect("a flat sprite's side", glm::vec3{list.batches()[1].sprites[0].right}, y_axis);
}

void graphs(const sb::Model& arm) {
    const sb::Result<sb::Graph> graph =
        sb::parse_graph(R"({"version": 1, "parameters": [{"type": "trigger", "name": "go"}],
        "clips": [{"name": "step", "source": "turn", "travel": "given", "velocity": [0, 0, 2], "ranges": [{"name": "all"}]}],
        "nodes": [{"type": "nothing", "name": "rest"},
                  {"type": "machine", "name": "body", "states": [{"name": "rest"}, {"name": "step"}],
                   "transitions": [{"to": "step", "when": [{"parameter": "go"}], "wait": 0.1, "blending": "inertial"}]}]})",
                        arm);
    expect("a graph's file", graph && sb::save_graph(graph->desc()));
    if (!graph) return;
    sb::GraphSkeleton<sb::Spherical> actor{*graph};
    sb::Transform world;
    actor.fire("go");
    for (int i = 0; i < 31; ++i) actor.update(i == 9 ? not_a_number : frame, world);
    std::uint8_t state[2000];
    expect("a graph's state", sb::save_state(state, actor) && sb::restore_state(state, actor) && actor.in_range("all"));
    expect("a graph's root motion", world.translation, z_axis * 0.8f);
}

} // namespace

int main() {
    own_fields<sb::SoA<Spark>>();
    own_fields<sb::AoS<Spark>>();
    effects();
    layered_effects();
    const sb::Model arm = make_arm();
    characters<sb::Linear>(arm, sb::compress(arm.clips[0])->clip);
    characters<sb::Spline>(arm, arm.clips[0]);
    character_tools(arm);
    saving(arm);
    graphs(arm);
    std::printf("%d wrong\n", failures);
    return failures == 0 ? 0 : 1;
}
