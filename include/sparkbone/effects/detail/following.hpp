#pragma once

#include <sparkbone/effects/detail/world_data.hpp>
#include <sparkbone/particles/detail/pool.hpp>

// What follows from a particle's path through a step: the sparks for other layers, and its trail.
namespace sparkbone::detail {

/// One particle's path through the step that has just been run on its page.
class ParticlePath {
public:
    ParticlePath(const PageScratch& page, std::size_t index)
        : particle(particle_at(page.work.columns, index)), slot(page.work.owners.slot(index)),
          seconds(page.work.pass.dt_of(index)), dead(page.dead.marked(index)),
          from_(load_rows<3, float>(page.work.start.data + index, page_capacity)),
          leaving_(load_rows<3, float>(page.work.start.data + velocity_column * page_capacity + index, page_capacity)) {
        if (page.work.pass.contacts != nullptr && page.contacts.touched.marked(index)) {
            hit = &page.contacts.first_contacts[index];
            hit_age = page.contact_ages[index];
        }
        if (!dead) return;
        ended_ago = minimum(seconds_dead(particle), seconds);
        // A collision that kills stops the particle's clock there.
        if (hit != nullptr && hit->seconds_after == 0) ended_ago = minimum(ended_ago + hit_age, seconds);
    }

    [[nodiscard]] bool collided() const { return hit != nullptr && !died_before(particle, *hit, seconds); }

    /// So many seconds before the end of the step. It is exact under steady forces.
    [[nodiscard]] Contact at(float ago) const {
        if (hit != nullptr && ago >= hit_age && hit_age < seconds) {
            const float share = (seconds - ago) / (seconds - hit_age);
            return {mix(from_, hit->point, share), glm::vec3{0}, mix(leaving_, hit->velocity, share)};
        }
        if (hit != nullptr && hit_age > 0)
            return {mix(particle.position, hit->point, minimum(ago / hit_age, 1.0f)), glm::vec3{0}, particle.velocity};
        const float t = seconds > 0 ? 1 - ago / seconds : 1;
        // Of the two ends' velocities, only their difference bends the path, so that it cannot overshoot a jump.
        const glm::vec3 bend = (leaving_ - particle.velocity) * (seconds * t * (1 - t) / 2);
        return {mix(from_, particle.position, t) + bend, glm::vec3{0}, mix(leaving_, particle.velocity, t)};
    }
    /// Where it is now, or where it died.
    [[nodiscard]] Contact end() const {
        if (!dead) return {particle.position, glm::vec3{0}, particle.velocity};
        return hit != nullptr ? place_of_death(particle, hit, seconds) : at(ended_ago);
    }

    EffectParticle particle;
    std::uint32_t slot;
    float seconds;
    bool dead;
    const Contact* hit = nullptr;
    float hit_age = 0;
    float ended_ago = 0;

private:
    glm::vec3 from_;
    glm::vec3 leaving_;
};

/// Follows the particles of one layer.
SPARKBONE_DETAIL_ON_DEMAND
class Follower {
public:
    Follower(WorldData& world, Kind& kind, const LayerPlan& layer) : world_(world), kind_(kind), layer_(layer) {}

    /// For newborns, before their first step.
    void raise_births(const PageWork& work) {
        for (const std::uint32_t listener : layer_.spawned_on(fx::Moment::birth))
            for (std::size_t i = 0; i < work.pass.count; ++i) {
                const EffectParticle p = particle_at(work.columns, i);
                if (p.life > 0)
                    raise(listener, p, work.owners.slot(i), {p.position, glm::vec3{0}, p.velocity}, work.pass.dt_of(i),
                          0);
            }
    }

    void follow(PageScratch& page) {
        const std::size_t count = page.work.pass.count;
        const bool each = layer_.trails() != nullptr || !layer_.spawned_on(fx::Moment::flight).empty();
        const bool logged = page.work.pass.contacts != nullptr;
        for (std::size_t i = 0; i < count; ++i)
            if (each || page.dead.marked(i) || (logged && page.contacts.touched.marked(i))) follow(page, i);
        if (logged) page.contacts.touched.clear(0, count);
    }

private:
    void follow(const PageScratch& page, std::size_t index) {
        const ParticlePath path{page, index};
        if (path.collided()) {
            // Each of a particle's collisions gets other numbers, and at any frame rate nearly always the same ones.
            const auto moment =
                static_cast<std::uint32_t>(static_cast<std::int64_t>((age_of(path.slot) - path.hit_age) * 8));
            for (const std::uint32_t listener : layer_.spawned_on(fx::Moment::collision))
                raise(listener, path.particle, path.slot, *path.hit, path.hit_age, moment);
        }
        if (path.dead)
            for (const std::uint32_t listener : layer_.spawned_on(fx::Moment::death))
                raise(listener, path.particle, path.slot, path.end(), path.ended_ago, 0);
        for (const std::uint32_t listener : layer_.spawned_on(fx::Moment::flight)) raise_in_flight(listener, path);
        if (layer_.trails() != nullptr) extend_trail(path, page.work.columns, index);
    }

