#pragma once

#include "quit.hpp"

#include <sparkbone/animation/model.hpp>

namespace example {

/// A person 1.8 m tall, built in code: Y is up and it faces +Z. Its clips are Walk, Run, Idle, Dance and Swing.
/// `cell` is the size of its triangles, in metres.
sb::Model make_figure(float cell = 0.016f);

/// The speeds that the feet of Walk and Run were made for, in metres per second.
inline constexpr float figure_walk_speed = 1.15f;
inline constexpr float figure_run_speed = 3.6f;

std::vector<sb::Clip> make_figure_clips(const sb::Rig& rig);

} // namespace example
