#pragma once

#include "support/quit.hpp"

#include <sparkbone/effects/desc.hpp>

namespace editor {

/// When a layer can have particles, in seconds from the spawn. Either end may be `endless` or more.
struct LayerSpan {
    float first_birth = 0;
    float last_birth = 0;
    float last_death = 0;
};

/// An estimate from the fields alone, for each layer of a valid effect.
std::vector<LayerSpan> layer_spans(const sb::EffectAssetDesc& effect);

} // namespace editor
