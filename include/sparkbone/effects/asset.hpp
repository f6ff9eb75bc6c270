#pragma once

#include <sparkbone/effects/detail/plan.hpp>

namespace sparkbone {

/// A checked effect that a world can play. It never changes, and copies share it.
class EffectAsset {
public:
    /// An effect with no layers.
    EffectAsset() = default;

    /// Checks and prepares a description. The error names the field, as in `layers[1].modules[0].strength`.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<EffectAsset> create(EffectAssetDesc desc, const EffectLibrary& library = {});

    /// What it was made from.
    [[nodiscard]] const EffectAssetDesc& desc() const { return internals().desc; }
    /// Seconds until its last birth from a rate or burst, or `endless`.
    [[nodiscard]] float emission_time() const { return internals().ends_at; }
    /// Whether both are copies of one asset.
    bool operator==(const EffectAsset&) const = default;

private:
    friend detail::Access;

    [[nodiscard]] const detail::EffectPlan& internals() const {
        static const detail::EffectPlan nothing;
        return plan_ ? *plan_ : nothing;
    }
    template <detail::Object Visit> void visit_assets(Visit visit) const {
        visit(detail::AssetKind::effect, internals().identity, *this);
    }

    detail::Shared<detail::EffectPlan> plan_;
};

/// Checks a description as `EffectAsset::create` does, without preparing it.
SPARKBONE_DETAIL_ON_DEMAND
Result<void> validate(const EffectAssetDesc& desc, const EffectLibrary& library = {});

} // namespace sparkbone

#include <sparkbone/effects/detail/asset_impl.hpp>
