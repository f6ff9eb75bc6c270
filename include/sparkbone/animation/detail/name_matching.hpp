#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone::detail {

/// A name without its namespace or case: exporters write "mixamorig:Hips", "mixamorig1:Hips" and "Armature|hips".
inline std::string bare_name(std::string_view name) {
    std::string bare{name.substr(name.find_last_of(":|") + 1)};
    for (char& letter : bare) letter = lower_case(letter);
    if (bare.starts_with("mixamorig_")) bare.erase(0, 10);
    return bare;
}

/// For each joint of `from`, the joint of `to` with its name. Repeated names pair up in order.
inline std::vector<std::size_t> match_by_name(const Rig& from, const Rig& to) {
    std::vector<std::size_t> matches(from.size(), no_joint);
    std::vector<bool> taken(to.size());
    for (const bool exact : {true, false}) {
        std::vector<std::pair<std::string, std::size_t>> names;
        names.reserve(to.size());
        for (std::size_t joint = 0; joint < to.size(); ++joint)
            names.emplace_back(exact ? to.name(joint) : bare_name(to.name(joint)), joint);
        std::sort(names.begin(), names.end());
        for (std::size_t joint = 0; joint < from.size(); ++joint) {
            const std::pair<std::string, std::size_t> wanted{exact ? from.name(joint) : bare_name(from.name(joint)), 0};
            for (auto it = std::lower_bound(names.begin(), names.end(), wanted);
                 matches[joint] == no_joint && it != names.end() && it->first == wanted.first; ++it) {
                if (taken[it->second]) continue;
                matches[joint] = it->second;
                taken[it->second] = true;
            }
        }
    }
    return matches;
}

} // namespace sparkbone::detail
