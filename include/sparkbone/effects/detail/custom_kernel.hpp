#pragma once

#include <sparkbone/core/detail/held_asset.hpp>
#include <sparkbone/effects/detail/owners.hpp>
#include <sparkbone/effects/particle.hpp>
#include <sparkbone/particles/detail/pass.hpp>

// The loop round a module that sees all of a particle: a user's own, or one of ours that turns or reshapes it.
namespace sparkbone::detail {

/// One page in one step.
struct PageWork {
    Columns columns;
    Pass pass;
    Owners owners;
    Columns start; // Positions and velocities from before the step, if the layer needs them.
    ConstColumns next{columns.data, columns.stride};
    bool carried = false; // Those were in the frames that their instances had before they moved.
};

inline namespace SPARKBONE_DETAIL_ISA {

using EffectLanes = BasicEffectParticle<Floats>;

/// What a user's module gets as its third argument.
class ModuleFields {
public:
    SPARKBONE_DETAIL_INLINE ModuleFields(const OwnerLanes& owners, std::span<const Drive> fields)
        : owners_(owners), fields_(fields) {}

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<Floats> color(std::size_t index) const {
        SPARKBONE_ASSERT(index < fields_.size(), "a module asked for a field that it was not added with");
        return owners_.color(fields_[index]);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<Floats> vector(std::size_t index) const { return xyz(color(index)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Floats number(std::size_t index) const { return color(index).x; }

private:
    const OwnerLanes& owners_;
    std::span<const Drive> fields_;
};

template <class F>
concept TakesFields = std::invocable<const F&, EffectLanes&, BasicTick<Floats>&, const ModuleFields&>;
template <class F>
concept TakesTick = std::invocable<const F&, EffectLanes&, BasicTick<Floats>&>;

/// Runs one of ours, which changes only what a layer adds to a particle.
template <Object Module> SPARKBONE_DETAIL_KERNEL void run_shaping(const Module& shared, const PageWork& work) {
    const Pass pass = work.pass;
    const Module module = shared;
    const Columns columns = work.columns;
    for_each_group(pass, [&](const Group& group) SPARKBONE_DETAIL_LAMBDA {
        Loaded<EffectLanes, Field::extra> lanes{columns, group.offset};
        module(lanes.particle, group.dt);
        lanes.store_changes();
        return 0U;
    });
}

/// Runs a user's, and marks the particles that it kills or loses.
template <Object F>
SPARKBONE_DETAIL_KERNEL void run_custom(const void* erased, const PageWork& shared, std::span<const Drive> fields,
                                        std::uint32_t seed) {
    const F& functor = *static_cast<const F*>(erased);
    const PageWork work = shared;
    for_each_group(work.pass, [&](const Group& group) SPARKBONE_DETAIL_CALLER_LAMBDA {
        Loaded<EffectLanes, Field::all> lanes{work.columns, group.offset};
        EffectLanes& p = lanes.particle;
        const OwnerLanes owners{work.owners, group.offset};
        BasicTick<Floats> tick = make_tick(work.pass, group, p);
        recall_start(tick, work.start, group.offset);
        // By the instance's own clock, so that a seed plays the same way whenever it is spawned.
        tick.random = BasicRandom<Floats>{seed, p.id + scramble(bits_of(owners.clock()))};
        const auto call = [&](EffectLanes& particle, BasicTick<Floats>& now) SPARKBONE_DETAIL_CALLER_LAMBDA {
            if constexpr (TakesFields<F>) functor(particle, now, ModuleFields{owners, fields});
            else functor(particle, now);
        };
        call_update<Field::all>(call, p, tick);
        lanes.store_changes();
        const Vec4<Floats> rest = p.color + p.orientation + Vec4<Floats>{p.size, p.rotation, p.aspect, p.frame};
        return dead_lanes(life_unless_lost<Floats>(p.life, p.position + p.velocity + xyz(rest) + rest.w));
    });
}

} // namespace SPARKBONE_DETAIL_ISA

/// A user's functor, with the loop that was compiled round it.
struct CustomKernel {
    Shared<AnyObject> functor;
    void (*run)(const void*, const PageWork&, std::span<const Drive>, std::uint32_t) = nullptr;

    CustomKernel() = default;
    template <Object F>
        requires(!std::same_as<F, CustomKernel>)
    explicit CustomKernel(F module) : functor(AnyObject{new F(std::move(module))}), run(&run_custom<F>) {}
};

} // namespace sparkbone::detail
