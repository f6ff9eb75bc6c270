#pragma once

#include <sparkbone/effects/detail/custom_kernel.hpp>
#include <sparkbone/effects/detail/pages.hpp>
#include <sparkbone/effects/modules.hpp>
#include <sparkbone/effects/world_desc.hpp>
#include <sparkbone/particles/collision.hpp>

// A layer's collisions are solved in the instance's frame. What belongs to the world is swept there and brought back.
namespace sparkbone::detail {

class AnyQuery {
public:
    using Hits = std::span<std::optional<SurfaceHit>>;

    AnyQuery() = default;
    template <Object Query>
        requires(!std::same_as<Query, AnyQuery> && BatchedQuery<Query>)
    explicit AnyQuery(Query query)
        : query_(AnyObject{new Query(std::move(query))}),
          call_([](const void* erased, std::span<const QuerySegment> segments, Hits hits) {
              (*static_cast<const Query*>(erased))(segments, hits);
          }) {}

    explicit operator bool() const { return static_cast<bool>(query_); }

    /// A hit that is not finite, or has no normal, counts as none.
    void cast(std::span<const QuerySegment> segments, Hits hits) const {
        for (std::optional<SurfaceHit>& hit : hits) hit.reset();
        if (!segments.empty()) call_(query_->get(), segments, hits);
        for (std::optional<SurfaceHit>& hit : hits) {
            if (!hit) continue;
            hit->normal = normalize_or(hit->normal, glm::vec3{0});
            if (!is_finite(hit->point + hit->normal) || hit->normal == glm::vec3{0}) hit.reset();
        }
    }

private:
    Shared<AnyObject> query_;
    void (*call_)(const void*, std::span<const QuerySegment>, Hits) = nullptr;
};

struct SolidSet {
    std::vector<fx::Solid> solids;
    SolidsOutline outline;

    explicit SolidSet(std::vector<fx::Solid> all) : solids(std::move(all)) {
        for (const fx::Solid& solid : solids) std::visit([&](const auto& shape) { outline.add(shape); }, solid);
    }
};

struct LayerCollision {
    CollisionResponse response;
    SolidSet own;
    SolidSet of_world;
    bool query;
    bool align;
};

/// Sweeps a path of a frame among the solids outside it, with `sweep(from, to, radius, found)`.
template <Wide F, std::invocable<const Vec3<F>&, const Vec3<F>&, const F&, Sweep<F>&> SweepAll>
SPARKBONE_DETAIL_INLINE Sweep<F> sweep_outside(const BasicFrames<F>& frame, const Vec3<F>& from, const Vec3<F>& to,
                                               const F& radius, const SweepAll& sweep) {
    Sweep<F> outside;
    const Vec3<F> start = frame.point(from);
    const Vec3<F> end = frame.point(to);
    sweep(start, end, radius * frame.size, outside);
    // Only the push off the path is brought back, since the path itself is more exact in the instance's frame.
    const Vec3<F> push = outside.normal * dot(outside.center - mix(start, end, outside.fraction), outside.normal);
    return {outside.hit, outside.fraction, mix(from, to, outside.fraction) + frame.local_vector(push),
            normalize(frame.local_normal(outside.normal))};
}

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_KERNEL void sweep_set(const SolidSet& set, const Vec3<Floats>& from, const Vec3<Floats>& to,
                                       const Floats& radius, bool again, Sweep<Floats>& best) {
    for (const fx::Solid& solid : set.solids)
        std::visit([&](const auto& shape) { keep_earliest(shape, from, to, radius, again, best); }, solid);
}

/// Asks the game about the paths of a page's particles.
class PageQuery {
public:
    PageQuery(const PageWork& work, const AnyQuery& query) : work_(work), query_(query) {}

    /// Finds what each particle meets first in this step. That surface then counts as a plane, for it alone.
    void find_surfaces() {
        for (std::size_t i = 0; i < work_.pass.count; ++i)
            ask(i, load_rows<3, float>(work_.start.data + i, work_.start.stride), work_.carried);
        std::memset(planes_, 0, sizeof planes_);
        answer([&](std::size_t index, const SurfaceHit& hit, const Transform& frame) {
            const glm::vec3 normal = normalize(frame.scale * (glm::conjugate(frame.rotation) * hit.normal));
            store_rows(glm::vec4{normal, dot(frame.local_point(hit.point), normal)}, planes_ + index, page_capacity);
        });
    }

    /// The normal, or zero for none, and the height along it.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<Floats> planes(std::size_t offset) const {
        return load_rows<4, Floats>(planes_ + offset, page_capacity);
    }

