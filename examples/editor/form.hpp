#pragma once

#include "color_box.hpp"
#include "form_rows.hpp"
#include "name_boxes.hpp"
#include "names.hpp"
#include "ramps.hpp"
#include "starters.hpp"
#include "widgets.hpp"

#include <sparkbone/effects/fields.hpp>

#include <algorithm>

namespace editor {

/// A field whose boxes fit beside its label.
template <class T>
concept OnOneRow = std::is_arithmetic_v<T> || std::is_enum_v<T> || sb::Drivable<T> || std::same_as<T, glm::quat> ||
                   std::same_as<T, std::string> || requires(T driven) { driven.parameter; };

template <class T>
concept Ramp = std::same_as<T, sb::Curve> || std::same_as<T, sb::Gradient>;

/// A list of structs or of variants.
template <class T>
concept ItemList = !OnOneRow<T> && !Ramp<T> && requires(T list) { list.push_back(list[0]); };

/// Shows any part of an effect for editing, from its field table, and touches the document when it changes.
class Form {
public:
    explicit Form(Workspace& workspace) : workspace_(workspace) {}

    /// Names the part that the next fields belong to, as an error does: "layers[1].emitter".
    void go_to(std::string path) { path_ = std::move(path); }

    /// The fields of a struct for whose names `wanted` is true.
    template <sb::Described T, std::predicate<std::string_view> Wanted> void fields(T& owner, Wanted wanted) {
        static const T defaults{};
        sb::FieldTable<T>::list([&](const sb::FieldInfo& info, auto member) {
            if (!wanted(info.name)) return;
            const Within field{*this, (path_.empty() ? "" : ".") + std::string{info.name}};
            if constexpr (OnOneRow<std::remove_cvref_t<decltype(owner.*member)>>)
                this->row(info, owner, owner.*member, defaults.*member);
            else this->block(info, owner.*member);
        });
    }

    template <sb::Described T> void fields(T& owner) {
        fields(owner, [](std::string_view) { return true; });
    }
    /// The rest mean nothing until there is a layer to spawn from.
    void fields(sb::fx::Source& source) {
        fields(source, [&](std::string_view name) { return name == "layer" || !source.layer.empty(); });
    }
    /// A button gives it as many vectors as its grid has points.
    void fields(sb::fx::VectorField& field) {
        fields(field, [](std::string_view) { return true; });
        const std::size_t points = std::size_t{field.columns} * field.rows * field.slices;
        bool fits = true;
        sb::for_each_field(field, [&](const sb::FieldInfo& info, const auto&) {
            if (std::string_view{info.name} == "vectors") fits = static_cast<float>(points) <= info.high;
        });
        if (points == field.vectors.size() || !fits || !ImGui::Button("Fit the vectors to the grid")) return;
        field.vectors.resize(points, glm::vec3{0});
        note(true);
    }
    /// The editor's library is empty, so no effect that it opens has one.
    void fields(sb::fx::Custom&) {}

private:
    /// Steps into a field or an item, for ImGui's IDs and for the path of a fault.
    class Within {
    public:
        Within(Form& form, const std::string& step) : form_(form), length_(form.path_.size()) {
            ImGui::PushID((form.path_ += step).c_str());
        }
        Within(const Within&) = delete;
        Within& operator=(const Within&) = delete;
        ~Within() {
            ImGui::PopID();
            form_.path_.resize(length_);
        }

    private:
        Form& form_;
        std::size_t length_;
    };

    void note(bool changed) {
        if (changed) workspace_.document.touch();
    }
    [[nodiscard]] bool faulty() const { return workspace_.document.faulty(path_); }

    // Fields on one row.

    template <OnOneRow T> static bool same(const T& a, const T& b) {
        if constexpr (std::equality_comparable<T>) return a == b;
        else if constexpr (std::same_as<T, sb::Range>) return a.low == b.low && a.high == b.high;
        else return a.parameter == b.parameter && same(a.value, b.value);
    }

    template <sb::Described Owner, OnOneRow T>
    void row(const sb::FieldInfo& info, Owner& owner, T& value, const T& plain) {
        if constexpr (std::same_as<T, std::string>) {
            row_label(info, {faulty()});
            note(text(info, owner, value, boxes_width()));
        } else {
            const bool reset = row_label(info, {faulty(), same(value, plain), shown_limits(info)});
            if (reset) value = plain;
            note(boxes(info, value, boxes_width()) || reset);
        }
    }

