#pragma once

#include "quit.hpp"

#include <sparkbone/animation/model.hpp>
#include <sparkbone/graph/motion_database.hpp>

namespace example {

/// Clips for motion matching, with the rig that they are for. Y is up, in metres.
struct Takes {
    sb::Rig rig;
    sb::MotionDatabaseDesc desc;
    std::vector<std::string> warnings{};
};

/// The built-in figure's stand, walks and runs.
Takes figure_takes();

/// Scales a humanoid by the usual unit that gives its legs a person's length.
sb::Result<sb::Model> in_metres(sb::Model model);

/// Every BVH file in a folder, by name, without two frames at each end. Its unit is found from the length of the legs.
/// The stance is one second into the first take that has "stand" or "idle" in its name, or else into the first.
sb::Result<Takes> load_takes(const std::string& folder);

/// The same takes on another humanoid.
sb::Result<Takes> retargeted(const Takes& takes, const sb::Rig& rig);

/// `MotionDatabase::create`, which is slow to compile in each file.
sb::Result<sb::MotionDatabase> build_database(const Takes& takes);

} // namespace example