    /// Asks about the way from a point to where the particle is now.
    void ask(std::size_t index, const glm::vec3& from, bool carried = false) {
        const Instance& owner = work_.owners.instances[work_.owners.slot(index)];
        const Transform frame = owner.frame.transform();
        const glm::vec3 start = (carried && owner.moved && !owner.jumped ? owner.other.transform() : frame).point(from);
        const glm::vec3 end = frame.point(load_rows<3, float>(work_.columns.data + index, work_.columns.stride));
        if (start == end || !is_finite(start + end)) return;
        indices_[count_] = static_cast<std::uint16_t>(index);
        segments_[count_++] = {start, end_of_ray(start, end)};
    }

    /// A particle that has bounced toward a second surface stops there, and bounces off it in the next step.
    void stop_at_surfaces() {
        answer([&](std::size_t index, const SurfaceHit& hit, const Transform& frame) {
            float* const position = work_.columns.data + index;
            const glm::vec3 end = frame.point(load_rows<3, float>(position, work_.columns.stride));
            if (dot(end - hit.point, hit.normal) < -skin_at(end) / 2)
                store_rows(frame.local_point(hit.point), position, work_.columns.stride);
        });
    }

private:
    [[nodiscard]] Transform frame_of(std::size_t index) const {
        return work_.owners.instances[work_.owners.slot(index)].frame.transform();
    }

    template <std::invocable<std::size_t, const SurfaceHit&, const Transform&> Use> void answer(Use use) {
        query_.cast({segments_, count_}, {hits_, count_});
        for (std::size_t i = 0; i < count_; ++i)
            if (const std::optional<SurfaceHit>& hit = hits_[i])
                use(indices_[i], {hit->point + hit->normal * skin_at(hit->point), hit->normal}, frame_of(indices_[i]));
        count_ = 0;
    }

    const PageWork& work_;
    const AnyQuery& query_;
    std::size_t count_ = 0;
    float planes_[4 * page_capacity];
    QuerySegment segments_[page_capacity];
    std::optional<SurfaceHit> hits_[page_capacity];
    std::uint16_t indices_[page_capacity];
};

/// Runs one collision module over a page whose particles have moved and aged.
SPARKBONE_DETAIL_ON_DEMAND
class PageCollider {
public:
    /// `contact_ages`, if there are any, get the seconds since each particle's first contact.
    PageCollider(const LayerCollision& collision, const PageWork& work, const glm::vec3& shifted, float* contact_ages)
        : collision_(collision), work_(work), shifted_(shifted), contact_ages_(contact_ages) {}

    void run(const AnyQuery& query) {
        if (collision_.query && query) run_with_query(query);
        else sweep_near_misses();
    }

private:
    SPARKBONE_DETAIL_OUT_OF_LINE void run_with_query(const AnyQuery& query) {
        PageQuery surfaces{work_, query};
        surfaces_ = &surfaces;
        surfaces.find_surfaces();
        sweep_near_misses();
        surfaces.stop_at_surfaces();
        surfaces_ = nullptr;
    }

    void sweep_near_misses() const {
        std::uint32_t offsets[page_capacity / lane_count];
        for (const std::uint32_t offset : std::span{offsets, find_near_misses(offsets)}) sweep_group(offset);
    }

