#include "window.hpp"

#include "file_commands.hpp"
#include "panels.hpp"
#include "starters.hpp"
#include "support/ui.hpp"
#include "widgets.hpp"

namespace editor {
namespace {

constexpr float seconds_between_looks_at_files = 0.25f;

struct Layout {
    Area layers;
    Area inspector;
    Area timeline;
    Area viewport;

    explicit Layout(const Point& window) {
        const float left = std::min(250.0f, std::floor(window.x * 0.2f));
        const float right = std::min(440.0f, std::floor(window.x * 0.45f));
        const float height = std::max(window.y - row_height, 8.0f);
        const float bottom = std::min(150.0f, std::floor(height * 0.25f));
        const float middle = std::max(window.x - left - right, 1.0f);
        layers = {{0, row_height}, {left, height}};
        inspector = {{left + middle, row_height}, {right, height}};
        viewport = {{left, row_height}, {middle, height - bottom}};
        timeline = {viewport.at(0, 1), {middle, bottom}};
    }
};

class Editor {
public:
    Editor(const example::AppOptions& options, Document document)
        : app_(options, "editor", {1400, 840}, 0), workspace_{std::move(document)} {
        app_.context().keep_open();
        apply_theme();
        begin_editing(workspace_);
    }

    void run() {
        while (!workspace_.quitting && app_.next_frame()) {
            take_requests();
            workspace_.preview.advance(app_.dt());
            if (!app_.drawing()) continue;
            draw_picture();
            ui_.run(app_, [&] { show_windows(); });
            ui_.draw(app_);
            const Document& document = workspace_.document;
            const std::string title = document.name() + (document.unsaved() ? "*" : "") + " - sparkbone editor";
            if (std::exchange(title_, title) != title) app_.context().set_title(title);
        }
    }

private:
    [[nodiscard]] bool in_dialog() const { return !std::holds_alternative<std::monostate>(workspace_.dialog); }

    /// Those that come from outside the window.
    void take_requests() {
        if (in_dialog()) return;
        if (app_.input().wants_to_close) quit(workspace_);
        for (const std::string& file : app_.input().dropped) {
            stop_typing();
            drop_file(workspace_, file);
        }
        until_next_look_ -= app_.dt();
        if (until_next_look_ > 0) return;
        until_next_look_ = seconds_between_looks_at_files;
        watch_file(workspace_);
        workspace_.textures.refresh(workspace_.document, workspace_.preview.scene);
    }

    void show_dialog() {
        std::function<void()> chosen;
        auto* question = std::get_if<Question>(&workspace_.dialog);
        auto* browser = std::get_if<FileBrowser>(&workspace_.dialog);
        if ((question != nullptr && !show_question(*question, chosen)) ||
            (browser != nullptr && !browser->show(chosen)))
            workspace_.dialog = std::monostate{};
        if (chosen) chosen();
    }

    void show_windows() {
        if (workspace_.quitting) return;
        Document& document = workspace_.document;
        const Layout layout{ImGui::GetIO().DisplaySize};
        show_menus(workspace_);
        show_layer_list(workspace_, layout.layers);
        show_inspector(workspace_, layout.inspector);
        show_timeline(workspace_, layout.timeline);
        show_viewport(workspace_, layout.viewport, draw_milliseconds_);
        show_dialog();

        // One drag, or all the typing in one box, is one step.
        const ImGuiID held = held_item();
        if (std::exchange(held_, held) != held || held == 0) document.finish_step();
        if (!document.take_change()) return;
        workspace_.preview.change(document.effect);
        workspace_.textures.refresh(document, workspace_.preview.scene);
    }

    void draw_picture() {
        const float scale = app_.input().pixels_per_point;
        const Area area = Layout{glm::vec2{app_.size()} / scale}.viewport;
        const float aspect = area.size.x / area.size.y;
        Preview& preview = workspace_.preview;
        app_.clear(glm::vec3{0});
        const auto before = std::chrono::steady_clock::now();
        const glm::ivec4 pixels{area.corner.x * scale, static_cast<float>(app_.size().y) - area.end().y * scale,
                                area.size * scale};
        if (std::exchange(workspace_.wants_framing, false))
            workspace_.orbit = example::EffectScene::orbit_for(preview.measure(), aspect);
        preview.scene.draw(preview.world(), workspace_.orbit.camera(aspect), pixels);
        const double spent =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - before).count();
        draw_milliseconds_ += (spent - draw_milliseconds_) * 0.1;
    }

    example::App app_;
    example::Ui ui_{fonts, font_size};
    Workspace workspace_;
    std::string title_;
    ImGuiID held_ = 0;
    float until_next_look_ = 0;
    double draw_milliseconds_ = 0;
};

} // namespace

sb::Result<void> run(const example::AppOptions& options, const std::optional<std::string>& file) {
    sb::Result<Document> document = file ? Document::open(*file) : Document{starter_effect()};
    if (!document) return document.error();
    Editor{options, std::move(*document)}.run();
    return {};
}

} // namespace editor
