#pragma once

#include <sparkbone/animation/blend_space.hpp>
#include <sparkbone/animation/bounds.hpp>
#include <sparkbone/animation/foot_placement.hpp>
#include <sparkbone/animation/ik.hpp>
#include <sparkbone/animation/inertializer.hpp>
#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/paced_palette.hpp>
#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/animation/skinner.hpp>
#include <sparkbone/animation/state_machine.hpp>
#include <sparkbone/core/executor.hpp>
