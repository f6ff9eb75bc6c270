#pragma once

// What prepares clips and models, apart from animation.hpp so that the files which only play them compile sooner.

#include <sparkbone/animation.hpp>
#include <sparkbone/animation/bind.hpp>
#include <sparkbone/animation/clip_edit.hpp>
#include <sparkbone/animation/compress.hpp>
#include <sparkbone/animation/convert.hpp>
#include <sparkbone/animation/gait.hpp>
#include <sparkbone/animation/mesh_edit.hpp>
#include <sparkbone/animation/mirror.hpp>
#include <sparkbone/animation/outfit.hpp>
#include <sparkbone/animation/retarget.hpp>
#include <sparkbone/animation/root_motion.hpp>
#include <sparkbone/animation/springs.hpp>