    [[nodiscard]] double age_of(std::uint32_t slot) const { return world_.instances[slot].age; }
    static float chance(std::uint32_t bits) { return static_cast<float>(scramble(bits) >> 8U) * (1.0f / 16777216); }
    [[nodiscard]] float count_of(const LayerPlan& child, std::uint32_t slot) const {
        const float amount = child.amount.of(kind_.parameters_of(world_.instances[slot].row)).x;
        return minimum(non_negative(child.desc->emitter.source.count * amount), 1e9f);
    }

    void raise(std::uint32_t listener, const EffectParticle& p, std::uint32_t slot, const Contact& where, float ago,
               std::uint32_t moment) {
        const LayerPlan& child = kind_.plan->layers[listener];
        const std::uint32_t id = combine(combine(p.id, child.key), moment);
        const float whole = std::floor(count_of(child, slot) + chance(id) * 0.999f);
        add(child, p, slot, where, ago, id,
            static_cast<std::uint32_t>(std::ceil(whole * world_.instances[slot].share)));
    }

    /// Births fall at even times on the instance's clock, which each particle offsets by a share of its own.
    void raise_in_flight(std::uint32_t listener, const ParticlePath& path) {
        const LayerPlan& child = kind_.plan->layers[listener];
        const double rate = count_of(child, path.slot);
        const std::uint32_t key = combine(path.particle.id, child.key);
        const double now = minimum(age_of(path.slot) * rate, 1e15) + chance(key);
        const auto last = static_cast<std::int64_t>(std::floor(now - path.ended_ago * rate));
        for (auto beat = static_cast<std::int64_t>(std::floor(now - path.seconds * rate)) + 1; beat <= last; ++beat) {
            if (beats_left_ == 0) {
                world_.stats.dropped += static_cast<std::uint64_t>(last - beat + 1);
                return;
            }
            --beats_left_;
            const std::uint32_t id = key + static_cast<std::uint32_t>(beat);
            const auto ago = static_cast<float>((now - static_cast<double>(beat)) / rate);
            if (chance(~id) < world_.instances[path.slot].share)
                add(child, path.particle, path.slot, path.at(ago), ago, id, 1);
        }
    }

    void add(const LayerPlan& child, const EffectParticle& p, std::uint32_t slot, const Contact& where, float ago,
             std::uint32_t id, std::uint32_t count) {
        const double time = age_of(slot) - ago - child.desc->delay;
        if (count == 0 || time < -1e-6 || time >= child.ends_at || !is_finite(where.point + where.velocity)) return;
        if (world_.scratch.sparks.size() >= world_.desc.max_particles) {
            world_.stats.dropped += count;
            return;
        }
        const fx::Source& source = child.desc->emitter.source;
        glm::quat turn = no_rotation();
        if (source.axis != glm::vec3{0} && where.normal != glm::vec3{0})
            turn = rotation_between(source.axis, where.normal);
        else if (source.inherit_turn) turn = quat_from_xyzw(p.orientation) * from_rotation_vector({0, 0, p.rotation});
        world_.scratch.sparks.push_back(
            {PackedVec<4>{glm::vec4{where.point, source.inherit_size ? p.size : 1}},
             PackedVec<4>{glm::vec4{where.velocity * source.inherit_velocity, 0}},
             PackedVec<4>{source.inherit_color ? p.start_color : glm::vec4{1}}, PackedVec<4>{to_xyzw(turn)},
             PackedVec<4>{source.inherit_custom ? p.custom : glm::vec4{0}}, ago, slot, child.index, id, count});
    }

    void extend_trail(const ParticlePath& path, Columns columns, std::size_t index) {
        const EffectParticle& p = path.particle;
        const glm::vec3 end = path.end().point;
        if (!is_finite(glm::vec4{end, p.size} + p.color)) return;
        TrailArena& arena = kind_.trails[layer_.index];
        const Frame frame = layer_.trails_in_world() ? world_.instances[path.slot].frame : Frame{};
        std::uint32_t trail = word_at(columns, trail_column, index);
        const auto add_point = [&](const glm::vec3& position, float age) {
            arena.history(trail).add(
                {PackedVec<3>{frame.transform().point(position)}, p.size * frame.size, PackedVec<4>{p.color}, age},
                layer_.trails()->lifetime);
        };
        if (trail == no_slot) {
            trail = world_.start_trail(arena, path.slot);
            if (trail == no_slot) return;
            set_word(columns, trail_column, index, trail);
            arena[trail].followed = true;
            add_point(path.at(path.seconds).point, path.seconds);
        }
        arena[trail].custom = PackedVec<4>{p.custom};
        add_point(end, path.ended_ago);
    }

    WorldData& world_;
    Kind& kind_;
    const LayerPlan& layer_;
    std::size_t beats_left_ = 16 * world_.desc.max_particles; // Keeps an absurd rate from spinning.
};

} // namespace sparkbone::detail
