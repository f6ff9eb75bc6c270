#include "icons.hpp"
#include "numbers.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace editor {
namespace {

void transport(Preview& preview) {
    if (icon_button(Icon::restart, "Back to the start (Home)")) preview.seek(0);
    ImGui::SameLine();
    if (icon_button(preview.playing ? Icon::pause : Icon::play, "Play or pause (Space)")) preview.toggle_play();
    ImGui::SameLine();
    if (icon_button(Icon::endless, "Loop", preview.looping ? colors::accent : colors::faint))
        preview.looping = !preview.looping;
    ImGui::SameLine();
    ImGui::Dummy({70, row_height});
    draw_text(Area::of_last_item(), formatted("%.2f s", preview.time()), colors::text, 1);

    const auto number = [](const char* label, float& value, float low, float high) {
        ImGui::SameLine(0, 24);
        ImGui::TextDisabled("%s", label);
        ImGui::SameLine(0, 8);
        ImGui::PushID(label);
        const bool changed = number_boxes({.low = low, .high = high}, {&value, 1}, 56);
        ImGui::PopID();
        return changed;
    };
    number("speed", preview.speed, 0.01f, 8);
    if (float length = preview.length(); number("length", length, 0.1f, 600)) preview.chosen_length = length;
    if (!preview.chosen_length) return;
    ImGui::SameLine();
    if (icon_button(Icon::remove, "Fit the length to the effect", colors::faint)) preview.chosen_length.reset();
}

void draw_ruler(const Area& track, float length) {
    float spacing = 0.01f;
    for (int i = 0; spacing / length * track.size.x < 56; ++i) spacing *= i % 3 == 1 ? 2.5f : 2;
    for (int i = 0; (static_cast<float>(i) + 0.3f) * spacing < length; ++i) {
        const float time = static_cast<float>(i) * spacing;
        const Point top = track.at(time / length, 0);
        ImGui::GetWindowDrawList()->AddLine(top, track.at(time / length, 1), colors::grid);
        draw_text({top + glm::vec2{5, 0}, {50, 18}}, formatted("%g", time), colors::faint);
    }
}

/// A bar for each layer: solid while it gives births, and faint while its last particles live.
void draw_lanes(const Workspace& workspace, const Area& lanes) {
    const Preview& preview = workspace.preview;
    const float pitch = std::min(lanes.size.y / static_cast<float>(preview.spans().size()), 16.0f);
    for (std::size_t i = 0; i < preview.spans().size(); ++i) {
        const LayerSpan& span = preview.spans()[i];
        if (span.last_death <= 0 || span.first_birth > preview.length()) continue;
        const float top = lanes.corner.y + pitch * static_cast<float>(i);
        const auto x = [&](float time) { return lanes.at(std::min(time / preview.length(), 1.0f), 0).x; };
        const auto bar = [&](float until, float alpha) {
            const float left = x(span.first_birth);
            ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {std::max(x(until), left + 4), top + pitch * 0.75f},
                                                      layer_color(i, alpha), 2);
        };
        const bool selected = workspace.document.layer == i;
        bar(span.last_death, selected ? 0.4f : 0.16f);
        bar(span.last_birth, selected ? 1 : 0.4f);
    }
}

} // namespace

void show_timeline(Workspace& workspace, const Area& area) {
    Preview& preview = workspace.preview;
    begin_panel("timeline", area, ImGuiWindowFlags_NoScrollbar);
    transport(preview);
    ImGui::InvisibleButton("track", Point{glm::max(Point{ImGui::GetContentRegionAvail()}, 1.0f)});
    const Area whole = Area::of_last_item();
    const Area track = whole.inset(8, 0);
    if (ImGui::IsItemActive()) {
        preview.playing = false;
        preview.seek(track.share(ImGui::GetMousePos()).x * preview.length());
    }
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(whole.corner, whole.end(), colors::well, 3);
    draw_ruler(track, preview.length());
    draw_lanes(workspace, {track.corner + glm::vec2{0, row_height}, track.size - glm::vec2{0, row_height + gap}});
    const float now = std::min(preview.time() / preview.length(), 1.0f);
    const Point head = track.at(now, 0);
    draw.AddLine(head, track.at(now, 1), colors::text, 1.5f);
    draw.AddTriangleFilled({head.x - 5.5f, head.y}, {head.x + 6.5f, head.y}, {head.x + 0.5f, head.y + 8}, colors::text);
    ImGui::End();
}

} // namespace editor
