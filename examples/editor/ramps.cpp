#include "ramps.hpp"

#include "color_box.hpp"
#include "icons.hpp"
#include "widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace editor {
namespace {

constexpr float key_reach = 9;

template <class Key>
concept RampKey = std::same_as<Key, sb::CurveKey> || std::same_as<Key, sb::GradientKey>;

float to_hundredths(float value) { return std::round(value * 100) / 100 + 0.0f; }

/// What curves and gradients share: a canvas, a chosen key, and the ways to add, move and remove keys.
template <RampKey Key> class KeyCanvas {
public:
    using Keys = sb::FixedList<Key, 8>;

    Keys keys;
    Area plot;
    std::size_t chosen = 0;
    bool changed = false;

    /// No keys mean the same as two level ones, which are easier to take hold of.
    KeyCanvas(const Keys& stored, float height) : keys(stored.empty() ? Keys{{.at = 0}, {.at = 1}} : stored) {
        ImGui::InvisibleButton("canvas", {std::max(ImGui::GetContentRegionAvail().x, 1.0f), height});
        const Area whole = Area::of_last_item();
        ImGui::GetWindowDrawList()->AddRectFilled(whole.corner, whole.end(), colors::well, 3);
        plot = whole.inset(key_reach, key_reach);
        chosen = std::min(static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(memory_)), keys.size() - 1);
    }

    /// Returns whether the chosen key has just been added or dragged, and so should follow the mouse.
    template <std::invocable<const Key&> Distance> bool handle_mouse(Distance distance_to_mouse) {
        // Of keys in one place, the chosen one wins.
        std::size_t nearest = chosen;
        for (std::size_t i = 0; i < keys.size(); ++i)
            if (distance_to_mouse(keys[i]) < distance_to_mouse(keys[nearest])) nearest = i;
        const bool on_key = distance_to_mouse(keys[nearest]) <= key_reach;
        const float at = to_hundredths(glm::clamp(plot.share(ImGui::GetMousePos()).x, 0.0f, 1.0f));
        const bool full = keys.size() == keys.capacity();
        tooltip(on_key ? "Drag it, or right-click to remove it."
                : full ? "Eight keys are the most."
                       : "Click to add a key.");

        if (on_key && ImGui::IsItemClicked(ImGuiMouseButton_Right)) remove(nearest);
        if (ImGui::IsItemActivated()) {
            if (on_key) chosen = nearest;
            else if (full) stop_typing();
            else add(at);
            return !on_key && !full;
        }
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) return false;
        move_to(at);
        return true;
    }

    /// The row under the canvas. Then it writes any change to `stored`.
    template <std::invocable<float> ValueBox> bool finish(Keys& stored, ValueBox value_box) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("key %zu at", chosen + 1);
        ImGui::SameLine(80);
        ImGui::PushID("at");
        if (float at = keys[chosen].at; number_boxes({.low = 0, .high = 1}, {&at, 1}, 60)) move_to(at);
        ImGui::PopID();
        ImGui::SameLine(0, 12);
        changed |= value_box(ImGui::GetContentRegionAvail().x - row_height - gap);
        ImGui::SameLine();
        if (icon_button(Icon::remove, "Remove this key", colors::faint)) remove(chosen);
        ImGui::GetStateStorage()->SetInt(memory_, static_cast<int>(chosen));
        if (changed) stored = keys;
        return changed;
    }

private:
    void add(float at) {
        const Key key{at, sb::evaluate(keys, at)};
        chosen = keys.size();
        keys.push_back(key);
        move_to(at);
    }

    /// It changes places with the keys that it passes.
    void move_to(float at) {
        keys[chosen].at = at;
        for (; chosen > 0 && keys[chosen - 1].at > at; --chosen) std::swap(keys[chosen - 1], keys[chosen]);
        for (; chosen + 1 < keys.size() && keys[chosen + 1].at < at; ++chosen)
            std::swap(keys[chosen + 1], keys[chosen]);
        changed = true;
    }

    void remove(std::size_t key) {
        if (keys.size() == 1) return;
        std::copy(keys.begin() + key + 1, keys.end(), keys.begin() + key);
        --keys.count;
        chosen = std::min(key, keys.size() - 1);
        changed = true;
    }

    ImGuiID memory_ = ImGui::GetID("chosen key");
};

