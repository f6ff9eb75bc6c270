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

sb::RigDesc figure_joints();
std::vector<sb::Clip> make_figure_clips(const sb::Rig& rig);

/// A knight on the figure's joints, with more for a cape and a plume on springs, and the clips of an action game. Those
/// that travel or turn have root motion. Their events are in graphs/hero.graph.json.
sb::Model make_hero();
std::vector<sb::Clip> make_hero_clips(const sb::Rig& rig);
/// Gives another humanoid those of the hero's clips whose names it lacks.
sb::Model with_hero_moves(sb::Model model);

/// A straw man on a post, as tall as the hero, facing +Z.
sb::Mesh make_dummy();
/// The hero's sword: along +Z, with its grip at the origin and its edges on Y.
sb::Mesh make_hero_sword();

} // namespace example
