#pragma once

#include <sparkbone/core/detail/content_hash.hpp>
#include <sparkbone/io/detail/budget.hpp>

#include <cmath>
#include <cstdint>
#include <span>

// Reading text without the C library, whose functions follow the host program's locale.
namespace sparkbone::detail {

inline std::string_view as_chars(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

inline std::uint32_t little_endian(const std::uint8_t* bytes, std::size_t size) {
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8U | bytes[size];
    return value;
}

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/// -1 for anything but a hexadecimal digit.
constexpr int hex_digit(char letter) {
    const char lower = lower_case(letter);
    return is_digit(lower) ? lower - '0' : (lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1);
}

inline std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) letter = lower_case(letter);
    return lower;
}

/// The start of a piece of a file, safe to put in a message.
inline std::string excerpt(std::string_view text) {
    std::string shown{text.substr(0, 60)};
    for (char& letter : shown)
        if (static_cast<unsigned char>(letter) < 32) letter = '?';
    return text.size() > shown.size() ? shown + "..." : shown;
}

inline void append_utf8(std::string& text, std::uint32_t code) {
    if (code >= 0xd800 && code < 0xe000) code = 0xfffd;
    const int extra = code < 0x80 ? 0 : (code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3));
    text += static_cast<char>(extra == 0 ? code : (0xff80U >> extra & 0xffU) | code >> (6 * extra));
    for (int i = extra - 1; i >= 0; --i) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3fU));
}

constexpr bool is_surrogate_pair(std::uint32_t high, std::uint32_t low) {
    return high >> 10U == 0x36 && low >> 10U == 0x37;
}
constexpr std::uint32_t join_surrogates(std::uint32_t high, std::uint32_t low) {
    return 0x10000 + ((high & 0x3ffU) << 10U) + (low & 0x3ffU);
}

/// A byte that is not part of a character is read as Latin-1, as older Windows tools write names.
inline void append_valid_utf8(std::string& valid, std::string_view text) {
    for (std::size_t i = 0; i < text.size();) {
        const auto lead = static_cast<std::uint8_t>(text[i]);
        const std::size_t length = lead < 0xc2 || lead > 0xf4 ? 1 : (lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4));
        std::uint32_t code = lead & (0x7fU >> length);
        std::size_t read = 1;
        for (; read < length && i + read < text.size() && (text[i + read] & 0xc0) == 0x80; ++read)
            code = code << 6U | (static_cast<std::uint8_t>(text[i + read]) & 0x3fU);
        const bool whole = length > 1 && read == length && code <= 0x10ffff;
        append_utf8(valid, whole ? code : lead);
        i += whole ? length : 1;
    }
}

inline std::string to_valid_utf8(std::string_view text) {
    std::string valid;
    append_valid_utf8(valid, text);
    return valid;
}

/// Fills an empty string with a counted copy of a name, in valid UTF-8.
inline Result<void> copy_name(std::string_view text, std::string& name, Budget& budget) {
    std::size_t most = text.size();
    for (const char letter : text) most += static_cast<std::uint8_t>(letter) >> 7U;
    SPARKBONE_DETAIL_TRY(budget.reserve(name, most));
    append_valid_utf8(name, text);
    return {};
}

/// A text file without its byte-order mark. One that was saved as UTF-16 is turned to UTF-8 in `storage`.
inline Result<std::string_view> decode_text(Bytes bytes, std::string& storage, Budget& budget) {
    const std::string_view text = as_chars(bytes);
    const bool little = text.starts_with("\xff\xfe");
    if (!little && !text.starts_with("\xfe\xff")) return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    const auto unit = [&](std::size_t at) {
        return at + 1 < bytes.size() ? std::uint32_t{bytes[at + (little ? 1 : 0)]} << 8U | bytes[at + (little ? 0 : 1)]
                                     : 0U;
    };
    std::size_t most = 0;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) most += unit(at) < 0x80 ? 1U : 3U;
    SPARKBONE_DETAIL_TRY(budget.reserve(storage, most));
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        const bool pair = is_surrogate_pair(unit(at), unit(at + 2));
        append_utf8(storage, pair ? join_surrogates(unit(at), unit(at + 2)) : unit(at));
        if (pair) at += 2;
    }
    return std::string_view{storage};
}

/// The value of a whole word as a decimal number with a point or a comma, if it is one and a float can hold it.
inline std::optional<double> parse_number(std::string_view word) {
    std::size_t at = 0;
    const auto take_sign = [&] {
        const char first = at < word.size() ? word[at] : ' ';
        if (first == '-' || first == '+') ++at;
        return first == '-' ? -1.0 : 1.0;
    };
    const double sign = take_sign();
    double digits = 0;
    double exponent = 0;
    bool any_digit = false;
    for (bool fraction = false; at < word.size(); ++at) {
        if (is_digit(word[at])) {
            const bool counts = digits < 1e18;
            if (counts) digits = digits * 10 + (word[at] - '0');
            exponent += (counts ? 0 : 1) - (fraction ? 1 : 0);
            any_digit = true;
        } else if ((word[at] == '.' || word[at] == ',') && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    if (at < word.size() && lower_case(word[at]) == 'e') {
        ++at;
        const double direction = take_sign();
        double power = 0;
        any_digit = any_digit && at < word.size();
        for (; at < word.size() && is_digit(word[at]); ++at)
            power = power < 1e9 ? power * 10 + (word[at] - '0') : power;
        exponent += direction * power;
    }
    if (!any_digit || at != word.size()) return std::nullopt;
    if (digits == 0 || exponent < -300) return 0.0;
    if (exponent > 40) return std::nullopt;
    const double value = exponent < 0 ? digits / std::pow(10.0, -exponent) : digits * std::pow(10.0, exponent);
    return value <= 3.4028234e38 ? std::optional{sign * value} : std::nullopt;
}

/// Counts line feeds, and carriage returns that stand alone.
inline std::size_t line_at(std::string_view text, std::size_t position) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < position && i < text.size(); ++i)
        if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) ++line;
    return line;
}

} // namespace sparkbone::detail
