#pragma once

// Layered effects, and a world that plays them by the thousand. Files are read by <sparkbone/io/effect.hpp>.

#include <sparkbone/effects/asset.hpp>
#include <sparkbone/effects/draw_list.hpp>
#include <sparkbone/effects/fields.hpp>
#include <sparkbone/effects/quads.hpp>
#include <sparkbone/effects/world.hpp>
