#pragma once

#include <sparkbone/core/scalar.hpp>
#include <sparkbone/io/detail/text.hpp>

// Exporters put each channel in an <animation> of its own, and Assimp makes a clip of each unless the file declares
// clips. Joining those afterwards would not do, since each drives the whole of its node. So the file is changed and
// read again.
namespace sparkbone::detail {

/// Removes everything up to the end of the next tag from some XML, and returns that tag. It is empty at the end.
inline std::string_view take_tag(std::string_view& xml) {
    xml.remove_prefix(minimum(xml.find('<'), xml.size()));
    const std::string_view close = xml.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = xml.find(close);
    const std::string_view tag = xml.substr(0, end == std::string_view::npos ? 0 : end + close.size());
    xml.remove_prefix(tag.size());
    return tag;
}

/// `name` starts with a slash for a closing tag.
inline bool is_tag(std::string_view tag, std::string_view name) {
    return tag.substr(1).starts_with(name) && (is_space(tag[name.size() + 1]) || tag[name.size() + 1] == '>');
}

/// Whether a Collada file has no clips, and no two channels with the same target, which would be separate takes.
inline Result<bool> is_one_take(std::string_view xml, Budget& budget) {
    std::vector<std::string_view> targets;
    bool has_clips = false;
    for (std::string_view tag = take_tag(xml); !tag.empty(); tag = take_tag(xml)) {
        has_clips = has_clips || is_tag(tag, "animation_clip");
        if (!is_tag(tag, "channel")) continue;
        const std::size_t quote = tag.find_first_of("\"'", minimum(tag.find("target="), tag.size()));
        if (quote != std::string_view::npos)
            SPARKBONE_DETAIL_TRY(budget.push(targets, tag.substr(quote, tag.find(tag[quote], quote + 1) - quote)));
    }
    std::sort(targets.begin(), targets.end());
    const bool one =
        !has_clips && targets.size() > 1 && std::adjacent_find(targets.begin(), targets.end()) == targets.end();
    budget.release(targets);
    return one;
}

/// Returns the file with each library's animations made one, by blanking all tags but the outermost two. That is `xml`
/// itself if it is not one take, and otherwise lies in `joined`.
inline Result<std::string_view> join_collada_animations(std::string_view xml, std::string& joined, Budget& budget) {
    const Result<bool> one = is_one_take(xml, budget);
    if (!one) return one.error();
    if (!*one) return xml;
    SPARKBONE_DETAIL_TRY(budget.reserve(joined, xml.size()));
    joined.assign(xml);
    const auto blank = [&](std::string_view tag) {
        if (!tag.empty()) std::fill_n(&joined[static_cast<std::size_t>(tag.data() - xml.data())], tag.size(), ' ');
    };
    bool open = false;
    std::string_view last_close;
    std::string_view rest = xml;
    for (std::string_view tag = take_tag(rest); !tag.empty(); tag = take_tag(rest)) {
        if (is_tag(tag, "animation") && (tag.ends_with("/>") || std::exchange(open, true))) blank(tag);
        if (is_tag(tag, "/animation")) blank(std::exchange(last_close, tag));
        if (!is_tag(tag, "/library_animations")) continue;
        open = false;
        last_close = {};
    }
    return std::string_view{joined};
}

} // namespace sparkbone::detail
