#pragma once

#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/model.hpp>

namespace sparkbone {

/// The same model in other units or with another up axis, baked into its rig, meshes, clips and springs. A zero in `to`
/// keeps that convention. Where the file gave none, set `model.conventions` first.
inline Result<Model> convert(Model model, const Conventions& to);

} // namespace sparkbone

#include <sparkbone/animation/detail/convert_impl.hpp>
