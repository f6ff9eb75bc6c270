#pragma once

#include <iterator>
#include <string>
#include <string_view>

namespace sparkbone::detail {

inline std::string other_name(std::string_view name) {
    const auto upper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
    const auto lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
    const auto letter = [&](std::size_t i) { return upper(i) || lower(i); };
    // Before a place, as in "up|Leg", "L|Hip" and "hand|.|L".
    const auto word_breaks = [&](std::size_t i) {
        return !letter(i) || !letter(i - 1) || (upper(i) && (lower(i - 1) || lower(i + 1)));
    };
    // Twins are neighbours. The last two are the Japanese and Chinese characters.
    constexpr std::string_view sides[] = {"left", "right", "Left", "Right", "LEFT",         "RIGHT",
                                          "l",    "r",     "L",    "R",     "\xe5\xb7\xa6", "\xe5\x8f\xb3"};
    std::string swapped;
    for (std::size_t at = 0; at < name.size();) {
        std::string_view found = name.substr(at, 1);
        std::string_view twin = found;
        for (std::size_t i = 0; i < std::size(sides) && word_breaks(at); ++i) {
            // A whole word may run into the next, as in "lefthand".
            if (!name.substr(at).starts_with(sides[i]) || (sides[i].size() == 1 && !word_breaks(at + 1))) continue;
            found = sides[i];
            twin = sides[i ^ 1U];
            break;
        }
        swapped += twin;
        at += found.size();
    }
    return swapped;
}

} // namespace sparkbone::detail
