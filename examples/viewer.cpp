// Shows any model file: its clips, meshes, skeleton and springs. Drop another file on the window to open it.
#include "viewer.hpp"
#include "support/flags.hpp"
#include "support/ui.hpp"

namespace {

constexpr float panel_width = 280;

using example::Document;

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
    example::Showroom room;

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
        room.update(*document, app.input(), app.dt());
        if (app.drawing()) room.draw(*document, app, panel_width / static_cast<float>(app.size().x));
        ui.end(app);
    }
}
