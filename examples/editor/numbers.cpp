#include "numbers.hpp"

#include "icons.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace editor {
namespace {

constexpr std::string_view radians = "radians";

double shown_scale(const sb::FieldInfo& info) {
    return std::string_view{info.unit}.starts_with(radians) ? glm::degrees(1.0) : 1.0;
}

/// What a pixel of dragging adds. It grows with the value in powers of ten, so the values stay round.
double drag_step(double value, double least) {
    return std::max(least, std::pow(10.0, std::floor(std::log10(std::abs(value) * 3 + 1e-9)) - 2));
}

bool number_box(const sb::FieldInfo& info, float& value) {
    const double scale = shown_scale(info);
    double shown = value * scale;
    const double step = drag_step(shown, scale == 1 ? 0.01 : 1);
    if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, static_cast<float>(step), nullptr, nullptr,
                           "%g") ||
        std::isnan(shown))
        return false;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) shown = std::round(shown / step) * step + 0.0; // Never -0.
    const auto next = static_cast<float>(std::clamp<double>(shown / scale, info.low, info.high));
    return std::exchange(value, next) != next;
}

bool boxes_in_a_row(const sb::FieldInfo& info, std::span<float> values, float width) {
    const auto count = static_cast<float>(values.size());
    const bool is_range = values.size() == 2;
    const float between = is_range ? row_height : gap;
    bool changed = false;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i > 0 && is_range)
            draw_text({Area::of_last_item().at(1, 0), {between, row_height}}, "to", colors::faint, 0.5f);
        if (i > 0) ImGui::SameLine(0, between);
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetNextItemWidth((width - between * (count - 1)) / count);
        changed |= number_box(info, values[i]);
        ImGui::PopID();
    }
    return changed;
}

} // namespace

bool is_color(const sb::FieldInfo& info) { return std::string_view{info.unit} == "RGBA"; }

std::string shown_unit(const sb::FieldInfo& info) {
    const std::string unit = info.unit;
    if (unit.starts_with(radians)) return "deg" + unit.substr(radians.size());
    if (unit.ends_with("^2")) return unit.substr(0, unit.size() - 2) + "\xc2\xb2";
    return unit == "seconds" ? "s" : unit;
}

std::string shown_limits(const sb::FieldInfo& info) {
    constexpr float far = 1e4f;
    const std::string low = formatted("%.4g", info.low * shown_scale(info));
    if (info.high < far) return "From " + low + formatted(" to %.4g.", info.high * shown_scale(info));
    return info.low > -far ? "At least " + low + "." : "";
}

bool number_boxes(const sb::FieldInfo& info, std::span<float> values, float width) {
    if (info.high < sb::endless) return boxes_in_a_row(info, values, width);
    const bool endless = values.front() >= sb::endless;
    const float rest = width - row_height - gap;
    bool toggled = false;
    bool changed = false;
    if (endless) toggled = ImGui::Button("endless", {rest, row_height});
    else changed = boxes_in_a_row(info, values, rest);
    ImGui::SameLine();
    toggled |= icon_button(Icon::endless, "Endless, or a number", endless ? colors::accent : colors::faint);
    if (toggled) std::ranges::fill(values, endless ? 1 : sb::endless);
    return changed || toggled;
}

bool whole_number_box(const sb::FieldInfo& info, std::int64_t& value, float width) {
    const auto low = static_cast<std::int64_t>(info.low);
    const auto high = static_cast<std::int64_t>(info.high);
    ImGui::SetNextItemWidth(width);
    return ImGui::DragScalar("##whole", ImGuiDataType_S64, &value,
                             static_cast<float>(drag_step(static_cast<double>(value), 0.2)), &low, &high, nullptr,
                             ImGuiSliderFlags_AlwaysClamp);
}

bool range_boxes(const sb::FieldInfo& info, sb::Range& range, float width) {
    float ends[] = {range.low, range.high};
    ImGui::BeginGroup();
    const bool changed = number_boxes(info, ends, width);
    ImGui::EndGroup();
    // A pushed end springs back, or typing 12 over the 8 of "5 to 8" would leave "1 to 12".
    static sb::Range before_edit;
    if (ImGui::IsItemActivated()) before_edit = range;
    if (!changed) return false;
    if (ends[1] == range.high) ends[1] = std::max(ends[0], before_edit.high);
    else if (ends[0] == range.low) ends[0] = std::min(ends[1], before_edit.low);
    range = {ends[0], ends[1]};
    return true;
}

} // namespace editor
