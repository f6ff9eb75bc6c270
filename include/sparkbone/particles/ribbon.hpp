#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/detail/history.hpp>
#include <sparkbone/particles/detail/quad_writing.hpp>
#include <sparkbone/particles/render_data.hpp>

namespace sparkbone {

/// How a `Ribbon` looks. All but `max_points` can be changed while it runs.
struct RibbonDesc {
    std::size_t max_points = 32;  ///< At least 3. Fixed at construction.
    std::size_t subdivisions = 4; ///< Quads between two points, along a spline, so that a fast swing stays round.
    float lifetime = 0.25f;       ///< Seconds that each point lasts; `max_points` are spread over this time.
    Gradient color{{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}; ///< From the newest edge to the oldest.
};

/// The surface that a moving segment sweeps out, as behind a sword.
class Ribbon {
public:
    /// Takes all of its memory here.
    explicit Ribbon(RibbonDesc desc = {}, const Allocator& allocator = {})
        : desc_(desc), points_(maximum<std::size_t>(desc.max_points, 3), allocator) {}

    /// Ages the ribbon and extends it to where the segment is now.
    void update(const glm::vec3& base, const glm::vec3& tip, float dt);
    /// Only ages it. The next stroke is not joined to this one.
    void update(float dt);

    /// Writes triangles and returns the number of vertices. `u` runs from new to old, and `v` from base to tip.
    std::size_t write(std::span<ColorVertex> out, const ColorOptions& options = {}) const;

    /// Removes it at once.
    void clear() {
        count_ = 0;
        attached_ = false;
    }
    /// Adds `offset` to every point, for a world whose origin has moved.
    void shift_origin(const glm::vec3& offset) {
        if (!detail::is_finite(offset)) return;
        for (Point& point : points_) {
            point.base += PackedVec<3>{offset};
            point.tip += PackedVec<4>{glm::vec4{offset, 0}};
        }
    }
    /// The most vertices that `write` can need.
    [[nodiscard]] std::size_t max_vertices() const {
        return (maximum<std::size_t>(points_.size(), 1) - 1) * subdivisions() * 6;
    }
    /// To change how it looks.
    [[nodiscard]] RibbonDesc& desc() { return desc_; }
    /// The same, read-only.
    [[nodiscard]] const RibbonDesc& desc() const { return desc_; }

private:
    friend detail::Access;

    struct Point {
        PackedVec<3> base{0}; // Read as a quad, with the age.
        float age = 0;
        PackedVec<4> tip{0}; // Its w is 0.
        bool joined = false; // To the next older point.
    };

    [[nodiscard]] std::size_t subdivisions() const { return maximum<std::size_t>(desc_.subdivisions, 1); }
    detail::History<Point> history() {
        SPARKBONE_ASSERT(points_.size() > 0, "Ribbon: it has been moved from");
        return {points_.span(), count_};
    }

    template <detail::AnyArchive A> void visit_state(A& archive);

    RibbonDesc desc_;
    detail::Buffer<Point> points_;
    std::uint32_t count_ = 0;
    bool attached_ = false;
};

} // namespace sparkbone

#include <sparkbone/particles/detail/ribbon_impl.hpp>
