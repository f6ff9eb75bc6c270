#pragma once

#include "numbers.hpp"

// The layout of the inspector: a label and its unit, then the boxes, then room for one button.
namespace editor {

/// A field's or a type's name, with spaces for its underscores.
std::string spoken(std::string name);

struct RowLabel {
    bool faulty = false;
    bool is_default = true;
    std::string limits{};
};

/// Starts a row, and leaves the cursor where its boxes go. Returns whether a right click asked for the default.
bool row_label(const sb::FieldInfo& info, const RowLabel& label);
/// The width of the boxes of the row that was just started.
float boxes_width();
/// A title over the fields of a struct or the items of a list.
void heading(const sb::FieldInfo& info, bool faulty);

enum class ItemAction : std::uint8_t { none, remove, raise, lower };

/// The bar over an item of a list, which folds it and has its buttons. Returns whether its fields should follow.
bool item_bar(const std::string& title, const char* help, bool faulty, ItemAction& action);

} // namespace editor
