// Shows any model file: its clips, meshes, skeleton and springs. Drop another file on the window to open it.
#include "support/flags.hpp"
#include "support/load.hpp"
#include "support/model_view.hpp"
#include "support/stage.hpp"
#include "support/ui.hpp"

#include <sparkbone/animation.hpp>
#include <sparkbone/animation/springs.hpp>

namespace {

constexpr float panel_width = 280;

/// One open file. It cannot move, because the view refers to the model.
struct Document {
    std::string path;
    sb::Model model;
    sb::Skeleton<sb::Spherical> skeleton;
    example::ModelView view{model};
    sb::Springs springs = example::or_quit(sb::Springs::create(model.rig, model.springs));
    sb::StateId playing{};
    sb::Transform framing{};
    sb::Transform world{};
    bool show_skeleton = model.meshes.empty();
    bool paused = false;
    bool swing = true;
    bool shake = !model.springs.chains.empty() && model.clips.empty(); // Or nothing would stir the springs.
    float shaken = 0;

    Document(std::string file, sb::Model loaded)
        : path(std::move(file)), model(example::y_up(std::move(loaded))), skeleton(model.rig) {
        play(model.clips.empty() ? nullptr : model.clips.data());
    }

    /// Also scales and places the model so that all of the clip is in view, whatever its units.
    void play(const sb::Clip* clip) {
        skeleton.stop_all();
        if (clip != nullptr) playing = skeleton.play(*clip);
        const sb::Aabb box = example::measure(model, clip);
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

void playback_controls(Document& document) {
    if (sb::ClipState* state = document.skeleton.find(document.playing)) {
        float time = state->time();
        if (ImGui::SliderFloat("time", &time, 0, state->duration() * 0.9999f, "%.3f s")) {
            state->set_time(time);
            document.paused = true;
        }
        ImGui::SliderFloat("speed", &state->speed, -2, 2);
        ImGui::Checkbox("paused (space)", &document.paused);
    }
    if (!document.model.springs.chains.empty()) {
        ImGui::Checkbox("springs", &document.swing);
        ImGui::Checkbox("shake the model", &document.shake);
    }
    bool dual = document.view.method == sb::SkinMethod::dual_quaternion;
    ImGui::Checkbox("skeleton", &document.show_skeleton);
    ImGui::Checkbox("dual quaternions", &dual);
    document.view.method = dual ? sb::SkinMethod::dual_quaternion : sb::SkinMethod::linear;
}

void panel(Document& document) {
    const sb::Model& model = document.model;
    ImGui::TextWrapped("%s", document.path.substr(document.path.find_last_of("/\\") + 1).c_str());
    ImGui::Text("%zu joints, %zu meshes, %zu clips", model.rig.size(), model.meshes.size(), model.clips.size());
    playback_controls(document);
    if (!model.meshes.empty() && ImGui::CollapsingHeader("meshes", ImGuiTreeNodeFlags_DefaultOpen)) {
        for (std::size_t i = 0; i < model.meshes.size(); ++i) {
            bool shown = !document.view.hidden[i];
            if (example::Ui::checkbox(i, model.meshes[i].name, shown)) document.view.hidden[i] = !shown;
        }
    }
    if (ImGui::CollapsingHeader("clips", ImGuiTreeNodeFlags_DefaultOpen)) {
        const sb::ClipState* state = document.skeleton.find(document.playing);
        const sb::Clip current = state != nullptr ? state->clip() : sb::Clip{};
        if (ImGui::Selectable("rest pose", state == nullptr)) document.play(nullptr);
        for (std::size_t i = 0; i < model.clips.size(); ++i)
            if (example::Ui::selectable(i, std::to_string(i) + " " + model.clips[i].name(), model.clips[i] == current))
                document.play(&model.clips[i]);
    }
    if (!model.warnings.empty() && ImGui::CollapsingHeader("warnings", ImGuiTreeNodeFlags_DefaultOpen))
        for (const std::string& warning : model.warnings) ImGui::TextWrapped("%s", warning.c_str());
}

/// Each bone is a triangle that faces the viewer and narrows toward the child.
std::vector<sb::ColorVertex> bone_triangles(const Document& document, const sb::Viewpoint& eye) {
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

} // namespace

int main(int argc, char** argv) {
    std::optional<std::string> file;
    std::optional<std::string> clip_name;
    std::optional<std::string> scene;
    bool show_skeleton = false;
    bool stiff = false;
    example::AppOptions options;
    example::Flags flags{"viewer", "Shows a model file: its clips, its meshes and its skeleton."};
    flags.text("FILE", "", file, "The model to open; or drop one on the window");
    flags.text("--clip", "NAME_OR_INDEX", clip_name, "The clip to play; the first by default");
    flags.text("--scene", "NAME_OR_INDEX", scene, "One scene of a glTF file; all by default");
    flags.toggle("--skeleton", show_skeleton, "Draw the bones over the meshes");
    flags.toggle("--no-springs", stiff, "Keep the hair and cloth of a VRM file stiff");
    flags.app(options);
    flags.parse(argc, argv);

    std::optional<sb::Model> first;
    if (file && !file->empty()) first = example::or_quit(example::load_model(*file, true, scene.value_or("")));

    example::App app{options, "viewer", {1100, 720}};
    example::Ui ui;
    const auto triangles = example::or_quit(sb::gl::TriangleRenderer::create());
    example::Stage stage{example::make_ground(60, 60), {{{10, 30, 25}, {0.6f, 0.57f, 0.5f}}}, 1024};
    stage.shadow_radius = 2.2f;
    stage.sky = {0.16f, 0.18f, 0.22f};
    stage.ground_tint = glm::vec3{0.22f};
    stage.fog_distance = 12;
    example::Orbit orbit{{0, 0, 0}, {1.5f, 0.7f, 2.2f}};

    std::unique_ptr<Document> document =
        std::make_unique<Document>(file.value_or("Drop a model file here."), first.value_or(sb::Model{}));
    document->show_skeleton |= show_skeleton;
    document->swing = !stiff;
    if (clip_name) {
        const sb::Clip clip = example::or_quit(document->model.find_clip(*clip_name));
        document->play(&clip);
    }
    std::string failure;

    while (app.next_frame()) {
        for (const std::string& path : app.input().dropped) {
            sb::Result<sb::Model> model = example::load_model(path);
            failure = model.error().message;
            if (model) document = std::make_unique<Document>(path, std::move(*model));
        }
        example::Ui::begin(app, panel_width);
        if (!failure.empty()) ImGui::TextWrapped("%s", failure.c_str());
        panel(*document);
        if (app.input().hit(' ')) document->paused = !document->paused;
        document->update(document->paused ? 0 : app.dt());
        orbit.target.y = document->middle;
        orbit.steer(app.input(), app.dt());

        if (app.drawing()) {
            sb::gl::Camera camera = orbit.camera(app.aspect());
            camera.projection = glm::translate(glm::mat4{1}, {panel_width / static_cast<float>(app.size().x), 0, 0}) *
                                camera.projection;
            document->view.clear();
            document->view.add(document->skeleton, document->world);
            stage.draw(app, camera,
                       [&](const auto& renderer, const auto& from) { document->view.draw(renderer, from); });
            glDisable(GL_DEPTH_TEST);
            if (document->show_skeleton)
                triangles.draw(bone_triangles(*document, sb::Viewpoint::from_view(camera.view)), camera);
        }
        ui.end(app);
    }
}
