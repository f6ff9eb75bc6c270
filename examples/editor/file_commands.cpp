#include "file_commands.hpp"

#include "starters.hpp"
#include "texture_paths.hpp"
#include "widgets.hpp"

namespace editor {
namespace {

void print(const std::string& line) {
    std::printf("%s\n", line.c_str());
    std::fflush(stdout);
}

void report(Workspace& workspace, const std::string& status) {
    workspace.failure.clear();
    print(workspace.status = status);
}

void fail(Workspace& workspace, const std::string& message) { print(workspace.failure = message); }

void ask(Workspace& workspace, Question question) {
    print(question.text);
    workspace.dialog = std::move(question);
}

void after_saving_or_discarding(Workspace& workspace, const std::function<void()>& then) {
    workspace.document.finish_step();
    if (!workspace.document.unsaved()) return then();
    ask(workspace, {"Save the changes to " + workspace.document.name() + "?",
                    {{"Save", [&workspace, then] { save(workspace, then); }}, {"Discard", then}}});
}

void switch_to(Workspace& workspace, Document document) {
    workspace.document = std::move(document);
    begin_editing(workspace);
}

void load(Workspace& workspace, const std::filesystem::path& file) {
    sb::Result<Document> document = Document::open(file);
    if (document) switch_to(workspace, std::move(*document));
    else fail(workspace, "Not opened: " + document.error().message);
}

void save_to(Workspace& workspace, const std::filesystem::path& file, const std::function<void()>& then) {
    const auto write = [&workspace, file, then] {
        const sb::Result<void> saved = workspace.document.save_as(file);
        if (!saved) return fail(workspace, "Not saved: " + saved.error().message);
        report(workspace, "Saved " + workspace.document.name());
        if (then) then();
    };
    if (!workspace.document.would_overwrite(file)) return write();
    const char* why = file == workspace.document.file() ? " was changed by another program." : " already exists.";
    ask(workspace, {file.filename().string() + why + " Replace it?", {{"Replace", write}}});
}

bool can_save(Workspace& workspace) {
    const std::string& fault = workspace.document.fault();
    if (!fault.empty()) fail(workspace, "Not saved: " + fault);
    return fault.empty();
}

void use_png(Workspace& workspace, const std::filesystem::path& file) {
    Document& document = workspace.document;
    if (!document.layer) return fail(workspace, "Select a layer for the texture first.");
    if (!is_png(file.string())) return fail(workspace, file.string() + ": a texture's name must end in .png");
    const std::string name = texture_path(file, document.folder());
    const sb::Result<void> loaded = workspace.preview.scene.load_texture(name, file.string());
    if (!loaded) return fail(workspace, loaded.error().message);
    sb::fx::Material& material = document.effect.layers[*document.layer].material;
    // The grid of a built-in flipbook says nothing about this picture.
    if (!is_png(material.texture)) material.columns = material.rows = 1;
    material.texture = name;
    document.touch();
    report(workspace, "The texture is " + name);
}

} // namespace

void begin_editing(Workspace& workspace) {
    const Document& document = workspace.document;
    workspace.preview.start(document.effect);
    workspace.textures.refresh(document, workspace.preview.scene);
    workspace.wants_framing = true;
    report(workspace, document.file().empty() ? "A new effect" : "Opened " + document.name());
}

void new_effect(Workspace& workspace) {
    after_saving_or_discarding(workspace, [&workspace] { switch_to(workspace, Document{starter_effect()}); });
}

void open_effect(Workspace& workspace, const std::filesystem::path& file) {
    after_saving_or_discarding(workspace, [&workspace, file] {
        if (!file.empty()) return load(workspace, file);
        workspace.dialog = FileBrowser{{.title = "Open an effect",
                                        .verb = "Open",
                                        .ending = ".json",
                                        .folder = workspace.document.folder(),
                                        .act = std::bind_front(load, std::ref(workspace))}};
    });
}

void save(Workspace& workspace, const std::function<void()>& then) {
    if (workspace.document.file().empty()) save_as(workspace, then);
    else if (can_save(workspace)) save_to(workspace, workspace.document.file(), then);
}

void save_as(Workspace& workspace, const std::function<void()>& then) {
    if (!can_save(workspace)) return;
    const auto act = [&workspace, then](std::filesystem::path file) {
        if (!has_ending(file.string(), ".json"))
            file += has_ending(file.string(), ".effect") ? ".json" : ".effect.json";
        save_to(workspace, file, then);
    };
    workspace.dialog = FileBrowser{{.title = "Save the effect as",
                                    .verb = "Save",
                                    .ending = ".json",
                                    .must_exist = false,
                                    .folder = workspace.document.folder(),
                                    .name = workspace.document.name(),
                                    .act = act}};
}

void quit(Workspace& workspace) {
    after_saving_or_discarding(workspace, [&workspace] { workspace.quitting = true; });
}

void watch_file(Workspace& workspace) {
    Document& document = workspace.document;
    if (!document.look_at_disk() || document.disk() == Document::Disk::same) return;
    if (document.disk() == Document::Disk::unreadable) print("Not reloaded: " + document.disk_error());
    else if (document.edited()) print("Not reloaded: " + document.name() + " has edits here too");
    else reload(workspace);
}

void reload(Workspace& workspace) {
    stop_typing();
    workspace.document.reload();
    report(workspace, "Reloaded " + workspace.document.name());
}

void choose_png(Workspace& workspace) {
    workspace.dialog = FileBrowser{{.title = "Choose a texture",
                                    .verb = "Use",
                                    .ending = ".png",
                                    .folder = workspace.document.folder(),
                                    .act = std::bind_front(use_png, std::ref(workspace))}};
}

void drop_file(Workspace& workspace, const std::filesystem::path& file) {
    if (is_png(file.string())) use_png(workspace, file);
    else open_effect(workspace, file);
}

} // namespace editor
