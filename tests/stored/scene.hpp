#pragma once

#include <sparkbone/io/cooked.hpp>
#include <sparkbone/sparkbone.hpp>

namespace sb = sparkbone;

// One of every type that has a state, driven by its own random numbers. scene_1.state was saved from it, so its assets
// and its list of fields stay as they are.
namespace stored {

inline std::filesystem::path path_of(const char* name) { return std::filesystem::path{__FILE__}.parent_path() / name; }
inline std::vector<std::uint8_t> bytes_of(const char* name) { return *sb::detail::read_file(path_of(name), {}); }

inline const sb::Model& figure() {
    static const sb::Model model = *sb::load_model(path_of("figure_1.sbm"));
    return model;
}
inline sb::Clip clip(const char* name) { return *figure().find_clip(name); }

inline sb::StateMachineDesc machine_desc() {
    return {
        .parameters = {"speed", "hit"},
        .states = {{"move", *sb::BlendSpace::create({{clip("Idle"), 0}, {clip("Walk"), 1}, {clip("Run"), 3}}), "speed"},
                   {.name = "flinch", .motion = clip("Dance"), .options = {.speed = 3, .loop = false}}},
        .transitions = {{"*", "flinch", {{"hit"}}, 0.1f},
                        {.from = "flinch", .to = "move", .fade = 0, .exit_time = 0.3f}}};
}

template <class F> struct Spark : sb::BasicParticle<F> {
    sb::Vec3<F> home{F{0.0f}};
    sb::UintOf<F> owner = 0U;
    using Fields = sb::FieldList<&Spark::home, &Spark::owner>;
};

struct CountingInit {
    std::uint32_t births = 0;

    void operator()(Spark<float>& p, sb::Birth&) {
        p.home = p.position;
        p.owner = ++births;
    }
    void visit_state(sb::Archive& archive) { archive(births); }
};

inline auto make_sparks() {
    const auto homing = sb::vectorized(
        [](auto& p, auto& tick) { p.velocity += (p.home - p.position) * (tick.dt * tick.random.uniform()); });
    return sb::make_particle_system<sb::SoA<Spark>>(
        {.capacity = 9, .life_span = 2, .rate = 20, .when_full = sb::WhenFull::replace_oldest},
        sb::chain(*sb::FromSkin::create(figure()), CountingInit{}),
        sb::chain(homing, sb::Move{}, sb::Collide{{}, sb::BodyCollider{sb::fit_capsules(figure())}}));
}

struct Scene {
    sb::Random random;
    sb::JointMask arms = sb::JointMask::from_joint(figure().rig, 2);
    sb::Skeleton<> skeleton{figure().rig, {.max_states = 6}};
    sb::StateMachine machine = *sb::StateMachine::create(machine_desc());
    sb::Inertializer smoother{figure().rig};
    sb::FootPlacer feet = *sb::FootPlacer::create(figure().rig);
    sb::PacedPalette palette{2};
    sb::Effect effect{{.system = {.capacity = 12,
                                  .rate = 15,
                                  .rate_over_distance = 3,
                                  .bursts = {{0.2f, 5}},
                                  .duration = 0.7f,
                                  .loop = true,
                                  .max_events = 4},
                       .shape = sb::FromSphere{0.3f},
                       .start = {.speed = {1, 3}, .lifetime = {0.2f, 0.9f}},
                       .gravity = {{0, -9, 0}},
                       .noise = {.strength = 1},
                       .collision = {.planes = {{{0, 1, 0}, {0, -0.5f, 0}}}},
                       .spin = {{-1, 1}}}};
    decltype(make_sparks()) sparks = make_sparks();
    sb::Trails trails{{.max_trails = 5, .max_points = 4}};
    sb::Ribbon ribbon{{.max_points = 5}};
    sb::Transform world;
    sb::StateId swing;
    sb::StateAssets assets{figure().clips, arms};

    explicit Scene(std::uint32_t seed) : random(seed) {}

    void visit_state(sb::Archive& archive) {
        archive(random, skeleton, machine, smoother, feet, palette, effect, sparks, trails, ribbon, world, swing);
    }

