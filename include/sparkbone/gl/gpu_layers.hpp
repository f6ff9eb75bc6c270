#pragma once

// Runs the layers of effects that ask for the GPU, with OpenGL 4.3. Include your GL loader first.

#include <sparkbone/gl/detail/layer_offload.hpp>
#include <sparkbone/gl/effect_renderer.hpp>

namespace sparkbone::gl {

/// Keeps the particles of one world's GPU layers. The world still gives birth to them, and this then takes them over.
/// They are no part of the world's counts, snapshots or saved states. It needs its context to be current.
class GpuLayers {
public:
    /// The error says why there is no GPU for them. Memory is taken as it is needed, and particles beyond
    /// `max_particles` stay on the CPU.
    static Result<GpuLayers> create(std::size_t max_particles = 4'000'000, const Allocator& allocator = {}) {
        const Result<std::size_t> limit = detail::largest_storage_buffer();
        if (!limit) return limit.error();
        return GpuLayers{max_particles, minimum<std::size_t>(*limit, 0xffffffffU), allocator};
    }

    /// Call it in place of `world.update`. The world always advances: an error names a layer that the GPU has failed
    /// to run, and whose births stay on the CPU from then on.
    template <Executor E = Serial> Result<void> update(EffectWorld& world, float dt, E&& executor = {}) {
        detail::WorldData& data = detail::Access::internals(world);
        detail::LayerOffload offload{pools_, data};
        detail::Stepper{data, detail::AnyExecutor{executor}, &offload}.update(dt);
        return offload.finish();
    }

    /// Call it in place of `list.fill`, and draw the list before you fill one for another view.
    template <Executor E = Serial>
    Result<void> fill(EffectDrawList& list, const EffectWorld& world, const EffectView& view, E&& executor = {}) {
        const detail::WorldData& data = detail::Access::internals(world);
        detail::LayerSprites sprites{pools_, data};
        detail::Access::internals(list).fill(data, view, detail::AnyExecutor{executor}, &sprites);
        return sprites.outcome;
    }

    /// Drops all of its particles, as after restoring the world or to serve another. It keeps its shaders.
    void clear() { pools_.pools.clear(); }

    /// How many particles it holds. Deaths count a frame or two late.
    [[nodiscard]] std::size_t particles() const { return pools_.particles(); }
    /// The same for one layer of one instance.
    [[nodiscard]] std::size_t particles(EffectHandle handle, std::size_t layer) const {
        std::size_t total = 0;
        for (const detail::LayerPool& pool : pools_.pools)
            if (const detail::Seat* const seat = pool.layer().index == layer ? pool.seats.find(handle) : nullptr)
                total += seat->estimate().count;
        return total;
    }
    /// Waits for the GPU, and gives those particles in world space. It is for tests and tools.
    [[nodiscard]] std::vector<EffectParticle> read_back(const EffectWorld& world, EffectHandle handle,
                                                        std::size_t layer) const {
        std::vector<EffectParticle> found;
        const detail::Instance* const owner = detail::Access::internals(world).find(handle);
        for (const detail::LayerPool& pool : pools_.pools)
            if (owner != nullptr && pool.layer().index == layer)
                for (const EffectParticle& p : pool.read_back(handle))
                    found.push_back(detail::in_world(owner->frame, p));
        return found;
    }

private:
    GpuLayers(std::size_t max_particles, std::size_t largest_buffer, const Allocator& allocator)
        : pools_{max_particles, largest_buffer, detail::List<detail::LayerPool>{allocator},
                 detail::List<const detail::LayerPlan*>{allocator}} {}

    detail::LayerPools pools_;
};

} // namespace sparkbone::gl
