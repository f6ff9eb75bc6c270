#pragma once

#include "support/quit.hpp"

#include <sparkbone/effects/desc.hpp>

// Layers and parameters are referred to by name, so their names must differ and references must follow them.
namespace editor {

const std::string& name_of(const sb::fx::Parameter& parameter);

/// `wanted`, with a number after it if it is taken.
std::string free_layer_name(const sb::EffectAssetDesc& effect, const std::string& wanted);
std::string free_parameter_name(const sb::EffectAssetDesc& effect, const std::string& wanted);

/// Makes the layers that spawn from `from` spawn from `to`, which may be empty for none.
void redirect_sources(sb::EffectAssetDesc& effect, const std::string& from, const std::string& to);
/// The same for the fields that a parameter drives.
void redirect_driven(sb::EffectAssetDesc& effect, const std::string& from, const std::string& to);

} // namespace editor
