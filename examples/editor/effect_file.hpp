#pragma once

#include "support/quit.hpp"

#include <sparkbone/effects/desc.hpp>

#include <span>

// The library's reader, writer and checks, which are slow to compile and so are compiled once.
namespace editor {

sb::Result<sb::EffectAssetDesc> read_effect(std::span<const std::uint8_t> file);
sb::Result<std::string> effect_text(const sb::EffectAssetDesc& effect);
/// What is wrong with it, as in "layers[1].delay: must be from 0 to 1e+06, not -1"; empty if nothing is.
std::string find_fault(const sb::EffectAssetDesc& effect);

} // namespace editor