    // A frame ends with the machine's update, so that a state is saved with a transition half done.
    void step() {
        const float dt = random.uniform(0.004f, 0.05f);
        skeleton.advance(dt);
        world = world * skeleton.root_motion();
        skeleton.sample();
        smoother.apply(skeleton.pose(), dt);
        feet.apply(skeleton.pose(), world, dt, [](const glm::vec3& at) {
            return sb::SurfaceHit{{at.x, 0.1f * at.z, at.z}, {0, 0.995f, -0.0995f}};
        });
        skeleton.update_matrices();
        palette.update(dt, 0.1f, [&](sb::PoseRequest, std::span<glm::mat4> out) {
            std::copy_n(skeleton.model_matrices().begin(), 2, out.begin());
        });
        sparks.init_functor().get<sb::FromSkin>().follow(skeleton, world, dt);
        std::get<0>(sparks.update_functor().get<2>().shapes).follow(skeleton, world);
        sparks.update(dt);
        effect.move_to(world);
        effect.update(dt);
        trails.update(effect, dt);
        if (skeleton.find(swing) != nullptr)
            ribbon.update(world.translation, glm::vec3{skeleton.model_matrix(9)[3]}, dt);
        else ribbon.update(dt);
        take_input();
        machine.update(skeleton);
    }

    // A hash of all that a game would show or hear.
    [[nodiscard]] std::uint64_t outputs() const {
        sb::detail::ContentHash hash;
        const auto add = [&](const auto& vector) { hash.add_floats({vector.x, vector.y, vector.z}); };
        glm::mat4 mixed[2];
        palette.write(mixed);
        add(mixed[1][3]);
        for (const glm::mat4& matrix : skeleton.model_matrices()) add(matrix * glm::vec4{1});
        for (const sb::FiredEvent& event : skeleton.events())
            hash.add_text(event.name).add_index(event.joint).add_floats({event.weight});
        for (const sb::Particle& p : effect) add(p.position + p.rotation);
        for (const sb::ParticleEvent& event : effect.events()) add(event.position);
        for (const Spark<float>& p : sparks) add(p.position + static_cast<float>(p.owner));
        sb::ColorVertex vertices[200];
        for (std::size_t i = trails.write({.position = {0, 0, 9}}, vertices); i-- > 0;) add(vertices[i].position);
        for (std::size_t i = ribbon.write(vertices); i-- > 0;) add(vertices[i].position);
        add(world.translation + skeleton.root_motion().translation);
        return hash.add_text(machine.state()).value();
    }

private:
    void take_input() {
        sb::EffectDesc desc = effect.configuration();
        switch (random.bits() % 48) {
        case 0: return machine.trigger("hit");
        case 1: return smoother.start(random.uniform(0, 0.4f));
        case 2:
            swing = skeleton.play(
                figure().clips[4],
                {.loop = false, .fade_in = 0.1f, .fade_out = 0.2f, .layer = 1, .mask = arms, .model_space = true});
            return;
        case 3:
            return void(skeleton.crossfade(figure().clips[3], 0.1f, {.speed = -4, .loop = false, .fade_out = 0.1f}));
        case 4: return effect.shift_origin({0, 0.1f, 0});
        case 5:
            desc.shape.kind = desc.shape.kind == sb::ShapeKind::box ? sb::ShapeKind::sphere : sb::ShapeKind::box;
            desc.shape.sphere.radius *= 1.1f;
            desc.system.rate = random.uniform(0, 60);
            return effect.configure(desc);
        case 6: trails.desc().lifetime = ribbon.desc().lifetime = random.uniform(0.1f, 0.5f); return;
        case 7:
        case 8:
        case 9: return machine.set("speed", random.uniform(0, 3));
        default: return;
        }
    }
};

template <class... Things> std::vector<std::uint8_t> saved(const Things&... things) {
    std::vector<std::uint8_t> bytes(sb::state_size(things...));
    bytes.resize(*sb::save_state(bytes, things...));
    return bytes;
}

// Gives changed bytes a right size and checksum again, as a hostile sender would.
inline void reseal_state(std::vector<std::uint8_t>& state) {
    const std::uint32_t words[] = {
        static_cast<std::uint32_t>(state.size()),
        static_cast<std::uint32_t>(sb::detail::ContentHash{}.add(std::span{state}.subspan(12)).value())};
    std::memcpy(&state[4], words, sizeof words);
}
inline void reseal_file(std::vector<std::uint8_t>& file) {
    const std::uint64_t words[] = {file.size(), sb::detail::ContentHash{}.add(std::span{file}.subspan(32)).value()};
    std::memcpy(&file[16], words, sizeof words);
}

} // namespace stored
