#pragma once

#include <sparkbone/effects/detail/world_data.hpp>
#include <sparkbone/particles/detail/output_lanes.hpp>

// The boxes round what instances draw.
namespace sparkbone::detail {

/// How far a particle draws from its centre.
template <Real F> SPARKBONE_DETAIL_INLINE F reach_of(const DrawPlan& draw, const BasicEffectParticle<F>& p) {
    F reach = abs(p.size) * draw.reach_by_size;
    if (draw.varies_aspect) reach *= maximum(abs(p.aspect), F{1.0f});
    return draw.reach_by_speed > 0 ? mul_add(length(p.velocity), F{draw.reach_by_speed}, reach) : reach;
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Grows each owner's box round its particles in a page, and returns the square of their greatest speed.
SPARKBONE_DETAIL_KERNEL float grow_boxes(const DrawPlan& shared, Columns columns, std::size_t count, std::uint32_t only,
                                         Instance* instances) {
    const DrawPlan draw = shared;
    const auto grow = [&](std::uint32_t slot, Quad low, Quad high) SPARKBONE_DETAIL_LAMBDA {
        // In this order, a value that is not a number is passed over.
        Instance& instance = instances[slot];
        lesser(low, Quad::load(&instance.low.x)).store(&instance.low.x);
        greater(high, Quad::load(&instance.high.x)).store(&instance.high.x);
    };
    Floats fastest = 0.0f;
    const auto for_each_place = [&](const auto& use) SPARKBONE_DETAIL_LAMBDA {
        const auto group = [&](std::size_t offset, Mask in_page) SPARKBONE_DETAIL_LAMBDA {
            const auto p = load_particle<EffectLanes>(columns.data + offset, columns.stride);
            const Mask live = in_page && life_unless_lost(p.life, p.position) > 0.0f;
            fastest = maximum(select(live, dot(p.velocity, p.velocity), 0.0f), fastest);
            use(offset, with_w(p.position, reach_of(draw, p)), live);
        };
        std::size_t offset = 0;
        for (; offset + lane_count <= count; offset += lane_count) group(offset, true);
        if (offset < count) group(offset, mask_from_bits(live_lanes(count - offset)));
    };
    if (only == no_slot) {
        for_each_place([&](std::size_t offset, const Vec4<Floats>& place, Mask live) SPARKBONE_DETAIL_LAMBDA {
            const unsigned lanes = live.bits();
            lanes_to_quads(place, [&](std::size_t lane, Quad quad) SPARKBONE_DETAIL_LAMBDA {
                if ((lanes >> lane & 1U) != 0) [[likely]]
                    grow(word_at(columns, owner_column, offset + lane), quad, quad);
            });
        });
    } else {
        Vec4<Floats> low{Floats{endless}};
        Vec4<Floats> high{Floats{-endless}};
        for_each_place([&](std::size_t, const Vec4<Floats>& place, Mask live) SPARKBONE_DETAIL_LAMBDA {
            low = minimum(select(live, place, glm::vec4{endless}), low);
            high = maximum(select(live, place, glm::vec4{-endless}), high);
        });
        grow(only, Quad::of(make_vec<4>([&](glm::length_t i) { return across_lanes(low[i], minimum<float>); })),
             Quad::of(make_vec<4>([&](glm::length_t i) { return across_lanes(high[i], maximum<float>); })));
    }
    return across_lanes(fastest, maximum<float>);
}

/// `Aabb::transformed` without a matrix, which would be most of a small instance's step.
inline Aabb box_in_world(const PackedVec<4>& low, const PackedVec<4>& high, const Frame& frame) {
    const Quad axis = Quad::load(&frame.rotation.x);
    const auto turned = [&](Quad v) SPARKBONE_DETAIL_LAMBDA {
        const Quad twice = cross3(axis + axis, v);
        return mul_add(twice, axis.shuffle<3, 3, 3, 3>(), v) + cross3(axis, twice);
    };
    const Quad half_scale = Quad::load(&frame.scale.x) * Quad::of(0.5f, 0.5f, 0.5f, 0);
    const Quad half = (Quad::load(&high.x) - Quad::load(&low.x)) * half_scale;
    const auto reach_along = [&](Quad one_axis) SPARKBONE_DETAIL_LAMBDA {
        const Quad edge = turned(half * one_axis);
        return flip_by(edge, edge);
    };
    const Quad reach =
        reach_along(Quad::of(1, 0, 0, 0)) + reach_along(Quad::of(0, 1, 0, 0)) + reach_along(Quad::of(0, 0, 1, 0));
    const Quad center =
        turned((Quad::load(&high.x) + Quad::load(&low.x)) * half_scale) + Quad::load(&frame.translation.x);
    return {glm::vec3{(center - reach).xyzw()}, glm::vec3{(center + reach).xyzw()}};
}

} // namespace SPARKBONE_DETAIL_ISA

/// The two ends of a layer's beams in one instance, in the world.
class BeamEnds {
public:
    BeamEnds(const WorldData& world, const LayerPlan& layer, const Instance& instance)
        : beams_(*std::get_if<fx::Beams>(&layer.desc->renderer)) {
        const PackedVec<4>* const parameters = world.kinds[instance.kind].parameters_of(instance.row);
        const Transform frame = instance.frame.transform();
        const auto place = [&](const fx::BeamEnd& end, const Drive& drive) {
            const glm::vec3 given{drive.of(parameters)};
            if (end.anchor == fx::Anchor::world) return drive.fixed() ? given + world.shifted : given;
            return end.anchor == fx::Anchor::instance ? frame.point(given) : frame.vector(given);
        };
        from_ = place(beams_.from, layer.draw.beam_from);
        to_ = place(beams_.to, layer.draw.beam_to);
        jitter = std::abs(layer.draw.jitter.of(parameters).x) * instance.frame.size;
    }

