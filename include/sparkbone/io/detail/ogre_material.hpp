#pragma once

#include <sparkbone/io/detail/text.hpp>

// Assimp reads the numbers of an OGRE material script through a stream in the program's global C++ locale, and never
// returns if one fails. That locale belongs to every thread, so the script is changed instead.
namespace sparkbone::detail {

/// Takes the next word and the space before it.
inline std::string_view take_word(std::string_view& text) {
    while (!text.empty() && is_space(text[0])) text.remove_prefix(1);
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n\v\f"));
    text.remove_prefix(word.size());
    return word;
}

/// Takes the numbers that follow a keyword, and gives them in a form that every locale reads alike. Where there are
/// none that Assimp would read, it takes and gives nothing.
inline std::string take_ogre_numbers(std::string_view keyword, std::string_view& script) {
    std::string_view rest = script;
    if (keyword == "tex_coord_set") {
        const std::string_view set = take_word(rest);
        if (set.size() > 9 || !parse_number(set)) return "";
        script = rest;
        return concat(" ", set, "\n"); // A space may be the separator of thousands.
    }
    if (keyword != "ambient" && keyword != "diffuse" && keyword != "specular" && keyword != "emissive") return "";
    std::string numbers;
    for (int i = 0; i < 3; ++i) {
        const std::string_view word = take_word(rest);
        if (i == 0 && word == "vertexcolour") {
            numbers = " 1e0 1e0 1e0";
            break;
        }
        const std::optional<double> value = parse_number(word);
        if (!value) return "";
        numbers += concat(" ", std::llround(std::clamp(*value, -1e9, 1e9) * 1e9), "e-9");
    }
    script = rest;
    return numbers;
}

/// Passes the changed script to `write`, piece by piece.
template <std::invocable<std::string_view> Write> void write_ogre_material(std::string_view script, Write write) {
    while (!script.empty()) {
        const std::string_view before = script;
        const std::string_view word = take_word(script);
        write(before.substr(0, before.size() - script.size()));
        write(take_ogre_numbers(word, script));
    }
}

inline Result<std::string> without_locale(std::string_view script, Budget& budget) {
    std::size_t size = 0;
    write_ogre_material(script, [&](std::string_view piece) { size += piece.size(); });
    std::string changed;
    SPARKBONE_DETAIL_TRY(budget.reserve(changed, size));
    write_ogre_material(script, [&](std::string_view piece) { changed += piece; });
    return changed;
}

} // namespace sparkbone::detail
