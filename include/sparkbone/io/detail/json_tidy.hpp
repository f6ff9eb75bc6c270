#pragma once

#include <sparkbone/io/detail/json_text.hpp>

// JSON laid out for people and for diffs.
namespace sparkbone::detail {

/// A list or object is on one line if it fits and has no object inside. Otherwise each of its items has a line.
class TidyJson {
public:
    explicit TidyJson(const Json& root) {
        put_lines(root, 0);
        text += '\n';
    }

    std::string text;

private:
    static constexpr std::size_t width = 120;
    static constexpr std::size_t indent = 2;

    static bool is_object(const Json& value) { return value.kind == Json::Kind::object; }
    static bool is_scalar(const Json& value) { return !is_object(value) && value.kind != Json::Kind::array; }

    void put_string(std::string_view string) {
        auto put = [&](std::string_view piece) { text += piece; };
        write_json_string(string, put);
    }
    void put_key(const Json& parent, const Json& item) {
        if (!is_object(parent)) return;
        put_string(item.key);
        text += ": ";
    }

    /// Gives up as soon as the text reaches `limit` bytes, so that a long list is not written twice.
    bool put_inline(const Json& value, std::size_t limit) {
        if (is_scalar(value)) {
            if (value.kind == Json::Kind::string) put_string(value.text);
            else text += value.text;
            return text.size() < limit;
        }
        text += is_object(value) ? '{' : '[';
        for (const Json& item : value.items) {
            if (&item != value.items.data()) text += ", ";
            put_key(value, item);
            if (is_object(item) || !put_inline(item, limit)) return false;
        }
        text += is_object(value) ? '}' : ']';
        return text.size() < limit;
    }

    void put_lines(const Json& value, std::size_t depth) {
        text += is_object(value) ? "{\n" : "[\n";
        for (const Json& item : value.items) {
            const std::size_t line = text.size();
            text.append((depth + 1) * indent, ' ');
            put_key(value, item);
            const std::size_t start = text.size();
            if (!put_inline(item, line + width) && !item.items.empty()) {
                text.resize(start);
                put_lines(item, depth + 1);
            }
            text += &item != &value.items.back() ? ",\n" : "\n";
        }
        text.append(depth * indent, ' ');
        text += is_object(value) ? '}' : ']';
    }
};

} // namespace sparkbone::detail
