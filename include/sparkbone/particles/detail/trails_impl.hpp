#pragma once

#include <sparkbone/particles/trails.hpp>

// The workings of trails.hpp, which includes this at its end.
namespace sparkbone {

template <AnyParticleSystem System> void Trails::update(const System& system, float dt) {
    if (trails_.size() == 0) return;
    const Transform frame = system.to_world();
    if constexpr (requires { system.teleports(); })
        if (std::exchange(teleports_, system.teleports()) != system.teleports())
            for (Point& point : points_)
                point.position = PackedVec<3>{frame.point(frame_.local_point(glm::vec3{point.position}))};
    frame_ = frame;

    const float lifetime = detail::open_ended(desc_.lifetime);
    for (std::uint32_t& entry : by_id_) entry = unused;
    for (std::uint32_t i = 0; i < trails_.size(); ++i) {
        history(i).age(detail::non_negative(dt), lifetime);
        if (trails_[i].count > 0) entry_for(trails_[i].id) = i;
    }
    std::uint32_t next_free = 0;
    detail::for_each_in_world(system, {}, system.size(), [&](const Particle& p, std::size_t) {
        if (!detail::is_finite(glm::vec4{p.position, p.size} + p.color)) return;
        std::uint32_t trail = entry_for(p.id);
        if (trail == unused) {
            while (next_free < trails_.size() && trails_[next_free].count > 0) ++next_free;
            if (next_free == trails_.size()) return;
            trail = next_free;
            trails_[trail].id = p.id;
            // A newborn has flown for part of the step already.
            const float age = (1 - p.life) * p.lifetime;
            if (age > 0 && age < dt * 1.01f && detail::is_finite(p.velocity * age))
                history(trail).add({PackedVec<3>{p.position - p.velocity * age}, p.size, PackedVec<4>{p.color}, age},
                                   lifetime);
        }
        history(trail).add({PackedVec<3>{p.position}, p.size, PackedVec<4>{p.color}, 0}, lifetime);
    });
    for (const ParticleEvent& event : system.events()) {
        const std::uint32_t trail = event.kind == ParticleEventKind::death ? entry_for(event.id) : unused;
        if (trail != unused)
            history(trail).add({PackedVec<3>{event.position}, event.size, history(trail).points[0].color, 0}, lifetime);
    }
}

inline std::size_t Trails::write(const Viewpoint& view, std::span<ColorVertex> out, const ColorOptions& options) const {
    const detail::TrailLook look{detail::Ramps<CurveKey>{desc_.width}, detail::Ramps<GradientKey>{desc_.color}, options,
                                 maximum(detail::open_ended(desc_.lifetime), 1e-9f)};
    detail::TrailJob jobs[lane_count];
    std::size_t waiting = 0;
    std::size_t written = 0;
    for (std::size_t trail = 0; trail < trails_.size() && written + 6 <= out.size(); ++trail) {
        if (trails_[trail].count < 2) continue;
        const std::size_t last = trails_[trail].count - 1;
        const std::size_t quads = minimum(last, (out.size() - written) / 6);
        jobs[waiting++] = {&points_[trail * points_per_trail_], last, &out[written], quads};
        written += 6 * quads;
        if (waiting < lane_count) continue;
        detail::write_trails(jobs, look, view);
        waiting = 0;
    }
    for (std::size_t spare = waiting; waiting > 0 && spare < lane_count; ++spare)
        jobs[spare] = {jobs[0].points, 0, nullptr, 0};
    if (waiting > 0) detail::write_trails(jobs, look, view);
    return written;
}

inline std::uint32_t& Trails::entry_for(std::uint32_t id) {
    std::size_t slot = detail::scramble(id) % by_id_.size();
    while (by_id_[slot] != unused && trails_[by_id_[slot]].id != id) slot = (slot + 1) % by_id_.size();
    return by_id_[slot];
}

template <detail::AnyArchive A> void Trails::visit_state(A& archive) {
    archive.begin('T', "Trails");
    archive.expect(trails_.size(), "max_trails");
    archive.expect(points_per_trail_, "max_points");
    archive(desc_.lifetime, desc_.width, desc_.color, frame_, teleports_);
    for (std::size_t i = 0; i < trails_.size(); ++i) {
        const std::uint32_t count = archive.zero_or_between(
            trails_[i].count, 0, static_cast<std::uint32_t>(points_per_trail_), "a trail's length");
        if (count > 0) archive(trails_[i].id);
        for (Point& point : history(i).points.first(count)) detail::visit_trail_point(point, archive);
    }
}

} // namespace sparkbone
