#pragma once

#include <sparkbone/io/detail/json_text.hpp>
#include <sparkbone/io/detail/ufbx_context.hpp>

// From an FBX object's user properties to JSON text.
namespace sparkbone::detail {

inline std::string json_number(double value) {
    if (!is_finite(static_cast<float>(value))) return "null";
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", value);
    std::string text = digits;
    std::replace(text.begin(), text.end(), ',', '.'); // Whatever the host's locale puts for a decimal point.
    return text;
}

template <std::invocable<std::string_view> Put> void write_property(const ufbx_prop& it, Put& put) {
    const auto has = [&](ufbx_prop_flags flag) { return (it.flags & flag) != 0; };
    const std::size_t count = has(UFBX_PROP_FLAG_VALUE_VEC4) ? 4 : (has(UFBX_PROP_FLAG_VALUE_VEC3) ? 3 : 2);
    if (it.type == UFBX_PROP_BOOLEAN) return put(it.value_int != 0 ? "true" : "false");
    if (it.type == UFBX_PROP_INTEGER) return put(concat(it.value_int));
    if (has(UFBX_PROP_FLAG_VALUE_REAL)) return put(json_number(it.value_real));
    if (count == 2 && !has(UFBX_PROP_FLAG_VALUE_VEC2)) return write_json_string(view_of(it.value_str), put);
    for (std::size_t i = 0; i < count; ++i) put((i == 0 ? "[" : ",") + json_number(it.value_real_arr[i]));
    put("]");
}

/// ufbx has sorted them by name.
template <std::invocable<std::string_view> Put> void write_user_properties(const ufbx_props& props, Put put) {
    bool any = false;
    for (const ufbx_prop& it : props.props) {
        if ((it.flags & UFBX_PROP_FLAG_USER_DEFINED) == 0) continue;
        put(std::exchange(any, true) ? "," : "{");
        write_json_string(view_of(it.name), put);
        put(":");
        write_property(it, put);
    }
    if (any) put("}");
}

/// Fills an empty string, unless there are none.
inline Result<void> copy_user_properties(const ufbx_props& props, std::string& text, UfbxContext& context) {
    SPARKBONE_DETAIL_TRY(context.effort.spend(props.props.count));
    std::size_t size = 0;
    write_user_properties(props, [&](std::string_view piece) { size += piece.size(); });
    SPARKBONE_DETAIL_TRY(context.budget.reserve(text, size));
    write_user_properties(props, [&](std::string_view piece) { text += piece; });
    return {};
}

/// Fills one place in a list of `count`, which stays empty while no object has any.
inline Result<void> copy_user_properties(const ufbx_props& props, std::vector<std::string>& list, std::size_t place,
                                         std::size_t count, UfbxContext& context) {
    std::string text;
    SPARKBONE_DETAIL_TRY(copy_user_properties(props, text, context));
    if (text.empty()) return {};
    SPARKBONE_DETAIL_TRY(context.budget.resize(list, count));
    list[place] = std::move(text);
    return {};
}

} // namespace sparkbone::detail
