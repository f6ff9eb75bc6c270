#pragma once

#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/history.hpp>
#include <sparkbone/particles/output.hpp>

namespace sparkbone {

struct TrailDesc {
    std::size_t max_trails = 256; ///< Counting those still fading after their particle. Fixed at construction.
    std::size_t max_points = 16;  ///< Per trail, at least 3. Fixed at construction.
    float lifetime = 0.5f;        ///< Seconds that each point lasts; `max_points` are spread over this time.
    Curve width{{0, 1}, {1, 0}};  ///< Times the particle's size, from the head to the tail.
    Gradient color{};             ///< Times the particle's colour, from the head to the tail.
};

/// A streak behind each particle of one system. When a particle dies, its trail fades where it is.
class Trails {
public:
    explicit Trails(TrailDesc desc = {}, const Allocator& allocator = {})
        : desc_(desc), points_per_trail_(maximum<std::size_t>(desc.max_points, 3)), trails_(desc.max_trails, allocator),
          points_(desc.max_trails * points_per_trail_, allocator), by_id_(2 * desc.max_trails + 1, allocator) {}

    /// Call after each update of the system, with the same step. Particles beyond `max_trails` wait for a free one.
    template <AnyParticleSystem System> void update(const System& system, float dt) {
        const float lifetime = detail::open_ended(desc_.lifetime);
        for (std::uint32_t& entry : by_id_) entry = unused;
        for (std::uint32_t i = 0; i < trails_.size(); ++i) {
            history(i).age(detail::non_negative(dt), lifetime);
            if (trails_[i].count > 0) entry_for(trails_[i].id) = i;
        }
        std::uint32_t next_free = 0;
        detail::for_each_in_world(system, {}, system.size(), [&](const Particle& p, std::size_t) {
            std::uint32_t trail = entry_for(p.id);
            if (trail == unused) {
                while (next_free < trails_.size() && trails_[next_free].count > 0) ++next_free;
                if (next_free == trails_.size()) return;
                trail = next_free;
                trails_[trail].id = p.id;
            }
            history(trail).add({p.position, p.color, p.size, 0}, lifetime);
        });
    }

    /// Writes triangles that face the viewer and returns the number of vertices; `u` runs from head to tail.
    std::size_t write(const Viewpoint& view, std::span<ColorVertex> out, const ColorOptions& options = {}) const {
        const detail::Ramps<CurveKey> width{desc_.width};
        const detail::Ramps<GradientKey> color{desc_.color};
        const float lifetime = maximum(detail::open_ended(desc_.lifetime), 1e-9f);
        std::size_t written = 0;
        for (std::size_t trail = 0; trail < trails_.size(); ++trail) {
            const Point* points = &points_[trail * points_per_trail_];
            const std::size_t count = trails_[trail].count;
            ColorVertex edges[2] = {};
            for (std::size_t i = 0; count > 1 && i < count; ++i) {
                const Point& newer = points[i > 0 ? i - 1 : 0];
                const Point& point = points[i];
                const glm::vec3 at =
                    mix(newer.position, point.position, detail::unexpired(newer.age, point.age, lifetime));
                const glm::vec3 heading = newer.position - points[minimum(i + 1, count - 1)].position;
                const float u = minimum(point.age / lifetime, 1.0f);
                const glm::vec3 side =
                    normalize_or(cross(heading, view.position - at), view.right) * (point.size * width(u) / 2);
                const PackedVec<4> shade = detail::output_color(point.color * color(u), options);
                const ColorVertex left{PackedVec<3>{at - side}, {u, 0}, shade};
                const ColorVertex right{PackedVec<3>{at + side}, {u, 1}, shade};
                if (i > 0) {
                    if (written + 6 > out.size()) return written;
                    detail::write_quad(&out[written], edges[0], left, right, edges[1]);
                    written += 6;
                }
                edges[0] = left;
                edges[1] = right;
            }
        }
        return written;
    }

    void clear() {
        for (Trail& trail : trails_) trail.count = 0;
    }
    void shift_origin(const glm::vec3& offset) {
        for (Point& point : points_) point.position += offset;
    }
    /// The most vertices that `write` can need.
    [[nodiscard]] std::size_t max_vertices() const { return trails_.size() * (points_per_trail_ - 1) * 6; }
    [[nodiscard]] TrailDesc& desc() { return desc_; }
    [[nodiscard]] const TrailDesc& desc() const { return desc_; }

private:
    struct Point {
        glm::vec3 position{0};
        glm::vec4 color{0};
        float size = 0;
        float age = 0;
    };
    struct Trail {
        std::uint32_t id = 0;
        std::uint32_t count = 0;
    };
    static constexpr std::uint32_t unused = ~0U;

    detail::History<Point> history(std::size_t trail) {
        return {points_.span().subspan(trail * points_per_trail_, points_per_trail_), trails_[trail].count};
    }

    /// Open addressing, in a table that is never more than half full.
    std::uint32_t& entry_for(std::uint32_t id) {
        std::size_t slot = detail::scramble(id) % by_id_.size();
        while (by_id_[slot] != unused && trails_[by_id_[slot]].id != id) slot = (slot + 1) % by_id_.size();
        return by_id_[slot];
    }

    TrailDesc desc_;
    std::size_t points_per_trail_;
    detail::Buffer<Trail> trails_;
    detail::Buffer<Point> points_;
    detail::Buffer<std::uint32_t> by_id_;
};

} // namespace sparkbone