    static bool boxes(const sb::FieldInfo&, bool& value, float) { return ImGui::Checkbox("##on", &value); }
    static bool boxes(const sb::FieldInfo& info, float& value, float width) {
        return number_boxes(info, {&value, 1}, width);
    }
    static bool boxes(const sb::FieldInfo& info, sb::Range& value, float width) {
        return range_boxes(info, value, width);
    }
    static bool boxes(const sb::FieldInfo& info, glm::vec3& value, float width) {
        return number_boxes(info, {&value.x, 3}, width);
    }
    static bool boxes(const sb::FieldInfo& info, glm::vec4& value, float width) {
        return color_box(info, value, width);
    }
    static bool boxes(const sb::FieldInfo& info, glm::quat& value, float width) {
        return number_boxes(info, {&value[0], 4}, width);
    }
    template <std::integral T> static bool boxes(const sb::FieldInfo& info, T& value, float width) {
        std::int64_t wide = value;
        const bool changed = whole_number_box(info, wide, width);
        value = static_cast<T>(wide);
        return changed;
    }
    template <class E>
        requires std::is_enum_v<E>
    static bool boxes(const sb::FieldInfo&, E& value, float width) {
        ImGui::SetNextItemWidth(width);
        return choice_box(value, sb::FieldTable<E>::names);
    }
    template <sb::Drivable T> bool boxes(const sb::FieldInfo& info, sb::Driven<T>& driven, float width) {
        const float left = ImGui::GetCursorPosX();
        bool changed = boxes(info, driven.value, width);
        std::vector<sb::fx::Parameter> kinds{sb::fx::Number{info.name}};
        if (std::same_as<T, glm::vec3>) kinds.emplace_back(sb::fx::Vector{info.name, glm::vec3{1}});
        if (std::same_as<T, glm::vec4>) kinds.emplace_back(sb::fx::Color{info.name});
        ImGui::SameLine();
        changed |= driver_button(workspace_.document.effect, driven.parameter, kinds);
        if (driven.parameter.empty()) return changed;
        ImGui::SetCursorPosX(left);
        paragraph("\xc3\x97 " + driven.parameter, colors::driven);
        return changed;
    }

    template <sb::Described Owner> bool text(const sb::FieldInfo& info, Owner& owner, std::string& value, float width) {
        if constexpr (std::same_as<Owner, sb::fx::Material>) return texture_box(workspace_, owner, width);
        if (std::same_as<Owner, sb::fx::Meshes>) return mesh_box(value, width);
        if (std::same_as<Owner, sb::fx::Source>) return source_box(workspace_.document, value, width);
        std::string typed = value;
        ImGui::SetNextItemWidth(width);
        if (!text_box(typed, static_cast<std::size_t>(info.high))) return false;
        const std::string old = std::exchange(value, {});
        if constexpr (std::convertible_to<Owner, sb::fx::Parameter>) {
            typed = free_parameter_name(workspace_.document.effect, typed);
            redirect_driven(workspace_.document.effect, old, typed);
        }
        value = typed;
        return value != old;
    }

    // Fields that take several rows.

    template <Ramp T> void block(const sb::FieldInfo& info, T& ramp) {
        const bool reset = row_label(info, {faulty(), ramp.empty()});
        if (reset) ramp = {};
        ImGui::NewLine();
        note(ramp_editor(info, ramp) || reset);
    }

    template <sb::Described T> void block(const sb::FieldInfo& info, T& described) {
        heading(info, faulty());
        fields(described);
        ImGui::Dummy({0, 2});
    }

    template <sb::FieldChoice Variant> void block(const sb::FieldInfo& info, Variant& choice) {
        heading(info, faulty());
        row_label({"type", info.help}, {});
        ImGui::SetNextItemWidth(boxes_width());
        if (begin_choice(title_of(choice))) {
            const std::optional<Variant> chosen = choice_rows<Variant>(title_of(choice));
            ImGui::EndCombo();
            const bool changed = chosen && chosen->index() != choice.index();
            if (changed) choice = *chosen;
            note(changed);
        }
        std::visit([&](auto& chosen) { this->fields(chosen); }, choice);
        ImGui::Dummy({0, 2});
    }

