// The playground's hills, dummy and camera, which its program and the web page share.
#pragma once

#include "hero.hpp"
#include "support/effect_painter.hpp"
#include "support/figure.hpp"
#include "support/model_view.hpp"

namespace example {

inline constexpr float edge = 30;

inline float hills(glm::vec2 at) {
    return 0.55f * std::sin(at.x * 0.42f) * std::cos(at.y * 0.35f) + 0.1f * std::sin(at.x * 0.9f + at.y * 1.1f + 1) +
           0.025f * std::sin(at.x * 2.9f) * std::sin(at.y * 2.6f);
}

inline sb::SurfaceHit ground_at(const glm::vec3& point) {
    const auto height = [&](float x, float z) { return hills({point.x + x, point.z + z}); };
    return {
        {point.x, height(0, 0), point.z},
        glm::normalize(glm::vec3{height(-0.05f, 0) - height(0.05f, 0), 0.1f, height(0, -0.05f) - height(0, 0.05f)})};
}

inline glm::vec3 flat(const glm::vec3& vector) { return {vector.x, 0, vector.z}; }

/// The training dummy, which slides and rocks when it is struck.
struct Dummy {
    glm::vec3 place{2.5f, 0, 0.6f};
    glm::vec3 slide{0};
    glm::vec3 lean{0};
    glm::vec3 rocking{0};

    void update(const Hero& hero, float dt) {
        const glm::vec3 gap = flat(place - hero.world.translation);
        const glm::vec3 away = sb::normalize_or(gap, {1, 0, 0});
        slide += away * hero.blow;
        rocking += away * (hero.blow > 0 ? 4.0f : 0.0f);
        const glm::vec3 step = slide * (1 - std::exp(-8 * dt));
        slide -= step;
        place += step + away * std::max(0.6f - glm::length(gap), 0.0f);
        place = ground_at(place * std::min(1.0f, edge / 3 / glm::length(flat(place)))).point;
        const float short_dt = std::min(dt, 0.05f);
        rocking -= (120.0f * lean + 6.0f * rocking) * short_dt;
        lean += rocking * short_dt;
    }

    [[nodiscard]] glm::mat4 matrix() const {
        return sb::Transform{place, glm::quat{glm::vec3{lean.z, 0, -lean.x}}}.matrix();
    }
    void visit_state(sb::Archive& archive) { archive(place, slide, lean, rocking); }
};

/// Shows every move in a loop of 25 seconds: it runs off, jumps, stops, turns, comes back, fights, strafes and dances.
inline Controls autopilot(float time, const glm::vec3& to_dummy) {
    const float t = std::fmod(time, 25.0f);
    const auto during = [&](float from, float to) { return t >= from && t < to; };
    const glm::vec3 toward = sb::normalize_or(to_dummy, {0, 0, 1});
    const glm::vec3 left = glm::cross({0, 1, 0}, toward);
    const glm::vec3 strafes[] = {left, -left, -toward, 2.0f * left, -2.0f * left, -2.0f * toward};
    Controls controls{.aim = during(13.6f, 21.4f),
                      .attack = during(10, 11.2f),
                      .jump = during(2.3f, 2.4f),
                      .hurt = during(12.7f, 12.72f),
                      .dance = during(21.8f, 24.6f)};
    if (during(1, 4.2f)) controls.move = -2.0f * toward;
    if (during(5.2f, 10) && glm::length(to_dummy) > 2.3f)
        controls.move = toward * (glm::length(to_dummy) > 4.2f ? 2.0f : 1.0f);
    if (during(14, 21.1f)) controls.move = strafes[static_cast<std::size_t>((t - 14) / 1.2f)];
    return controls;
}

inline Controls from_keys(const Input& input, const sb::Viewpoint& eye) {
    const glm::vec3 ahead = glm::cross({0, 1, 0}, eye.right);
    const glm::vec3 direction =
        sb::normalize_or(ahead * input.axis('S', 'W') + eye.right * input.axis('A', 'D'), glm::vec3{0});
    return {.move = direction * (input.holds('+') ? 2.0f : 1.0f),
            .aim = input.holds('K'),
            .attack = input.hit('J'),
            .jump = input.hit(' '),
            .hurt = input.hit('H'),
            .dance = input.holds('F')};
}

/// It needs a current OpenGL context, and the model must outlive it.
class Playground {
public:
    Playground(const sb::Model& model, const sb::Graph& graph)
        : hero{model, graph}, view_{model},
          armed_(std::any_of(model.meshes.begin(), model.meshes.end(),
                             [](const sb::Mesh& mesh) { return mesh.name.find("Sword") != std::string::npos; })) {
        hero.world.translation = {0, 0, 1};
        stage_.shadow_radius = 4;
        stage_.ambient = {0.52f, 0.54f, 0.62f};
        stage_.sky = {0.3f, 0.38f, 0.52f};
        stage_.ground_tint = {0.5f, 0.48f, 0.4f};
        stage_.fog_distance = 22;
    }