/// The values at the top and the bottom of a curve's picture. They hold still while a key is dragged.
glm::vec2 curve_scale(const sb::Curve& keys) {
    float& top = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("top"));
    if (!ImGui::IsItemActive()) {
        top = 1;
        for (const sb::CurveKey& key : keys) top = std::max(top, std::ceil(key.value * 2) / 2);
    }
    const float held_top = top; // The next call can move the storage.
    float& bottom = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("bottom"));
    if (!ImGui::IsItemActive()) {
        bottom = 0;
        for (const sb::CurveKey& key : keys) bottom = std::min(bottom, std::floor(key.value * 2) / 2);
    }
    return {held_top, bottom};
}

} // namespace

bool ramp_editor(const sb::FieldInfo& info, sb::Curve& curve) {
    KeyCanvas<sb::CurveKey> canvas{curve, 104};
    const Area& plot = canvas.plot;
    const glm::vec2 scale = curve_scale(canvas.keys);
    const auto place = [&](const sb::CurveKey& key) {
        return plot.at(key.at, (key.value - scale.x) / (scale.y - scale.x));
    };
    const Point mouse = ImGui::GetMousePos();
    if (canvas.handle_mouse([&](const sb::CurveKey& key) { return glm::length(place(key) - mouse); }))
        canvas.keys[canvas.chosen].value =
            glm::clamp(to_hundredths(glm::mix(scale.x, scale.y, plot.share(mouse).y)), info.low, info.high);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const float share : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f}) {
        draw.AddLine(plot.at(share, 0), plot.at(share, 1), colors::grid);
        draw.AddLine(plot.at(0, share), plot.at(1, share), colors::grid);
    }
    draw_text({plot.corner + glm::vec2{8, 2}, {80, 16}}, formatted("%g", scale.x), colors::faint);
    draw_text({plot.at(0, 1) + glm::vec2{8, -18}, {80, 16}}, formatted("%g", scale.y), colors::faint);
    sb::CurveKey last{0, canvas.keys[0].value};
    for (const sb::CurveKey& key : canvas.keys)
        draw.AddLine(place(std::exchange(last, key)), place(key), colors::accent, 2);
    draw.AddLine(place(last), place({1, last.value}), colors::accent, 2);
    for (const sb::CurveKey& key : canvas.keys) draw.AddCircleFilled(place(key), 4, colors::accent);
    draw.AddCircleFilled(place(canvas.keys[canvas.chosen]), 5.5f, colors::text);

    return canvas.finish(
        curve, [&](float width) { return number_boxes(info, {&canvas.keys[canvas.chosen].value, 1}, width); });
}

bool ramp_editor(const sb::FieldInfo& info, sb::Gradient& gradient) {
    KeyCanvas<sb::GradientKey> canvas{gradient, 62};
    const Area bar{canvas.plot.corner, {canvas.plot.size.x, 30}};
    canvas.handle_mouse(
        [&](const sb::GradientKey& key) { return std::abs(bar.at(key.at, 0).x - ImGui::GetMousePos().x); });

    // The top shows the colour alone, and the rest shows it with its alpha.
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    ImGui::RenderColorRectWithAlphaCheckerboard(&draw, bar.corner, bar.end(), IM_COL32(0, 0, 0, 170), 6, {0, 0});
    constexpr int strips = 100;
    for (int i = 0; i < strips; ++i) {
        const float from = static_cast<float>(i) / strips;
        const float to = static_cast<float>(i + 1) / strips;
        const ImU32 left = screen_color(sb::evaluate(canvas.keys, from));
        const ImU32 right = screen_color(sb::evaluate(canvas.keys, to));
        draw.AddRectFilledMultiColor(bar.at(from, 0), bar.at(to, 1), left, right, right, left);
        draw.AddRectFilled(bar.at(from, 0), bar.at(to, 0.3f), left | IM_COL32_A_MASK);
    }
    const auto marker = [&](const sb::GradientKey& key, ImU32 outline) {
        const Point tip = bar.at(key.at, 1);
        const auto at = [&](float x, float y) { return Point{tip + glm::vec2{x, y}}; };
        draw.AddTriangleFilled(tip, at(6, 6), at(-6, 6), outline);
        draw.AddRectFilled(at(-6, 6), at(6, 18), outline);
        draw.AddRectFilled(at(-4, 8), at(4, 16), screen_color(key.value) | IM_COL32_A_MASK);
    };
    for (const sb::GradientKey& key : canvas.keys) marker(key, colors::faint);
    marker(canvas.keys[canvas.chosen], colors::accent);

    return canvas.finish(gradient,
                         [&](float width) { return color_box(info, canvas.keys[canvas.chosen].value, width); });
}

} // namespace editor
