#pragma once

#include <sparkbone/particles/detail/quad_writing.hpp>
#include <sparkbone/particles/detail/ramps.hpp>
#include <sparkbone/particles/detail/strip_sides.hpp>

// Turns trails into triangles, one trail in each lane.
namespace sparkbone::detail {

struct TrailPoint {
    PackedVec<3> position{0}; // Read as a quad, with the size.
    float size = 0;
    PackedVec<4> color{0};
    float age = 0;
};

template <AnyArchive A> void visit_trail_point(TrailPoint& point, A& archive) {
    archive(point.position, point.size, point.color);
    archive.zero_or_between(point.age, 0, std::numeric_limits<float>::max(), "a point's age");
}

/// A trail, and where its quads go. There may be room for fewer than it has.
struct TrailJob {
    const TrailPoint* points;
    std::size_t last;
    ColorVertex* out;
    std::size_t quads;
};

struct TrailLook {
    Ramps<CurveKey> width;
    Ramps<GradientKey> color;
    ColorOptions options;
    float lifetime;
};

inline namespace SPARKBONE_DETAIL_ISA {

/// The points of a trail in each lane. Past its end, a trail repeats its last point.
class TrailLanes {
public:
    SPARKBONE_DETAIL_INLINE TrailLanes(std::span<const TrailJob, lane_count> jobs, std::size_t index) {
        for (std::size_t lane = 0; lane < lane_count; ++lane)
            points_[lane] = jobs[lane].points + minimum(index, jobs[lane].last);
    }

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<Floats> positions_and_sizes() const {
        return quads_to_lanes([&](std::size_t lane)
                                  SPARKBONE_DETAIL_LAMBDA { return Quad::load(&points_[lane]->position.x); });
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Floats ages() const {
        return make_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA { return points_[lane]->age; });
    }

private:
    const TrailPoint* points_[lane_count];
};

/// For one point of each lane's trail: its two edges with their `u`, and what its colour is multiplied by.
struct TrailRib {
    Quad left[lane_count];
    Quad right[lane_count];
    Quad tint[lane_count];
};

/// Writes a trail's quads from `first` on. `ribs` starts with that quad's first point.
SPARKBONE_DETAIL_INLINE void write_trail(const TrailJob& job, std::size_t lane, std::span<const TrailRib> ribs,
                                         std::size_t first, const ColorWriter& shade) {
    const auto color_at = [&](std::size_t i) SPARKBONE_DETAIL_LAMBDA {
        return shade(Quad::load(&job.points[i].color.x) * ribs[i - first].tint[lane]);
    };
    const std::size_t end = minimum(job.quads, first + ribs.size() - 1);
    if (first >= end) return;
    ColorVertex* out = job.out + 6 * first;
    Quad from_color = color_at(first);
    for (std::size_t i = first; i < end; ++i, out += 6) {
        const TrailRib& from = ribs[i - first];
        const TrailRib& to = ribs[i - first + 1];
        const Quad to_color = color_at(i + 1);
        write_quad(out, {from.left[lane], 0, from_color}, {to.left[lane], 0, to_color}, {to.right[lane], 1, to_color},
                   {from.right[lane], 1, from_color});
        from_color = to_color;
    }
}

SPARKBONE_DETAIL_KERNEL void write_trails(std::span<const TrailJob, lane_count> jobs, const TrailLook& look,
                                          const Viewpoint& view) {
    std::size_t most_quads = 0;
    for (const TrailJob& job : jobs) most_quads = maximum(most_quads, job.quads);
    const Floats lasts = make_lanes([&](std::size_t lane) { return static_cast<float>(jobs[lane].last); });
    const float lifetime = look.lifetime;
    const ColorWriter shade{look.options};
    StripSides sides{view};
    // Ribs wait here, so that each trail's vertices are written in one run.
    constexpr std::size_t most_ribs = 32;
    TrailRib ribs[most_ribs];
    std::size_t first = 0;

    Vec4<Floats> place = TrailLanes{jobs, 0}.positions_and_sizes();
    Floats age = TrailLanes{jobs, 0}.ages();
    Vec3<Floats> shown{place.x, place.y, place.z};
    for (std::size_t i = 0; i <= most_quads; ++i) {
        const Vec4<Floats> next = TrailLanes{jobs, i + 1}.positions_and_sizes();
        const Floats next_age = TrailLanes{jobs, i + 1}.ages();
        // The tail is moved up to where the trail has expired.
        const Floats expired =
            select(next_age > lifetime, 1.0f - maximum(lifetime - age, 0.0f) / maximum(next_age - age, 1e-9f), 0.0f);
        const Vec4<Floats> trimmed = mul_add(place - next, expired, next);
        const Vec3<Floats> next_shown =
            select(lasts > static_cast<float>(i), Vec3<Floats>{trimmed.x, trimmed.y, trimmed.z}, shown);
        const Floats u = minimum(age * (1 / lifetime), 1.0f);
        const Vec3<Floats> side = sides.at(shown, next_shown, look.width(u) * place.w * 0.5f);
        const auto keep = [](Quad* quads, const Vec4<Floats>& values) SPARKBONE_DETAIL_LAMBDA {
            lanes_to_quads(values, [&](std::size_t lane, Quad quad) SPARKBONE_DETAIL_LAMBDA { quads[lane] = quad; });
        };
        TrailRib& rib = ribs[i - first];
        keep(rib.left, {shown.x - side.x, shown.y - side.y, shown.z - side.z, u});
        keep(rib.right, {shown.x + side.x, shown.y + side.y, shown.z + side.z, u});
        keep(rib.tint, look.color(u));
        place = {next.x, next.y, next.z, next.w};
        shown = {next_shown.x, next_shown.y, next_shown.z};
        age = next_age;
        if (i < most_quads && i - first + 1 < most_ribs) continue;
        for (std::size_t lane = 0; lane < lane_count; ++lane)
            write_trail(jobs[lane], lane, {ribs, i - first + 1}, first, shade);
        ribs[0] = rib;
        first = i;
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
