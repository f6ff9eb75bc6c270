#pragma once

#include <sparkbone/effects/detail/sprite_shapes.hpp>
#include <sparkbone/effects/detail/visibility.hpp>

// The kernels that turn a page into depths, sprites and meshes.
namespace sparkbone::detail {

/// Where a batch's particles go. Sprites and meshes are both four quads long.
struct PageOutput {
    const std::uint32_t* places; // For each particle in view, padded for looking ahead. Null keeps their order.
    float* items;
    PackedVec<4>* custom; // Null if the batch has none.
    Viewpoint eye;
    bool premultiply;

    static constexpr std::size_t ahead = 32;
};

inline namespace SPARKBONE_DETAIL_ISA {

/// At one depth, a later layer covers an earlier one, and a newer particle an older one.
SPARKBONE_DETAIL_KERNEL void write_page_depths(const SeenPage& page, const Owners& shared, const PackedVec<4>* planes,
                                               float* depths, std::uint32_t* ranks) {
    const Owners owners = shared;
    const ConstColumns columns = page.columns;
    const float bias = page.layer->look().depth_bias;
    const std::uint32_t layer = page.layer->plan->index << 24U;
    std::size_t next = page.first;
    for (std::size_t offset = 0; offset < page.count; offset += lane_count) {
        prefetch_columns<0, 1, 2, id_column, owner_column>(page.next, offset);
        const auto p = load_particle<BasicParticle<Floats>>(columns.data + offset, columns.stride);
        const OwnerLanes lanes{owners, offset};
        const Vec4<Floats> plane =
            lanes.quads([&](std::uint32_t slot) SPARKBONE_DETAIL_LAMBDA { return &planes[slot].x; });
        Floats depth = dot(p.position, xyz(plane)) + plane.w;
        if (bias != 0) depth -= lanes.frame().size * bias;
        const Uints rank = (p.id & 0xffffffU) | layer;
        const unsigned seen = page.lanes_at(offset);
        if (seen == live_lanes(lane_count)) [[likely]] {
            depth.store(depths + next);
            rank.store(ranks + next);
            next += lane_count;
            continue;
        }
        for (unsigned left = seen; left != 0; left &= left - 1, ++next) {
            depths[next] = depth[static_cast<std::size_t>(std::countr_zero(left))];
            ranks[next] = rank[static_cast<std::size_t>(std::countr_zero(left))];
        }
    }
}

/// The three rows of a mesh's matrix.
struct MeshShape {
    template <std::invocable<std::size_t, const Vec4<Floats>&> Write>
    SPARKBONE_DETAIL_INLINE void operator()(const EffectLanes& p, const FrameLanes& frame, const Write& write) const {
        const Vec4<Floats> turn = after(p.orientation, turn_about_z(p.rotation));
        const Vec3<Floats> x = frame.vector(rotate(turn, Vec3<Floats>{p.size, 0.0f, 0.0f}));
        const Vec3<Floats> y = frame.vector(rotate(turn, Vec3<Floats>{0.0f, p.size * p.aspect, 0.0f}));
        const Vec3<Floats> z = frame.vector(rotate(turn, Vec3<Floats>{0.0f, 0.0f, p.size}));
        const Vec3<Floats> center = frame.point(p.position);
        write(0, {x.x, y.x, z.x, center.x});
        write(4, {x.y, y.y, z.y, center.y});
        write(8, {x.z, y.z, z.z, center.z});
    }
};

template <Object Shape>
SPARKBONE_DETAIL_KERNEL void scatter_page(const Shape& shared_shape, const SeenPage& page, const Owners& shared_owners,
                                          const PageOutput& shared_out) {
    const Shape shape = shared_shape;
    const Owners owners = shared_owners;
    const PageOutput out = shared_out;
    const ConstColumns columns = page.columns;
    const Drive color_drive = page.layer->plan->draw.color;
    const Drive intensity = page.layer->plan->draw.intensity;
    const float covering = 1 - color_options(*page.layer, true).glow;
    const bool tinted = page.layer->tinted;
    constexpr std::size_t item = 16;
    float unwanted[item];
    std::size_t next = page.first;
    for (std::size_t offset = 0; offset < page.count; offset += lane_count) {
        const unsigned seen = page.lanes_at(offset);
        if (seen == 0) continue;
        prefetch_columns<0, 1, 2, 8, 9, 10, 11, 12, 14, 15, owner_column>(page.next, offset);
        float* targets[lane_count];
        const std::uint32_t* const later = out.places != nullptr ? out.places + next + PageOutput::ahead : nullptr;
        if (out.places != nullptr && seen == live_lanes(lane_count)) [[likely]] {
            for (std::size_t lane = 0; lane < lane_count; ++lane)
                targets[lane] = out.items + item * out.places[next + lane];
            next += lane_count;
        } else {
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                const bool wanted = (seen >> lane & 1U) != 0;
                targets[lane] =
                    wanted ? out.items + item * (out.places != nullptr ? out.places[next] : next) : unwanted;
                next += wanted ? 1 : 0;
            }
        }
        const auto write = [&](std::size_t at, const Vec4<Floats>& values) SPARKBONE_DETAIL_LAMBDA {
            // Each scattered item waits for a cache line, and the processor cannot guess which. Asked for all at once,
            // they would stall it.
            for (std::size_t lane = at / 4; later != nullptr && lane < lane_count; lane += 4)
                prefetch_line(out.items + item * later[lane]);
            lanes_to_quads(values, [&](std::size_t lane, Quad quad)
                                       SPARKBONE_DETAIL_LAMBDA { quad.store(targets[lane] + at); });
        };
        const OwnerLanes lanes{owners, offset};
        const auto p = load_particle<EffectLanes>(columns.data + offset, columns.stride);
        shape(p, lanes.frame(), write);
        Vec4<Floats> color =
            load_rows<4, Floats>(columns.data + color_column * columns.stride + offset, columns.stride) *
            lanes.color(color_drive);
        if (tinted) color = color * lanes.tint();
        write(12, drawn_color(color, lanes.number(intensity), covering, out.premultiply));
        if (out.custom == nullptr) continue;
        lanes_to_quads(load_particle<EffectLanes>(columns.data + offset, columns.stride).custom,
                       [&](std::size_t lane, Quad quad) SPARKBONE_DETAIL_LAMBDA {
                           if (targets[lane] != unwanted)
                               quad.store(&out.custom[static_cast<std::size_t>(targets[lane] - out.items) / item].x);
                       });
    }
}

SPARKBONE_DETAIL_ON_DEMAND
inline void write_page(const SeenPage& page, const Owners& owners, const PageOutput& out) {
    const SeenLayer& layer = *page.layer;
    if (!std::holds_alternative<fx::Sprites>(layer.plan->desc->renderer))
        return scatter_page(MeshShape{}, page, owners, out);
    with_sprite_shape(*layer.plan, out.eye, layer.material,
                      [&](const auto& shape) { scatter_page(shape, page, owners, out); });
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
