#include "file_commands.hpp"
#include "icons.hpp"
#include "panels.hpp"
#include "texture_paths.hpp"
#include "widgets.hpp"

#include <array>

namespace editor {
namespace {

void steer_camera(example::Orbit& orbit, const Area& area) {
    const ImGuiIO& io = ImGui::GetIO();
    const Point moved = ImGui::IsItemActive() && !ImGui::IsItemActivated() ? io.MouseDelta : ImVec2{};
    const bool turning = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift;
    example::Input input;
    input.mouse_moved = turning ? moved : Point{0, 0};
    input.wheel = ImGui::IsItemHovered() ? io.MouseWheel : 0;
    orbit.steer(input, 0);
    const float distance = glm::length(orbit.offset);
    orbit.offset *= glm::clamp(distance, 0.01f, 1e5f) / distance;
    if (turning) return;
    const sb::gl::Camera camera = orbit.camera(1);
    const float per_point = 2 * distance / (camera.projection[1][1] * area.size.y);
    orbit.target += glm::vec3{-moved.x, moved.y, 0} * glm::mat3{camera.view} * per_point;
}

void stage_controls(Workspace& workspace) {
    Preview& preview = workspace.preview;
    ImGui::PushStyleColor(ImGuiCol_FrameBg, ImGui::GetColorU32(ImGuiCol_PopupBg));
    const auto choose = [&](auto& value, const std::array<const char*, 3>& names) {
        ImGui::PushID(&value);
        ImGui::SetNextItemWidth(124);
        if (choice_box(value, names)) preview.replay();
        ImGui::PopID();
        ImGui::SameLine();
    };
    choose(preview.scene.ground, {"no ground", "flat ground", "hills"});
    choose(preview.motion, {"standing still", "circling", "to and fro"});
    if (ImGui::Button("frame")) workspace.wants_framing = true;
    tooltip("Fits the effect in the view (F). Drag to orbit, right-drag to pan, and scroll to zoom.");
    ImGui::SameLine(0, 10);
    ImGui::Checkbox("shape", &workspace.shows_outline);
    tooltip("Outlines where the selected layer's particles are born.");
    ImGui::PopStyleColor();
}

std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void draw_costs(const Preview& preview, const Area& area, double draw_milliseconds) {
    const sb::EffectWorldStats stats = preview.world().stats();
    const Area strip{area.at(0, 1) - glm::vec2{0, row_height + gap}, {area.size.x, row_height + gap}};
    const Area line = strip.inset(12, 0);
    ImGui::GetWindowDrawList()->AddRectFilled(strip.corner, strip.end(), IM_COL32(10, 11, 14, 170));
    const std::size_t on_gpu = preview.scene.gpu_particles();
    draw_text(line,
              counted(stats.particles + on_gpu, "particle") +
                  (on_gpu > 0 ? " (" + std::to_string(on_gpu) + " on the GPU)" : "") + "     " +
                  counted(preview.scene.draws(), "draw") +
                  formatted("     update %.3f ms", preview.update_milliseconds()) +
                  formatted("     render %.1f ms", draw_milliseconds),
              colors::plain);
    if (stats.dropped > 0) draw_text(line, counted(stats.dropped, "birth") + " found no room", colors::driven, 1);
}

/// A message over the picture. Returns whether its button, if it has one, was pressed.
bool banner(const std::string& text, ImU32 color, const char* button = nullptr) {
    const float width = ImGui::GetContentRegionAvail().x;
    const float button_width = button != nullptr ? ImGui::CalcTextSize(button).x + 24 : 0;
    const float text_width = std::max(width - button_width - 32, 1.0f);
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, text_width).y;
    const Area box{ImGui::GetCursorScreenPos(), {width, height + 20}};
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.corner, box.end(), IM_COL32(38, 42, 51, 240), 4);
    draw.AddRectFilled(box.corner, {box.corner.x + 4, box.end().y}, color);
    draw.AddText(nullptr, 0, Point{box.corner + glm::vec2{14, 10}}, color, text.c_str(), nullptr, text_width);
    ImGui::SetCursorScreenPos({box.end().x - button_width - 6, box.at(0, 0.5f).y - row_height / 2});
    const bool pressed = button != nullptr && ImGui::Button(button, {button_width, 0});
    ImGui::SetCursorScreenPos({box.corner.x, box.end().y + gap});
    return pressed;
}

void show_messages(Workspace& workspace) {
    Document& document = workspace.document;
    if (!document.fault().empty() && banner(document.fault(), colors::error, "Undo")) document.undo();
    if (!workspace.failure.empty() && banner(workspace.failure, colors::error, "Dismiss")) workspace.failure.clear();
    if (document.disk() == Document::Disk::unreadable)
        banner(document.name() + " was not reloaded: " + document.disk_error(), colors::error);
    if (document.disk() == Document::Disk::changed &&
        banner("Another program changed the file. Load it in place of your edits, or save to keep yours.",
               colors::driven, "Load it"))
        reload(workspace);
    for (const std::string& error : workspace.textures.errors()) banner(error, colors::driven);
    if (const std::string& fault = workspace.preview.scene.gpu_fault();
        !fault.empty() && std::ranges::any_of(workspace.preview.effect().layers, &sb::EffectLayer::gpu))
        banner("This runs on the CPU here: " + fault, colors::driven);
    for (const std::string& name : workspace.preview.scene.unknown_names())
        if (!has_ending(name, ".png'"))
            banner("The editor has no " + name + ", so it is drawn in magenta.", colors::driven);
}

} // namespace

void show_viewport(Workspace& workspace, const Area& area, double draw_milliseconds) {
    begin_panel("viewport", area,
                ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushClipRect(area.corner, area.end(), false);
    if (workspace.shows_outline) show_emitter_outline(workspace, area);
    stage_controls(workspace);
    show_messages(workspace);
    draw_costs(workspace.preview, area, draw_milliseconds);
    // It comes last, so it gets only the clicks that nothing above took.
    ImGui::SetCursorScreenPos(area.corner);
    ImGui::InvisibleButton("camera", area.size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    steer_camera(workspace.orbit, area);
    ImGui::PopClipRect();
    ImGui::End();
}

} // namespace editor
