#pragma once

#include <sparkbone/io/detail/json.hpp>

// From a JSON value back to text.
namespace sparkbone::detail {

template <std::invocable<std::string_view> Put> void write_json_string(std::string_view text, Put& put) {
    put("\"");
    for (const char& letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const char escape[] = {'\\', 'u', '0', '0', static_cast<char>('0' + code / 16), "0123456789abcdef"[code % 16]};
        if (letter == '"' || letter == '\\') put("\\");
        put(code < 0x20 ? std::string_view{escape, sizeof escape} : std::string_view{&letter, 1});
    }
    put("\"");
}

/// Hands `put` the text in pieces, without spaces. An object's members are in the order of their names.
template <std::invocable<std::string_view> Put> void write_json(const Json& value, Put& put) {
    const bool is_object = value.kind == Json::Kind::object;
    if (value.kind == Json::Kind::string) return write_json_string(value.text, put);
    if (!is_object && value.kind != Json::Kind::array) return put(value.text);
    put(is_object ? "{" : "[");
    for (const Json& item : value.items) {
        if (&item != value.items.data()) put(",");
        if (is_object) write_json_string(item.key, put);
        if (is_object) put(":");
        write_json(item, put);
    }
    put(is_object ? "}" : "]");
}

inline bool holds_anything(const Json& value) {
    return value && !(value.kind == Json::Kind::object && value.items.empty());
}

/// Fills an empty string with a counted copy of a value's text. A value that holds nothing leaves it empty.
inline Result<void> copy_json(const Json& value, std::string& text, Budget& budget) {
    if (!holds_anything(value)) return {};
    std::size_t size = 0;
    auto count = [&](std::string_view piece) { size += piece.size(); };
    write_json(value, count);
    std::string written;
    SPARKBONE_DETAIL_TRY(budget.reserve(written, size));
    auto keep = [&](std::string_view piece) { written += piece; };
    write_json(value, keep);
    SPARKBONE_DETAIL_TRY(copy_name(written, text, budget));
    budget.release(written);
    return {};
}

} // namespace sparkbone::detail
