#pragma once

// Particle systems as compute shaders, for any graphics API. <sparkbone/gl/compute.hpp> runs them on OpenGL 4.3.

#include <sparkbone/gpu/commands.hpp>
#include <sparkbone/gpu/system.hpp>
#include <sparkbone/gpu/traced.hpp>
