#pragma once

#include <sparkbone/effects/detail/bounds.hpp>
#include <sparkbone/effects/detail/sprite_shapes.hpp>
#include <sparkbone/gpu/detail/traced_particle.hpp>

// Traces a layer's modules, in the order of `step_page`. It is here because gpu/ knows nothing of effects.
namespace sparkbone::detail {

/// What a shader knows of an instance. Its parameters follow.
struct SeatRow {
    Frame frame;
    Frame other;
    PackedVec<4> tint;
    std::uint32_t present; // If not, its particles die.
    std::uint32_t steps;
    std::uint32_t moved;
    std::uint32_t stopped;
};

/// A layer's particle with its instance, which has a row in a table.
class TracedOwned : public TracedParticle<BasicEffectParticle<Traced>> {
public:
    TracedOwned(GpuPool& pool, std::uint32_t table, std::size_t parameters)
        : TracedParticle(pool), seat(word(owner_column)), trace_(pool.list.trace),
          row_(seat * static_cast<std::uint32_t>(sizeof(SeatRow) / 4 + 4 * parameters) + table) {}

    [[nodiscard]] BasicFrames<Traced> frame(std::size_t byte = offsetof(SeatRow, frame)) const {
        const Vec4<Traced> place = quad(byte);
        return {{xyz(place), quad(byte + offsetof(Frame, rotation)), xyz(quad(byte + offsetof(Frame, scale)))},
                place.w};
    }
    [[nodiscard]] Vec4<Traced> tint() const { return quad(offsetof(SeatRow, tint)); }
    [[nodiscard]] Traced clock() const { return quad(offsetof(Frame, scale)).w - seconds_to_come; }
    [[nodiscard]] TracedMask flag(std::size_t byte) const { return word_at(byte) != 0U; }

    [[nodiscard]] Vec4<Traced> color(const Drive& drive) const {
        return drive.fixed() ? Vec4<Traced>{drive.value}
                             : drive.value * quad(sizeof(SeatRow) + sizeof(PackedVec<4>) * drive.parameter);
    }
    [[nodiscard]] Vec3<Traced> vector(const Drive& drive) const { return xyz(color(drive)); }
    [[nodiscard]] Traced number(const Drive& drive) const { return color(drive).x; }

    TracedUint seat;
    Traced seconds_to_come = 0.0f; // After this part of the step.

private:
    [[nodiscard]] TracedUint word_at(std::size_t byte) const {
        return expression<TracedUint>(trace_, "tables[@ + #u]", row_, trace_.literal(byte / 4));
    }
    [[nodiscard]] Vec4<Traced> quad(std::size_t byte) const {
        return make_vec<4>([&](glm::length_t i) { return from_bits(word_at(byte + 4 * static_cast<std::size_t>(i))); });
    }

    Trace& trace_;
    TracedUint row_;
};

/// Solids by their kind, so that each kind is one loop.
class SortedSolids {
public:
    explicit SortedSolids(const SolidSet& set) {
        for (const fx::Solid& solid : set.solids)
            std::visit([&]<ConvexSolid S>(const S& shape) { std::get<std::vector<S>>(kinds_).push_back(shape); },
                       solid);
    }

    void sweep(const Vec3<Traced>& from, const Vec3<Traced>& to, Traced radius, TracedMask again,
               Sweep<Traced>& best) const {
        std::apply(
            [&](const auto&... kind) {
                ((kind.empty() ? void() : keep_earliest(kind, from, to, radius, again, best)), ...);
            },
            kinds_);
    }

private:
    std::tuple<std::vector<Plane>, std::vector<Sphere>, std::vector<Box>, std::vector<Capsule>, std::vector<Cylinder>>
        kinds_;
};

class LayerKernels {
public:
    LayerKernels(const LayerPlan& layer, std::size_t parameters) : layer_(&layer), parameters_(parameters) {
        for (const LayerCollision& collision : layer.collisions)
            solids_.emplace_back(collision.own, collision.of_world);
    }

    /// Each of these takes the table of the seats.
    Result<gpu::Dispatch> step(GpuPool& pool, std::uint32_t seats, float dt, float time,
                               const glm::vec3& shifted) const {
        Trace& trace = pool.list.trace;
        TracedOwned owned{pool, seats, parameters_};
        BasicEffectParticle<Traced>& p = owned.particle;
        statement(trace, "alive = @;", owned.flag(offsetof(SeatRow, present)));
        statement(trace, "if (!@) return;", owned.flag(offsetof(SeatRow, steps)));
        // Few instances move or stop, so the columns that this changes are stored only for those.
        const auto rarely = [&](TracedMask on, const auto& change) {
            statement(trace, "if (@) {", on);
            change();
            owned.store_changes(Field::all);
            statement(trace, "}");
            owned.load();
        };
        if (layer_->desc->space == Space::world)
            rarely(owned.flag(offsetof(SeatRow, moved)),
                   [&] { change_frame(owned.frame(offsetof(SeatRow, other)), owned.frame(), TracedMask{true}, p); });
        rarely(owned.flag(offsetof(SeatRow, stopped)) && p.lifetime > least_endless_lifetime,
               [&] { p.lifetime = usable_lifetime(layer_->desc->linger); });

        BasicTick<Traced> tick{
            .dt = expression<Traced>(trace, "dt"), .start_position = p.position, .start_velocity = p.velocity};
        if (layer_->needs_short_steps) {
            const auto parts = static_cast<std::uint32_t>(maximum(layer_->parts_of_step(dt), 1));
            const Traced each = tick.dt * (1 / static_cast<float>(parts));
            const auto part = [&](TracedUint turn) {
                owned.seconds_to_come = each * to_float(parts - 1U - turn);
                move(owned, each, time - owned.seconds_to_come, shifted);
                return TracedMask{true};
            };
            Tracing<Traced>::repeat(&trace, parts, part, p.position, p.velocity, p.life, p.size, p.color, p.rotation,
                                    p.frame);
        } else {
            move(owned, tick.dt, time, shifted);
        }
        for (std::size_t i = 0; i < solids_.size(); ++i) collide_with(i, owned, tick, shifted);
        for (const LayerShaping& shaping : layer_->shapings)
            std::visit([&](const auto& module) { module(p, tick.dt); }, shaping);
        statement(trace, "alive = is_positive(@);", life_unless_lost(p.life, p.position));
        owned.store_changes(Field::all);
        return pool.list.bind_trace(step_frame, pool.header({bit_cast<std::uint32_t>(dt)}));
    }