    [[nodiscard]] glm::vec3 from(const glm::vec3& particle) const {
        return beams_.from.anchor == fx::Anchor::particle ? particle + from_ : from_;
    }
    [[nodiscard]] glm::vec3 to(const glm::vec3& particle) const {
        return beams_.to.anchor == fx::Anchor::particle ? particle + to_ : to_;
    }
    /// Round the beams of particles that are within a box.
    [[nodiscard]] Aabb box(const Aabb& particles, float reach) const {
        Aabb ends{from(particles.low), from(particles.high)};
        ends.add(Aabb{to(particles.low), to(particles.high)});
        return {ends.low - (reach + jitter), ends.high + (reach + jitter)};
    }

    float jitter = 0;

private:
    const fx::Beams& beams_;
    glm::vec3 from_{0};
    glm::vec3 to_{0};
};

/// Takes the box that a step has grown into the world, with the instance's beams.
inline void place_box(const WorldData& world, Instance& instance) {
    const Aabb own = instance.box();
    if (own.empty()) return;
    const Aabb centers = box_in_world(instance.low, instance.high, instance.frame);
    const float reach = instance.high.w * instance.frame.size;
    Aabb box{centers.low - reach, centers.high + reach};
    const Kind& kind = world.kinds[instance.kind];
    for (const LayerPlan& layer : kind.plan->layers)
        if (std::holds_alternative<fx::Beams>(layer.desc->renderer) &&
            kind.state(instance.row, layer.index).particles > 0)
            box.add(BeamEnds{world, layer, instance}.box(centers, reach));
    instance.set_box(box);
}

/// In the world.
inline Aabb box_of_trail(const LayerPlan& layer, std::span<const TrailPoint> points, const Frame& frame) {
    Aabb box;
    float size = 0;
    for (const TrailPoint& point : points) {
        box.add(glm::vec3{point.position});
        size = maximum(size, std::abs(point.size));
    }
    if (box.empty()) return box;
    if (!layer.trails_in_world()) {
        box = box_in_world(PackedVec<4>{glm::vec4{box.low, 0}}, PackedVec<4>{glm::vec4{box.high, 0}}, frame);
        size *= frame.size;
    }
    return {box.low - size * layer.draw.reach_by_size, box.high + size * layer.draw.reach_by_size};
}

} // namespace sparkbone::detail
