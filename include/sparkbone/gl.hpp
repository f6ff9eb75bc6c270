#pragma once

// Draws particles and characters with OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2. Objects own their GL resources, need
// their context to be current, and leave the GL state as they found it. Include your GL loader first.

#include <sparkbone/gl/mesh_renderer.hpp>
#include <sparkbone/gl/particle_renderers.hpp>
