#pragma once

#include <sparkbone/core/scalar.hpp>
#include <sparkbone/io/detail/fbx_inflate.hpp>

#include <charconv>

// Just enough of FBX's syntax to look over a file that a library will read. Whatever is damaged reads as absent, and is
// left for that library to refuse.
namespace sparkbone::detail {

inline std::string_view take_bytes(std::string_view& text, std::uint64_t size) {
    const std::string_view taken = text.substr(0, static_cast<std::size_t>(minimum<std::uint64_t>(size, text.size())));
    text.remove_prefix(taken.size());
    return taken;
}

inline std::uint64_t take_unsigned(std::string_view& text, std::size_t size) {
    const std::string_view bytes = take_bytes(text, size);
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<std::uint8_t>(bytes[i]);
    return value;
}

/// The values of one record, taken from the front.
struct FbxFields {
    struct Value {
        std::string_view text{};
        double number = 0;
        std::int64_t whole = 0; // An id does not fit a double.
    };

    std::string_view rest{};
    bool binary = false;

    static std::size_t size_of(char type) {
        return type == 'L' || type == 'D' ? 8 : (type == 'I' || type == 'F' ? 4 : (type == 'Y' ? 2 : 1));
    }

    Value take_binary(char type) {
        if (type == 'S' || type == 'R') return {take_bytes(rest, take_unsigned(rest, 4))};
        const std::uint64_t bits = take_unsigned(rest, size_of(type));
        if (type == 'D') return {.number = bit_cast<double>(bits)};
        if (type == 'F') return {.number = bit_cast<float>(static_cast<std::uint32_t>(bits))};
        const auto whole =
            type == 'I' ? std::int64_t{static_cast<std::int32_t>(bits)} : static_cast<std::int64_t>(bits);
        return {"", static_cast<double>(whole), whole};
    }

    std::optional<Value> take() {
        if (!binary) take_bytes(rest, rest.find_first_not_of(", \t\r\n"));
        if (rest.empty() || (!binary && rest[0] == ';')) return std::nullopt;
        if (binary) return take_binary(take_bytes(rest, 1)[0]);
        if (rest[0] == '"') {
            rest.remove_prefix(1);
            const Value quoted{take_bytes(rest, rest.find('"'))};
            take_bytes(rest, 1);
            return quoted;
        }
        Value value{take_bytes(rest, rest.find_first_of(",; \t\r\n"))};
        value.number = parse_number(value.text).value_or(0);
        std::from_chars(value.text.data(), value.text.data() + value.text.size(), value.whole);
        return value;
    }

    Value next() { return take().value_or(Value{}); }
};

/// A name, some values and some more records, which are parsed on demand.
struct FbxRecord {
    std::string_view name{};
    FbxFields fields{};
    std::string_view body{};
    std::string_view file{}; // A binary record gives its end as an offset into this.
    std::size_t offset_size = 4;
    bool is_unclosed = false; // The text ends inside its braces.

    static FbxRecord root_of(std::string_view file) {
        if (!file.starts_with("Kaydara FBX Binary")) return {.body = file};
        std::string_view body = file;
        take_bytes(body, 23);
        const std::size_t offset_size = take_unsigned(body, 4) >= 7500 ? 8 : 4;
        return {"", {"", true}, body, file, offset_size};
    }

    /// Removes the first record from the body.
    std::optional<FbxRecord> take_child() { return fields.binary ? take_binary() : take_text(); }

    /// The first with this name, or an empty one.
    [[nodiscard]] FbxRecord child(std::string_view wanted) const {
        FbxRecord rest = *this;
        while (const std::optional<FbxRecord> it = rest.take_child())
            if (it->name == wanted) return *it;
        return {};
    }

    /// Replaces a counted list's contents with this record's array.
    Result<void> read_array(std::vector<double>& list, Budget& budget) const {
        list.clear();
        if (!fields.binary) {
            FbxFields items = child("a").fields;
            while (const auto item = items.take()) SPARKBONE_DETAIL_TRY(budget.push(list, item->number));
            return {};
        }
        std::string_view rest = fields.rest;
        const auto type = static_cast<char>(take_unsigned(rest, 1) & ~0x20U); // A capital, as for a single value.
        const auto count = static_cast<std::size_t>(take_unsigned(rest, 4));
        const bool packed = take_unsigned(rest, 4) != 0;
        take_bytes(rest, 4);
        std::string unpacked;
        SPARKBONE_DETAIL_TRY(budget.reserve(list, count));
        if (packed) SPARKBONE_DETAIL_TRY(budget.resize(unpacked, count * FbxFields::size_of(type)));
        if (packed) rest = Inflater{rest, unpacked}.run() ? std::string_view{unpacked} : "";
        for (FbxFields items{rest, true}; list.size() < count && !items.rest.empty();)
            list.push_back(items.take_binary(type).number);
        budget.release(unpacked);
        return {};
    }

private:
    std::optional<FbxRecord> take_binary() {
        const std::uint64_t end = take_unsigned(body, offset_size);
        take_bytes(body, offset_size);
        const std::uint64_t field_bytes = take_unsigned(body, offset_size);
        FbxRecord it{
            take_bytes(body, take_unsigned(body, 1)), {take_bytes(body, field_bytes), true}, "", file, offset_size};
        const auto here = static_cast<std::uint64_t>(body.data() - file.data());
        if (end < here) return std::nullopt;
        it.body = take_bytes(body, end - here);
        return it;
    }

    /// The place of the next brace or colon that is not in a string or a comment, or else the body's size.
    [[nodiscard]] std::size_t next_mark(std::size_t at) const {
        for (; at < body.size(); ++at) {
            const char letter = body[at];
            if (letter == '{' || letter == '}' || letter == ':') return at;
            if (letter == '"' || letter == ';')
                at = minimum(body.find(letter == '"' ? '"' : '\n', at + 1), body.size());
        }
        return body.size();
    }

    [[nodiscard]] std::size_t word_before(std::size_t colon) const {
        return body.find_last_of(" \t\r\n\",", colon) + 1;
    }

    std::optional<FbxRecord> take_text() {
        const std::size_t colon = next_mark(0);
        if (colon == body.size() || body[colon] != ':') return std::nullopt;
        FbxRecord it{body.substr(word_before(colon), colon - word_before(colon))};
        body.remove_prefix(colon + 1);
        const std::size_t mark = next_mark(0);
        it.fields.rest = take_bytes(body, mark < body.size() && body[mark] == ':' ? word_before(mark) : mark);
        if (!body.starts_with('{')) return it;
        body.remove_prefix(1);
        std::size_t end = next_mark(0);
        for (std::size_t depth = 0; end < body.size() && (body[end] != '}' || depth > 0); end = next_mark(end + 1)) {
            if (body[end] == '{') ++depth;
            if (body[end] == '}') --depth;
        }
        it.body = take_bytes(body, end);
        it.is_unclosed = take_bytes(body, 1).empty();
        return it;
    }
};

} // namespace sparkbone::detail
