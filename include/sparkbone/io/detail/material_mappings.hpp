#pragma once

#include <sparkbone/animation/material.hpp>

namespace sparkbone::detail {

/// In the order of `material_images`.
inline constexpr Mapping Material::* material_mappings[] = {
    &Material::base_color_mapping, &Material::metallic_roughness_mapping, &Material::normal_mapping,
    &Material::occlusion_mapping, &Material::emissive_mapping};

} // namespace sparkbone::detail
