#pragma once

#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/history.hpp>
#include <sparkbone/particles/render_data.hpp>

namespace sparkbone {

struct RibbonDesc {
    std::size_t max_points = 32;  ///< At least 3. Fixed at construction.
    std::size_t subdivisions = 4; ///< Quads between two points, along a spline, so that a fast swing stays round.
    float lifetime = 0.25f;       ///< Seconds that each point lasts; `max_points` are spread over this time.
    Gradient color{{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}; ///< From the newest edge to the oldest.
};

/// The surface that a moving segment sweeps out, as behind a sword.
class Ribbon {
public:
    explicit Ribbon(RibbonDesc desc = {}, const Allocator& allocator = {})
        : desc_(desc), points_(maximum<std::size_t>(desc.max_points, 3), allocator) {}

    /// Ages the ribbon and extends it to where the segment is now.
    void update(const glm::vec3& base, const glm::vec3& tip, float dt) {
        const bool joined = attached_;
        update(dt);
        if (!detail::is_finite(base) || !detail::is_finite(tip)) return;
        // A new stroke takes a point of its own, so that the last one ends where it stopped.
        const float lifetime = joined && count_ > 0 && points_[0].joined ? desc_.lifetime : 0.0f;
        history().add({base, tip, 0, joined}, lifetime);
        attached_ = true;
    }
    /// Only ages it. The next stroke is not joined to this one.
    void update(float dt) {
        history().age(detail::non_negative(dt), detail::open_ended(desc_.lifetime));
        attached_ = false;
    }

    /// Writes triangles and returns the number of vertices. `u` runs from new to old, and `v` from base to tip.
    std::size_t write(std::span<ColorVertex> out, const ColorOptions& options = {}) const {
        const detail::Ramps<GradientKey> color{desc_.color};
        const float lifetime = maximum(detail::open_ended(desc_.lifetime), 1e-9f);
        std::size_t written = 0;
        for (std::size_t i = 0; i + 1 < count_; ++i) {
            if (!points_[i].joined) continue;
            const Point& from = points_[i];
            const Point& to = points_[i + 1];
            const Point& before = i > 0 && points_[i - 1].joined ? points_[i - 1] : from;
            const Point& after = i + 2 < count_ && to.joined ? points_[i + 2] : to;
            const auto vertex = [&](std::size_t step, glm::vec3 Point::* end, float v) {
                const float t = detail::unexpired(from.age, to.age, lifetime) * static_cast<float>(step) /
                                static_cast<float>(subdivisions());
                const auto tangent = [&](const Point& a, const Point& b) {
                    return (b.*end - a.*end) * ((to.age - from.age) / maximum(b.age - a.age, 1e-9f));
                };
                const glm::vec3 at = detail::hermite(from.*end, tangent(before, to), to.*end, tangent(from, after), t);
                const float u = minimum(mix(from.age, to.age, t) / lifetime, 1.0f);
                return ColorVertex{PackedVec<3>{at}, {u, v}, detail::output_color(color(u), options)};
            };
            for (std::size_t step = 0; step < subdivisions() && written + 6 <= out.size(); ++step, written += 6)
                detail::write_quad(&out[written], vertex(step, &Point::base, 0), vertex(step + 1, &Point::base, 0),
                                   vertex(step + 1, &Point::tip, 1), vertex(step, &Point::tip, 1));
        }
        return written;
    }

    void clear() {
        count_ = 0;
        attached_ = false;
    }
    void shift_origin(const glm::vec3& offset) {
        for (Point& point : points_) {
            point.base += offset;
            point.tip += offset;
        }
    }
    /// The most vertices that `write` can need.
    [[nodiscard]] std::size_t max_vertices() const { return (points_.size() - 1) * subdivisions() * 6; }
    [[nodiscard]] RibbonDesc& desc() { return desc_; }
    [[nodiscard]] const RibbonDesc& desc() const { return desc_; }

private:
    struct Point {
        glm::vec3 base{0};
        glm::vec3 tip{0};
        float age = 0;
        bool joined = false; // To the next older point.
    };

    [[nodiscard]] std::size_t subdivisions() const { return maximum<std::size_t>(desc_.subdivisions, 1); }
    detail::History<Point> history() { return {points_.span(), count_}; }

    RibbonDesc desc_;
    detail::Buffer<Point> points_;
    std::uint32_t count_ = 0;
    bool attached_ = false;
};

} // namespace sparkbone