    /// As in `NoteNearMisses`, it has no branch on a hit.
    SPARKBONE_DETAIL_KERNEL std::size_t find_near_misses(std::uint32_t* offsets) const {
        const PageWork work = work_;
        const SolidsOutline own = collision_.own.outline;
        const SolidsOutline of_world = collision_.of_world.outline;
        const float share = collision_.response.radius;
        const PageQuery* const surfaces = surfaces_;
        std::size_t count = 0;
        for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
            const auto p = load_particle<BasicParticle<Floats>>(work.columns.data + offset, work.columns.stride);
            const Vec3<Floats> from = load_rows<3, Floats>(work.start.data + offset, work.start.stride);
            const Floats radius = share != 0 ? p.size * share : Floats{0.0f};
            Mask near_one = own.may_hit(from, p.position, radius);
            if (!of_world.empty()) {
                const FrameLanes frame = world_frame(offset);
                near_one =
                    near_one || of_world.may_hit(frame.point(from), frame.point(p.position), radius * frame.size);
            }
            if (surfaces != nullptr) {
                const Vec4<Floats> plane = surfaces->planes(offset);
                near_one = near_one || dot(p.position, xyz(plane)) < plane.w;
            }
            offsets[count] = static_cast<std::uint32_t>(offset);
            count += (near_one.bits() & live_lanes(work.pass.count - offset)) != 0 ? 1U : 0U;
        }
        return count;
    }

    /// To the world as assets know it, before its origin was shifted.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE FrameLanes world_frame(std::size_t offset) const {
        FrameLanes frame = OwnerLanes{work_.owners, offset}.frame();
        frame.translation = frame.translation - shifted_;
        return frame;
    }

    SPARKBONE_DETAIL_KERNEL void sweep_world(std::size_t offset, const Vec3<Floats>& from, const Vec3<Floats>& to,
                                             const Floats& radius, bool again, Sweep<Floats>& best) const {
        const auto sweep =
            [&](const Vec3<Floats>& start, const Vec3<Floats>& end, const Floats& reach, Sweep<Floats>& found)
                SPARKBONE_DETAIL_LAMBDA { sweep_set(collision_.of_world, start, end, reach, again, found); };
        if (!collision_.of_world.solids.empty())
            keep_sooner(sweep_outside(world_frame(offset), from, to, radius, sweep), best);
        if (surfaces_ == nullptr) return;
        const Vec4<Floats> plane = surfaces_->planes(offset);
        const Vec3<Floats> normal = xyz(plane);
        const Floats level = again ? plane.w - slack_at<Floats>(maximum(largest_abs(from), abs(plane.w))) : plane.w;
        const Floats start = dot(from, normal) - level;
        const Floats end = dot(to, normal) - level;
        const Floats fraction = maximum(start, 0.0f) / maximum(start - end, 1e-30f);
        keep_sooner<Floats>({end < 0.0f && dot(normal, normal) > 0.0f, fraction,
                             mul_add(normal, -minimum(start, 0.0f), mix(from, to, fraction)), normal},
                            best);
    }

    SPARKBONE_DETAIL_KERNEL void sweep_group(std::size_t offset) const {
        const Pass& pass = work_.pass;
        const Group group = group_at(pass, offset);
        Loaded<EffectLanes, motion_fields | Field::life> lanes{work_.columns, offset};
        EffectLanes& p = lanes.particle;
        PlacedTick tick = make_tick(pass, group, p);
        recall_start<Floats>(tick, work_.start, offset);
        const bool only_own = collision_.of_world.solids.empty() && surfaces_ == nullptr;
        const std::size_t convex =
            collision_.own.solids.size() + collision_.of_world.solids.size() + (surfaces_ != nullptr ? 1U : 0U);
        Sweep<Floats> first;
        const auto sweep = [&](const Vec3<Floats>& from, const Vec3<Floats>& to, Floats radius, bool again) {
            Sweep<Floats> best;
            sweep_set(collision_.own, from, to, radius, again, best);
            if (!only_own) sweep_world(offset, from, to, radius, again, best);
            if (!again) first = best;
            return best;
        };
        const unsigned logged = logged_lanes(offset, group.live);
        collide(collision_.response, p, tick, convex == 1, sweep, tick.dt);
        lanes.store_changes();
        if (collision_.response.kill) pass.dead->mark(offset, dead_lanes(p.life) & group.live);
        if (collision_.align) align(offset, first);
        const bool asks_again = surfaces_ != nullptr && !collision_.response.kill;
        if (contact_ages_ == nullptr && !asks_again) return;
        for (unsigned hit = first.hit.bits() & group.live; hit != 0; hit &= hit - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(hit));
            if (contact_ages_ != nullptr && (logged >> lane & 1U) == 0)
                contact_ages_[offset + lane] = group.dt[lane] * (1 - first.fraction[lane]);
            if (asks_again) surfaces_->ask(offset + lane, lane_of(first.center, lane));
        }
    }

    /// The lanes for which an earlier module has reported a contact.
    [[nodiscard]] unsigned logged_lanes(std::size_t offset, unsigned live) const {
        unsigned bits = 0;
        for (unsigned lane = 0; work_.pass.contacts != nullptr && (live >> lane) != 0; ++lane)
            bits |= (work_.pass.contacts->touched.marked(offset + lane) ? 1U : 0U) << lane;
        return bits;
    }

    SPARKBONE_DETAIL_KERNEL void align(std::size_t offset, const Sweep<Floats>& contact) const {
        Loaded<EffectLanes, Field::extra> lanes{work_.columns, offset};
        Vec4<Floats>& orientation = lanes.particle.orientation;
        orientation = select(contact.hit, pointed(orientation, {0, 0, 1}, contact.normal), orientation);
        lanes.store_changes();
    }

    const LayerCollision& collision_;
    const PageWork& work_;
    glm::vec3 shifted_;
    float* contact_ages_;
    PageQuery* surfaces_ = nullptr;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
