#pragma once

#include <sparkbone/io/detail/ufbx_context.hpp>

namespace sparkbone::detail {

/// One morph. A blend channel has one for its final shape and one for each in-between. As the channel's weight moves,
/// the mesh goes in straight lines through its shapes, and through no shape at 0. The first and last lines carry on.
struct UfbxShape {
    const ufbx_blend_channel* channel;
    std::size_t index; // Among the channel's shapes, which are in order of weight.

    [[nodiscard]] const ufbx_blend_shape& offsets() const { return *channel->keyframes[index].shape; }
    [[nodiscard]] std::string_view name() const {
        return view_of(&offsets() == channel->target_shape ? channel->name : offsets().name);
    }

    [[nodiscard]] float weight(double of_channel) const {
        const ufbx_blend_keyframe_list& shapes = channel->keyframes;
        std::size_t zero = 0; // The place of no shape among the stops.
        while (zero < shapes.count && shapes[zero].target_weight < 0) ++zero;
        const auto stop = [&](std::size_t i) { return i == zero ? 0.0 : shapes[i > zero ? i - 1 : i].target_weight; };
        std::size_t to = 1;
        while (to < shapes.count && stop(to) <= of_channel) ++to;
        const std::size_t own = index >= zero ? index + 1 : index;
        if ((own != to && own + 1 != to) || stop(to) == stop(to - 1)) return 0;
        const double share = (of_channel - stop(to - 1)) / (stop(to) - stop(to - 1));
        return static_cast<float>(own == to ? share : 1 - share);
    }
};

/// Adds a mesh's morphs to a list.
inline Result<void> list_shapes(const ufbx_mesh& mesh, std::vector<UfbxShape>& shapes, UfbxContext& context) {
    for (const ufbx_blend_deformer* deformer : mesh.blend_deformers) {
        SPARKBONE_DETAIL_TRY(context.effort.spend(1 + deformer->channels.count));
        for (const ufbx_blend_channel* channel : deformer->channels) {
            for (std::size_t i = 0; i < channel->keyframes.count; ++i) {
                SPARKBONE_DETAIL_TRY(context.effort.spend(channel->keyframes.count));
                SPARKBONE_DETAIL_TRY(context.budget.push(shapes, {channel, i}));
            }
        }
    }
    return {};
}

} // namespace sparkbone::detail