    /// Calls `use` with all that a saved game holds.
    template <std::copy_constructible Use> auto with_state(Use use) {
        return use(hero, dummy_, firefly_, orbit_.target, orbit_.offset, last_key_, time_);
    }

    void update(const Input& input, float dt) {
        time_ += dt;
        const auto t = static_cast<float>(time_);
        if (!input.held.empty() || !input.pressed.empty()) last_key_ = t;
        const glm::vec3 position = hero.world.translation;
        Controls controls = t - last_key_ < 5 ? from_keys(input, sb::Viewpoint::from_view(orbit_.camera(1).view))
                                              : autopilot(t, flat(dummy_.place - position));
        if (glm::length(position) > edge && glm::dot(controls.move, position) > 0) controls.move = {0, 0, 0};
        controls.target = dummy_.place + dummy_.slide;
        controls.gaze =
            dummy_.place + glm::vec3{0.5f * std::sin(2 * t), 1.7f + 1.1f * std::sin(1.3f * t), 0.5f * std::cos(2 * t)};
        hero.update(controls, dt, ground_at);
        dummy_.update(hero, dt);
        firefly_.move_to({controls.gaze});
        firefly_.update(dt);

        // The camera leans toward a dummy that is near, and while nobody plays it watches the two from the side.
        const glm::vec3 gap = flat(dummy_.place - hero.world.translation);
        const glm::vec3 toward = sb::normalize_or(gap, {1, 0, 0});
        stage_.focus = hero.world.translation + glm::vec3{0, 1.05f - 0.5f * hero.height, 0} +
                       gap * (0.35f * (1 - glm::smoothstep(2.0f, 5.0f, glm::length(gap))));
        orbit_.target = glm::mix(orbit_.target, stage_.focus, 1 - std::exp(-8 * dt));
        if (t - last_key_ >= 5 && !input.button)
            orbit_.offset = glm::mix(orbit_.offset, 1.2f * toward + glm::vec3{-4.2f * toward.z, 0.9f, 4.2f * toward.x},
                                     1 - std::exp(-1.5f * dt));
        orbit_.steer(input, dt);
    }

    void draw(const App& app) {
        const sb::gl::Camera camera = orbit_.camera(app.aspect());
        const sb::MeshInstance held[] = {sb::MeshInstance::from(hero.grip.matrix(hero.body.skeleton(), hero.world))};
        const sb::MeshInstance standing[] = {sb::MeshInstance::from(dummy_.matrix())};
        view_.clear();
        view_.add(hero.body.skeleton(), hero.world);
        stage_.draw(app, camera, [&](const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& from) {
            view_.draw(renderer, from);
            renderer.draw(straw_man_, standing, from);
            if (!armed_ && hero.body.state("body") != "dance") renderer.draw(sword_, held, from);
        });
        painter_.begin(app, camera);
        painter_.sprites(hero.dust, {Picture::puff, 0, 0.08f});
        painter_.sprites(hero.sparks, {});
        painter_.sprites(hero.glitter, {.facing = sb::Facing::velocity, .stretch = 0.04f}, {});
        painter_.sprites(firefly_, {});
        painter_.ribbon(hero.trail);
    }

    Hero hero;

private:
    Dummy dummy_;
    sb::Effect firefly_{{.system = {.capacity = 60, .life_span = 0.4f, .size = 0.13f, .space = sb::Space::local},
                         .start = {.speed = 0.15f},
                         .size = {{{0, 1}, {1, 0}}},
                         .color = {{{0, {0.5f, 1, 0.2f, 0.25f}}}}}};
    Orbit orbit_{{0, 1, 1}, {1.2f, 0.9f, 4.2f}};
    float last_key_ = -100;
    double time_ = 0;
    ModelView view_;
    bool armed_;
    EffectPainter painter_;
    Stage stage_{make_ground(2 * edge + 40, 36, 320, hills), {{{30, 85, 95}, {0.7f, 0.6f, 0.42f}}}, 1024};
    sb::gl::MeshBuffers sword_{make_hero_sword()};
    sb::gl::MeshBuffers straw_man_{make_dummy()};
};

} // namespace example
