#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/detail/history.hpp>
#include <sparkbone/particles/detail/trail_writing.hpp>
#include <sparkbone/particles/output.hpp>

namespace sparkbone {

/// How `Trails` look. The lifetime, width and colour can be changed while they run.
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
    /// Takes all of its memory here.
    explicit Trails(TrailDesc desc = {}, const Allocator& allocator = {})
        : desc_(desc), points_per_trail_(maximum<std::size_t>(desc.max_points, 3)), trails_(desc.max_trails, allocator),
          points_(desc.max_trails * points_per_trail_, allocator), by_id_(2 * desc.max_trails + 1, allocator) {}

    /// Call after each update of the system, with the same step. Particles beyond `max_trails` wait for a free one.
    /// When a system in local space is teleported, its trails go with it.
    template <AnyParticleSystem System> void update(const System& system, float dt);

    /// Writes triangles that face the viewer and returns the number of vertices; `u` runs from head to tail.
    std::size_t write(const Viewpoint& view, std::span<ColorVertex> out, const ColorOptions& options = {}) const;

    /// Removes every trail at once.
    void clear() {
        for (Trail& trail : trails_) trail.count = 0;
    }
    /// Adds `offset` to every point, for a world whose origin has moved.
    void shift_origin(const glm::vec3& offset) {
        if (!detail::is_finite(offset)) return;
        for (Point& point : points_) point.position += PackedVec<3>{offset};
        frame_.translation += offset;
    }
    /// The most vertices that `write` can need.
    [[nodiscard]] std::size_t max_vertices() const { return trails_.size() * (points_per_trail_ - 1) * 6; }
    /// To change how they look.
    [[nodiscard]] TrailDesc& desc() { return desc_; }
    /// The same, read-only.
    [[nodiscard]] const TrailDesc& desc() const { return desc_; }

private:
    friend detail::Access;

    using Point = detail::TrailPoint;
    struct Trail {
        std::uint32_t id = 0;
        std::uint32_t count = 0;
    };
    static constexpr std::uint32_t unused = ~0U;

    detail::History<Point> history(std::size_t trail) {
        return {points_.span().subspan(trail * points_per_trail_, points_per_trail_), trails_[trail].count};
    }

    template <detail::AnyArchive A> void visit_state(A& archive);

    /// Open addressing, in a table that is never more than half full.
    std::uint32_t& entry_for(std::uint32_t id);

    TrailDesc desc_;
    std::size_t points_per_trail_;
    detail::Buffer<Trail> trails_;
    detail::Buffer<Point> points_;
    detail::Buffer<std::uint32_t> by_id_;
    Transform frame_; // The system's, with its count of teleports, at the last update.
    std::uint32_t teleports_ = 0;
};

} // namespace sparkbone

#include <sparkbone/particles/detail/trails_impl.hpp>
