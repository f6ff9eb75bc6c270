#pragma once

#include <sparkbone/io/detail/float_text.hpp>
#include <sparkbone/io/detail/json.hpp>

// Making JSON values to write. An object's members stay in the order given, so `Json::get` is not for these.
namespace sparkbone::detail {

inline Json json_object() { return {.kind = Json::Kind::object}; }
inline Json json_list(std::vector<Json> items = {}) { return {.kind = Json::Kind::array, .items = std::move(items)}; }
inline Json json_text(std::string_view text) { return {.kind = Json::Kind::string, .text = std::string{text}}; }
inline Json json_flag(bool value) { return {.kind = Json::Kind::boolean, .text = value ? "true" : "false"}; }
inline Json json_whole(std::int64_t value) { return {.kind = Json::Kind::number, .text = std::to_string(value)}; }

/// A missing value if it is not finite.
inline Json json_number(float value) {
    std::string text = shortest_decimal(value);
    return {.kind = text.empty() ? Json::Kind::missing : Json::Kind::number, .text = std::move(text)};
}

inline Json keyed(std::string_view key, Json value) {
    value.key = key;
    return value;
}

inline void add_member(Json& object, std::string_view key, Json value) {
    object.items.push_back(keyed(key, std::move(value)));
}

/// Whether both would be written the same.
inline bool same_json(const Json& a, const Json& b) {
    return a.kind == b.kind && a.text == b.text && a.key == b.key &&
           std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), same_json);
}

} // namespace sparkbone::detail
