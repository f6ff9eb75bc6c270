#pragma once

#include <sparkbone/effects/detail/batching.hpp>
#include <sparkbone/effects/world.hpp>

namespace sparkbone {

/// What a renderer can do with a list.
struct EffectDrawListOptions {
    /// Sprites of up to this many transparent materials share a batch, and so are sorted together. Raise it if your
    /// shader can choose a texture for each sprite. It counts as 1 without `premultiply`.
    std::size_t materials_per_batch = 1;
    bool premultiply = true; ///< For blending with (ONE, ONE_MINUS_SRC_ALPHA). If off, blend as each material says.
    std::size_t max_vertices = 6000000; ///< Of all trails, ribbons and beams. It reserves nothing.
};

/// What one view sees of a world, as a few batches. It allocates only when given more than ever before.
class EffectDrawList {
public:
    /// An empty list.
    explicit EffectDrawList(const EffectDrawListOptions& options = {}, const Allocator& allocator = {})
        : batcher_(options.materials_per_batch, options.premultiply, options.max_vertices, allocator) {}

    /// Culls, sorts and writes. What it then holds is valid until it is filled again, or an asset leaves the world.
    template <Executor E = Serial> void fill(const EffectWorld& world, const EffectView& view, E&& executor = {}) {
        batcher_.fill(detail::Access::internals(world), view, detail::AnyExecutor{executor});
    }

    /// In the order to draw them: the opaque ones, and then the transparent ones from the back.
    [[nodiscard]] std::span<const EffectBatch> batches() const { return batcher_.batches(); }
    /// The lights of the instances in view, brightest first.
    [[nodiscard]] std::span<const EffectLight> lights() const { return batcher_.lights(); }
    /// How many trails, ribbons and beams did not fit in `max_vertices`.
    [[nodiscard]] std::size_t strips_left_out() const { return batcher_.strips_left_out(); }

private:
    friend detail::Access;

    detail::Batcher<>& internals() { return batcher_; }

    detail::Batcher<> batcher_;
};

} // namespace sparkbone
