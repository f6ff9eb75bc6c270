#pragma once

#include <sparkbone/effects/batch.hpp>
#include <sparkbone/effects/detail/step_scratch.hpp>

namespace sparkbone::detail {

struct GroupStep;

/// Whatever takes layers' particles out of a world, to step them on the GPU. The world gives birth to them as to any
/// others, and keeps nothing of those that are taken.
class Offload {
public:
    /// Steps what it holds of the step's instances. Returns whether it has a part in their kind at all.
    virtual bool advance(const GroupStep& group, const KindStep& step) = 0;
    /// Comes after the step's births.
    virtual void take(const GroupStep& group, const KindStep& step) = 0;
    /// No fewer than it holds of one instance's layer.
    [[nodiscard]] virtual std::uint32_t held(std::uint32_t slot, const LayerPlan& layer) const = 0;
    /// Widens an instance's box round what it holds of that, and returns whether it may hold anything.
    virtual bool cover(std::uint32_t slot, const EffectPlan& plan, Instance& instance) const = 0;

protected:
    ~Offload() = default;
};

/// The same for a draw list.
class OffloadedSprites {
public:
    /// The layer of each of its pools, or null for one that is empty.
    [[nodiscard]] virtual std::span<const LayerPlan* const> layers() const = 0;
    virtual GpuSprites write(std::uint32_t pool, const Viewpoint& eye, bool sorted, bool premultiply) = 0;

protected:
    ~OffloadedSprites() = default;
};

} // namespace sparkbone::detail
