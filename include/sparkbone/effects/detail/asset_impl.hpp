#pragma once

#include <sparkbone/effects/asset.hpp>
#include <sparkbone/effects/detail/planning.hpp>

// The workings of asset.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void>> Result<void> validate(const EffectAssetDesc& desc, const EffectLibrary& library) {
    const std::optional<detail::FieldFault> fault = detail::find_fault(desc, library);
    if (fault) return detail::error("effect: ", fault->path, ": ", fault->cause);
    return {};
}

template <std::same_as<void>>
Result<EffectAsset> EffectAsset::create(EffectAssetDesc desc, const EffectLibrary& library) {
    SPARKBONE_DETAIL_TRY(validate(desc, library));
    EffectAsset asset;
    asset.plan_ = detail::Shared{detail::plan_effect(std::move(desc), library)};
    return asset;
}

} // namespace sparkbone
