#pragma once

#include <sparkbone/particles/ribbon.hpp>

// The workings of ribbon.hpp, which includes this at its end.
namespace sparkbone {

inline void Ribbon::update(const glm::vec3& base, const glm::vec3& tip, float dt) {
    const bool joined = attached_;
    update(dt);
    if (!detail::is_finite(base) || !detail::is_finite(tip)) return;
    // A new stroke takes a point of its own, so that the last one ends where it stopped.
    const float lifetime = joined && count_ > 0 && points_[0].joined ? desc_.lifetime : 0.0f;
    history().add({PackedVec<3>{base}, 0, PackedVec<4>{glm::vec4{tip, 0}}, joined}, lifetime);
    attached_ = true;
}

inline void Ribbon::update(float dt) {
    history().age(detail::non_negative(dt), detail::open_ended(desc_.lifetime));
    attached_ = false;
}

SPARKBONE_DETAIL_KERNEL std::size_t Ribbon::write(std::span<ColorVertex> out, const ColorOptions& options) const {
    using detail::Quad;
    const detail::QuadRamps<GradientKey> color{desc_.color};
    const detail::ColorWriter shade{options};
    const float lifetime = maximum(detail::open_ended(desc_.lifetime), 1e-9f);
    // With `u` as a fourth coordinate, a spline carries it along in a straight line.
    const Quad age_to_u = Quad::of(1, 1, 1, 1 / lifetime);
    const auto base_of = [&](const Point& point)
                             SPARKBONE_DETAIL_LAMBDA { return Quad::load(&point.base.x) * age_to_u; };
    const auto tip_of = [&](const Point& point) SPARKBONE_DETAIL_LAMBDA {
        return mul_add(base_of(point), Quad::of(0, 0, 0, 1), Quad::load(&point.tip.x));
    };
    const std::size_t steps = subdivisions();
    const float per_step = 1 / static_cast<float>(steps);
    std::pair<detail::Corner, detail::Corner> newer{};
    std::size_t written = 0;
    for (std::size_t i = 0; i + 1 < minimum<std::size_t>(count_, points_.size()); ++i) {
        if (!points_[i].joined) continue;
        const Point& from = points_[i];
        const Point& to = points_[i + 1];
        const Point& before = i > 0 && points_[i - 1].joined ? points_[i - 1] : from;
        const Point& after = i + 2 < count_ && to.joined ? points_[i + 2] : to;
        const float seconds = to.age - from.age;
        const Quad leaving = Quad::splat(seconds / maximum(to.age - before.age, 1e-9f));
        const Quad arriving = Quad::splat(seconds / maximum(after.age - from.age, 1e-9f));
        const auto spline_of = [&](const auto& at) SPARKBONE_DETAIL_LAMBDA {
            return detail::QuadCubic{at(from), (at(to) - at(before)) * leaving, at(to),
                                     (at(after) - at(from)) * arriving};
        };
        const detail::QuadCubic base = spline_of(base_of);
        const detail::QuadCubic tip = spline_of(tip_of);
        // The colour has its own `u`, so that it need not wait for the spline's.
        const Quad u_from = Quad::splat(from.age * (1 / lifetime));
        const Quad u_across = Quad::splat(seconds * (1 / lifetime));
        const auto edge_at = [&](Quad t) SPARKBONE_DETAIL_LAMBDA {
            const Quad limit = Quad::of(endless, endless, endless, 1);
            const Quad tint = shade(color(lesser(mul_add(t, u_across, u_from), Quad::splat(1))));
            return std::pair<detail::Corner, detail::Corner>{{lesser(base.at(t), limit), 0, tint},
                                                             {lesser(tip.at(t), limit), 1, tint}};
        };
        const Quad stride = Quad::splat(detail::unexpired(from.age, to.age, lifetime) * per_step);
        Quad t = Quad::splat(0);
        if (&before == &from) newer = edge_at(t);
        for (std::size_t step = 0; step < steps && written + 6 <= out.size(); ++step, written += 6) {
            t = t + stride;
            const auto older = edge_at(t);
            detail::write_quad(&out[written], newer.first, older.first, older.second, newer.second);
            newer = older;
        }
    }
    return written;
}

template <detail::AnyArchive A> void Ribbon::visit_state(A& archive) {
    archive.begin('R', "Ribbon");
    archive.expect(points_.size(), "max_points");
    archive.between(desc_.subdivisions, 0, 1024, "subdivisions, at most 1024,");
    archive(desc_.lifetime, desc_.color, attached_);
    const std::uint32_t count = archive.between(count_, 0, static_cast<std::uint32_t>(points_.size()), "its length");
    for (Point& point : points_.span().first(count)) {
        archive(point.base, point.tip.x, point.tip.y, point.tip.z, point.joined);
        archive.zero_or_between(point.age, 0, std::numeric_limits<float>::max(), "a point's age");
    }
}

} // namespace sparkbone