    /// Particles in world space are measured in the world, and the others in their instance's frame.
    gpu::Dispatch tally(GpuPool& pool, std::uint32_t seats) const {
        TracedOwned owned{pool, seats, parameters_};
        BasicEffectParticle<Traced>& p = owned.particle;
        statement(pool.list.trace, "owner = @;", owned.seat);
        if (layer_->desc->space == Space::local) return bind_tally(pool, p, reach_of(layer_->draw, p));
        const BasicFrames<Traced> frame = owned.frame();
        const Traced reach = reach_of(layer_->draw, p) * frame.size;
        p.position = frame.point(p.position);
        p.velocity *= frame.size;
        return bind_tally(pool, p, reach);
    }

    /// Depths count from `near_by`, since from a distant eye many would round alike.
    gpu::Dispatch keys(GpuPool& pool, std::uint32_t seats, const glm::vec3& forward, const glm::vec3& near_by) const {
        const TracedOwned owned{pool, seats, parameters_};
        const BasicFrames<Traced> frame = owned.frame();
        const Traced depth = dot(frame.vector(owned.particle.position) + (frame.translation - near_by), forward);
        return bind_keys(pool, depth - frame.size * layer_->desc->material.depth_bias, owned.particle.id & 0xffffffU);
    }

    gpu::Dispatch sprites(GpuPool& pool, std::uint32_t seats, const Viewpoint& eye, bool sorted,
                          bool premultiply) const {
        const TracedOwned owned{pool, seats, parameters_};
        const TracedSprite sprite{pool.list.trace, sorted, GpuSprites::stride / 4};
        const TracedMask present = owned.flag(offsetof(SeatRow, present));
        const auto write = [&](std::size_t word, const Vec4<Traced>& values) {
            sprite.write(word, select(present, values, glm::vec4{0}));
        };
        with_sprite_shape(*layer_, eye, 0, [&](const auto& shape) { shape(owned.particle, owned.frame(), write); });
        const float covering = layer_->desc->material.blend == fx::Blend::additive ? 0 : 1;
        write(12, drawn_color(owned.particle.color * owned.color(layer_->draw.color) * owned.tint(),
                              owned.number(layer_->draw.intensity), covering, premultiply));
        write(16, owned.particle.custom);
        return *pool.list.bind_trace(each_frame, pool.header());
    }

private:
    void move(TracedOwned& owned, Traced dt, Traced time, const glm::vec3& shifted) const {
        BasicParticle<Traced>& p = owned.particle;
        const BasicTick<Traced> tick{.dt = dt, .start_position = p.position, .start_velocity = p.velocity};
        for (const LayerForce& item : layer_->forces)
            std::visit(
                [&](const auto& force) {
                    if (item.space == Space::local) apply_force<Space::local>(force, owned, shifted, time, p, tick);
                    else apply_force<Space::world>(force, owned, shifted, time, p, tick);
                },
                item.force);
        move_within_limits(layer_->motion, owned, shifted, p, tick);
        p.life -= dt / p.lifetime;
        for (const LayerLook& look : layer_->looks) std::visit([&](const auto& it) { it.show(p, tick, p.life); }, look);
    }

    void collide_with(std::size_t index, TracedOwned& owned, BasicTick<Traced>& tick, const glm::vec3& shifted) const {
        const LayerCollision& collision = layer_->collisions[index];
        const std::size_t count = collision.own.solids.size() + collision.of_world.solids.size();
        if (count == 0) return;
        BasicEffectParticle<Traced>& p = owned.particle;
        BasicFrames<Traced> frame = owned.frame();
        frame.translation = frame.translation - shifted;
        const auto sweep = [&](const Vec3<Traced>& from, const Vec3<Traced>& to, Traced radius, TracedMask again) {
            const auto among_the_worlds = [&](const Vec3<Traced>& start, const Vec3<Traced>& end, Traced reach,
                                              Sweep<Traced>& found) {
                solids_[index].second.sweep(start, end, reach, again, found);
            };
            Sweep<Traced> best;
            solids_[index].first.sweep(from, to, radius, again, best);
            if (!collision.of_world.solids.empty())
                keep_sooner(sweep_outside(frame, from, to, radius, among_the_worlds), best);
            return best;
        };
        if (collision.align) {
            const Sweep<Traced> first =
                sweep(tick.start_position, p.position, p.size * collision.response.radius, false);
            p.orientation = select(first.hit, pointed(p.orientation, {0, 0, 1}, first.normal), p.orientation);
        }
        collide(collision.response, p, tick, count == 1, sweep, tick.dt);
    }

    const LayerPlan* layer_;
    std::size_t parameters_;
    std::vector<std::pair<SortedSolids, SortedSolids>> solids_;
};

} // namespace sparkbone::detail
