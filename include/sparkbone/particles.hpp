#pragma once

#include <sparkbone/core/gather.hpp>
#include <sparkbone/core/noise.hpp>
#include <sparkbone/particles/collision.hpp>
#include <sparkbone/particles/effect.hpp>
#include <sparkbone/particles/effect_fields.hpp>
#include <sparkbone/particles/feed.hpp>
#include <sparkbone/particles/look.hpp>
#include <sparkbone/particles/motion.hpp>
#include <sparkbone/particles/output.hpp>
#include <sparkbone/particles/ribbon.hpp>
#include <sparkbone/particles/shapes.hpp>
#include <sparkbone/particles/sort.hpp>
#include <sparkbone/particles/system.hpp>
#include <sparkbone/particles/trails.hpp>