    /// There can be a quarter of a million, so only those in sight are laid out.
    void block(const sb::FieldInfo& info, std::vector<glm::vec3>& vectors) {
        row_label(info, {faulty()});
        const auto rows = static_cast<float>(std::clamp<std::size_t>(vectors.size(), 1, 8));
        ImGui::BeginChild("vectors", {0, rows * (row_height + gap)});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(vectors.size()), row_height + gap);
        while (clipper.Step())
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                ImGui::PushID(i);
                note(boxes({}, vectors[static_cast<std::size_t>(i)], boxes_width()));
                ImGui::PopID();
            }
        ImGui::EndChild();
    }

    template <ItemList List> void block(const sb::FieldInfo& info, List& list) {
        // A list within an item of another is set in, so that its bars are not taken for the outer list's.
        const bool nested = std::exchange(in_list_, true);
        if (nested) ImGui::Indent(inset);
        items(info, list);
        if (nested) ImGui::Unindent(inset);
        in_list_ = nested;
    }

    template <ItemList List> void items(const sb::FieldInfo& info, List& list) {
        heading(info, faulty());
        std::string noun = spoken(info.name);
        noun.pop_back(); // A list's name is a plural.
        for (std::size_t i = 0; i < list.size(); ++i) {
            const Within item{*this, "[" + std::to_string(i) + "]"};
            ItemAction action = ItemAction::none;
            if (item_bar(title_of(list[i], noun + " " + std::to_string(i + 1)), help_of(list[i]), faulty(), action))
                item_fields(list[i]);
            if (action == ItemAction::raise && i > 0) std::swap(list[i], list[i - 1]);
            if (action == ItemAction::lower && i + 1 < list.size()) std::swap(list[i], list[i + 1]);
            if (action == ItemAction::remove) remove(list, i);
            note(action != ItemAction::none);
        }
        ImGui::BeginDisabled(static_cast<float>(list.size()) >= info.high);

        const bool pressed = ImGui::Button(("Add a " + noun).c_str(), {-1, 0});
        ImGui::EndDisabled();
        if (auto item = new_item<std::remove_cvref_t<decltype(list[0])>>(pressed)) {
            if constexpr (std::same_as<List, std::vector<sb::fx::Parameter>>)
                std::visit([&](auto& kind) { kind.name = free_parameter_name(workspace_.document.effect, ""); }, *item);
            list.push_back(*item);
            note(true);
        }
        ImGui::Dummy({0, 2});
    }

    template <std::movable Item> void item_fields(Item& item) {
        if constexpr (sb::FieldChoice<Item>) std::visit([&](auto& chosen) { this->fields(chosen); }, item);
        else fields(item);
        ImGui::Dummy({0, 2});
    }

    template <ItemList List> void remove(List& list, std::size_t index) {
        if constexpr (std::same_as<List, std::vector<sb::fx::Parameter>>)
            redirect_driven(workspace_.document.effect, name_of(list[index]), "");
        for (; index + 1 < list.size(); ++index) list[index] = std::move(list[index + 1]);
        if constexpr (requires { list.pop_back(); }) list.pop_back();
        else --list.count;
    }

    /// What the button that adds to a list gives. For a variant, that is chosen from a menu.
    template <std::movable Item> static std::optional<Item> new_item(bool pressed) {
        if constexpr (sb::FieldChoice<Item>) {
            if (pressed) ImGui::OpenPopup("kinds");
            ImGui::SetNextWindowSize({220, 0});
            if (!ImGui::BeginPopup("kinds")) return {};
            std::optional<Item> chosen = choice_rows<Item>();
            ImGui::EndPopup();
            return chosen;
        } else {
            return pressed ? std::optional{starter(Item{})} : std::nullopt;
        }
    }

    template <sb::FieldChoice Variant> static std::optional<Variant> choice_rows(const std::string& current = {}) {
        std::optional<Variant> chosen;
        sb::for_each_choice<Variant>([&]<std::movable T>(const T& plain) {
            // A surface, like a custom module, comes from a game's library.
            if constexpr (sb::Described<T> && !std::same_as<T, sb::fx::FromSurface>) {
                if (list_row(title_of(plain), title_of(plain) == current)) chosen = starter(plain);
                tooltip(help_of(plain));
            }
        });
        return chosen;
    }

    template <std::movable T> static std::string title_of(const T& item, const std::string& if_unnamed = {}) {
        if constexpr (sb::FieldChoice<T>) return std::visit([](const auto& chosen) { return title_of(chosen); }, item);
        else if constexpr (requires { sb::FieldTable<T>::name; }) return spoken(sb::FieldTable<T>::name);
        else return if_unnamed;
    }
    template <std::movable T> static const char* help_of(const T& item) {
        if constexpr (sb::FieldChoice<T>) return std::visit([](const auto& chosen) { return help_of(chosen); }, item);
        else if constexpr (requires { sb::FieldTable<T>::help; }) return sb::FieldTable<T>::help;
        else return "";
    }

    static constexpr float inset = 14;

    Workspace& workspace_;
    std::string path_;
    bool in_list_ = false;
};

} // namespace editor
