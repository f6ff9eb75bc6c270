// A model on show, which the viewer and the web page share.
#pragma once

#include "support/load.hpp"
#include "support/model_view.hpp"
#include "support/stage.hpp"

#include <sparkbone/animation.hpp>
#include <sparkbone/animation/springs.hpp>

namespace example {

/// One open file. It cannot move, because the view refers to the model.
struct Document {
    std::string path;
    sb::Model model;
    sb::Skeleton<sb::Spherical> skeleton;
    ModelView view{model};
    sb::Springs springs = or_quit(sb::Springs::create(model.rig, model.springs));
    sb::StateId playing{};
    sb::Transform framing{};
    sb::Transform world{};
    bool show_skeleton = model.meshes.empty();
    bool paused = false;
    bool swing = true;
    bool shake = !model.springs.chains.empty() && model.clips.empty(); // Or nothing would stir the springs.
    float shaken = 0;

    Document(std::string file, sb::Model loaded)
        : path(std::move(file)), model(y_up(std::move(loaded))), skeleton(model.rig) {
        play(model.clips.empty() ? nullptr : model.clips.data());
    }

    /// Also scales and places the model so that all of the clip is in view, whatever its units.
    void play(const sb::Clip* clip) {
        skeleton.stop_all();
        if (clip != nullptr) playing = skeleton.play(*clip);
        const sb::Aabb box = measure(model, clip);
        const float scale = glm::length(box.size()) > 0 ? 2 / glm::length(box.size()) : 1.0f;
        framing = {.translation =
                       box.empty() ? glm::vec3{0} : glm::vec3{box.center().x, box.low.y, box.center().z} * -scale,
                   .scale = glm::vec3{scale}};
        middle = box.size().y * scale / 2;
        springs.reset();
    }

    void update(float dt) {
        shaken = shake ? std::fmod(shaken + dt * glm::pi<float>(), glm::two_pi<float>()) : 0;
        const float hop = std::sin(2 * shaken);
        world = sb::Transform{{0.25f * std::sin(shaken), 0.2f * std::abs(hop), 0},
                              glm::angleAxis(0.7f * std::sin(3 * shaken), glm::vec3{0, 1, 0})} *
                framing;
        skeleton.advance(dt);
        skeleton.sample();
        if (swing) springs.apply(skeleton.pose(), world, dt);
        else springs.reset();
        skeleton.update_matrices();
    }

    float middle = 0;
};

/// Each bone is a triangle that faces the viewer and narrows toward the child.
inline std::vector<sb::ColorVertex> bone_triangles(const Document& document, const sb::Viewpoint& eye) {
    std::vector<sb::ColorVertex> vertices;
    const auto place = [&](std::size_t joint) {
        return document.world.point(glm::vec3{document.skeleton.model_matrix(joint)[3]});
    };
    for (std::size_t joint = 0; joint < document.model.rig.size(); ++joint) {
        if (document.model.rig.parent(joint) == sb::no_joint) continue;
        const glm::vec3 from = place(document.model.rig.parent(joint));
        const glm::vec3 to = place(joint);
        const glm::vec3 side = sb::normalize_or(glm::cross(to - from, eye.position - from), eye.right) *
                               glm::clamp(0.08f * glm::distance(from, to), 0.004f, 0.012f);
        vertices.insert(vertices.end(), {{from - side, {0, 0}, {1, 0.55f, 0.1f, 1}},
                                         {from + side, {0, 0}, {1, 0.55f, 0.1f, 1}},
                                         {to, {0, 0}, {1, 1, 0.8f, 1}}});
    }
    return vertices;
}

/// The ground, the light and the camera.
class Showroom {
public:
    Showroom() {
        stage_.shadow_radius = 2.2f;
        stage_.sky = {0.16f, 0.18f, 0.22f};
        stage_.ground_tint = glm::vec3{0.22f};
        stage_.fog_distance = 12;
    }

    void update(Document& document, const Input& input, float dt) {
        document.update(document.paused ? 0 : dt);
        orbit_.target.y = document.middle;
        orbit_.steer(input, dt);
    }

    /// `covered` is the share of the picture's width that a panel takes on the left.
    void draw(Document& document, const App& app, float covered = 0) {
        sb::gl::Camera camera = orbit_.camera(app.aspect());
        camera.projection = glm::translate(glm::mat4{1}, {covered, 0, 0}) * camera.projection;
        document.view.clear();
        document.view.add(document.skeleton, document.world);
        stage_.draw(app, camera, [&](const auto& renderer, const auto& from) { document.view.draw(renderer, from); });
        glDisable(GL_DEPTH_TEST);
        if (document.show_skeleton)
            triangles_.draw(bone_triangles(document, sb::Viewpoint::from_view(camera.view)), camera);
    }

private:
    sb::gl::TriangleRenderer triangles_ = or_quit(sb::gl::TriangleRenderer::create());
    Stage stage_{make_ground(60, 60), {{{10, 30, 25}, {0.6f, 0.57f, 0.5f}}}, 1024};
    Orbit orbit_{{0, 0, 0}, {1.5f, 0.7f, 2.2f}};
};

} // namespace example
