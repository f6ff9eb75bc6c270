#pragma once

#include "ui.hpp"

#include <sparkbone/graph/playback.hpp>

namespace example {

/// Lists what a graph is playing, with a bar for each weight. Call it within `Ui::run`.
inline void show_graph(const sb::GraphPlayback& playback) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    float top = 8;
    playback.for_each_active([&](const sb::ActiveNode& node) {
        const float share = node.weight * node.layer_weight;
        if (share < 0.005f) return;
        std::string name{node.state.empty() ? node.name : node.state};
        if (!node.clip.empty() && node.clip != name) name.append(name.empty() ? "" : ": ").append(node.clip);
        char numbers[48];
        if (node.duration > 0)
            std::snprintf(numbers, sizeof numbers, "%3.0f%% %4.2f/%.2f s", 100.0 * share, double{node.time},
                          double{node.duration});
        else if (node.time > 0)
            std::snprintf(numbers, sizeof numbers, "%3.0f%% %4.1f s", 100.0 * share, double{node.time});
        else std::snprintf(numbers, sizeof numbers, "%3.0f%%", 100.0 * share);
        list.AddRectFilled({8, top}, {356, top + 16}, IM_COL32(0, 0, 0, 130));
        if (node.leaf) list.AddRectFilled({8, top + 1}, {8 + 348 * share, top + 15}, IM_COL32(60, 150, 110, 160));
        list.AddText({12 + 8 * static_cast<float>(node.depth), top + 1}, IM_COL32_WHITE, name.c_str());
        list.AddText({238, top + 1}, IM_COL32_WHITE, numbers);
        top += 16;
    });
}

/// Shows a message along the bottom of the picture, unless it is empty.
inline void show_error(const std::string& message) {
    if (message.empty()) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    list.AddRectFilled({0, size.y - 44}, size, IM_COL32(120, 10, 10, 230));
    list.AddText(nullptr, 0, {8, size.y - 38}, IM_COL32_WHITE, message.c_str(), nullptr, size.x - 16);
}

} // namespace example
