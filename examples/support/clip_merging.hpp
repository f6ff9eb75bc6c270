#pragma once

#include "quit.hpp"

#include <sparkbone/animation/model.hpp>

namespace example {

enum class Matching : std::uint8_t { automatic, bind, retarget };

struct MergeOptions {
    Matching matching = Matching::automatic;
    /// A take whose middle frame stands upright, for either rig if its rest pose does not.
    std::optional<sb::Clip> stance{};
};

/// Adds the clips of another file to a model, named after that file, and prints what it did. Both must have the same up
/// axis and, where they are known, the same units.
sb::Result<void> merge_clips(sb::Model& model, const sb::Model& source, const std::string& file_name,
                             const MergeOptions& options);

/// Whether binding by name would play one rig's clips on another as they are meant.
bool binds_faithfully(const sb::Rig& from, const sb::Rig& to);

sb::Clip renamed(const sb::Clip& clip, const std::string& name);

} // namespace example
