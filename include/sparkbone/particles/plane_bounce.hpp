#pragma once

#include <sparkbone/particles/collision_response.hpp>
#include <sparkbone/particles/schedule.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Points bouncing off a lone plane, the commonest collision. A branch on each hit would be mispredicted, so the main
/// loop only notes the hits of a tile, and a second one visits them. Such a bounce mirrors the depth and needs no point
/// of contact.
class PlaneBounce {
    static constexpr std::size_t most_groups = tile_size / lane_count;

    struct Notes {
        Floats start_heights[most_groups];
        Floats start_rises[most_groups];
        std::uint32_t hits[most_groups + lane_count];
    };

public:
    /// The stage that takes the notes.
    struct Watch {
        glm::vec3 normal;
        float level;
        Notes* notes;

        SPARKBONE_DETAIL_INLINE void operator()(const BasicParticle<Floats>& p, const PlacedTick& tick) const {
            const std::size_t group = tick.offset / lane_count;
            notes->start_heights[group] = dot(tick.start_position, normal);
            notes->start_rises[group] = dot(tick.start_velocity, normal);
            notes->hits[group] = (dot(p.position, normal) < level).bits();
        }
    };

    static bool suffices(const CollisionResponse& response, const Pass& pass) {
        return response.radius == 0 && response.friction <= 0 && !response.kill && pass.contacts == nullptr;
    }

    PlaneBounce(const CollisionResponse& response, const Plane& plane)
        : response_(response), normal_(normalize_or(plane.normal, glm::vec3{0})), level_(dot(plane.point, normal_)) {}

    [[nodiscard]] Watch watch() { return {normal_, level_, &notes_}; }

    SPARKBONE_DETAIL_KERNEL void apply(Columns tile, std::size_t count) {
        const std::size_t groups = divide_up(count, lane_count);
        Uints{0U}.store(notes_.hits + groups);
        for (std::size_t first = 0; first < groups; first += 64) {
            std::uint64_t left = 0;
            for (std::size_t i = 0; i < minimum<std::size_t>(groups - first, 64); i += lane_count)
                left |= std::uint64_t{(Uints::load(notes_.hits + first + i) != 0U).bits()} << i;
            for (; left != 0; left &= left - 1) bounce(tile, first + static_cast<std::size_t>(std::countr_zero(left)));
        }
    }

private:
    SPARKBONE_DETAIL_INLINE void bounce(Columns tile, std::size_t group) const {
        const Mask hit = mask_from_bits(notes_.hits[group]);
        change_in_place<BasicParticle<Floats>, motion_fields>(
            tile.data + group * lane_count, tile.stride, [&](BasicParticle<Floats>& p) SPARKBONE_DETAIL_LAMBDA {
                const Impact<Floats> impact{response_, -dot(p.velocity, normal_), -notes_.start_rises[group]};
                const Floats sunk_before = maximum(level_ - notes_.start_heights[group], 0.0f);
                const Floats sunk_since = maximum(level_ - dot(p.position, normal_) - sunk_before, 0.0f);
                const Floats lift = mul_add(sunk_since, impact.bounce, sunk_since) + sunk_before;
                p.velocity = mul_add(normal_, select(hit, impact.push, 0.0f), p.velocity);
                p.position = mul_add(normal_, select(hit, lift, 0.0f), p.position);
            });
    }

    CollisionResponse response_;
    glm::vec3 normal_;
    float level_;
    Notes notes_;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
