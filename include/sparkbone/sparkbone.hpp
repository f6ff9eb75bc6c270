#pragma once

#include <sparkbone/animation/stride.hpp>
#include <sparkbone/animation/twist.hpp>
#include <sparkbone/animation_tools.hpp>
#include <sparkbone/core/state.hpp>
#include <sparkbone/particles.hpp>
#include <sparkbone/rigged/body_collider.hpp>
#include <sparkbone/rigged/skin_emitter.hpp>
#include <sparkbone/rigged/socket.hpp>
