#pragma once

#include <sparkbone/core/transform.hpp>
#include <sparkbone/particles/desc.hpp>

// How an emitter moves through a step, for systems on the CPU and on the GPU alike.
namespace sparkbone::detail {

/// The path that births are spread along, and what they get from it.
struct BirthPath {
    const Transform& from;
    const Transform& to;
    float dt;
    glm::vec3 velocity; // Added to each.
    glm::vec4 tint;
    bool places;                      // If not, particles stay as Init made them.
    const Transform* frame = nullptr; // What they are then kept in, unless that is the world.
};

struct EmitterPath {
    bool placed = false;
    Transform now;
    Transform before;

    /// Before its first step, an emitter has no way to come from.
    void move_to(const Transform& place, bool has_stepped) {
        if (!is_finite(place)) return;
        if (!has_stepped && !placed) before = place;
        // A mirror turns round at once, since on the way the scale would pass through zero.
        before.scale = abs(before.scale) * signs_of(place.scale);
        now = place;
        placed = true;
    }
    void shift(const glm::vec3& offset) {
        now.translation += offset;
        before.translation += offset;
        placed = true;
    }
    void arrive() {
        if (placed) before = now;
    }

    [[nodiscard]] float distance() const { return placed ? length(now.translation - before.translation) : 0.0f; }

    /// `requested` is the step before it was cut to `dt`.
    [[nodiscard]] BirthPath through_step(const ParticleSystemDesc& desc, float dt, float requested) const {
        const bool places = placed && desc.space == Space::world;
        const glm::vec3 moved = places ? now.translation - before.translation : glm::vec3{0};
        return {before,       now,   dt, moved * (finite_or_zero(desc.inherit_velocity) / maximum(requested, 1e-6f)),
                glm::vec4{1}, places};
    }
    [[nodiscard]] BirthPath at_emitter(const ParticleSystemDesc& desc) const {
        return {now, now, 0, glm::vec3{0}, glm::vec4{1}, desc.space == Space::world};
    }
    [[nodiscard]] BirthPath at_place(const ParticleSystemDesc& desc, const Transform& place, const glm::vec3& velocity,
                                     const glm::vec4& tint) const {
        return {place, place, 0, velocity, tint, true, desc.space == Space::local ? &now : nullptr};
    }
};

inline float usable_step(const ParticleSystemDesc& desc, float requested) {
    return minimum(non_negative(requested), open_ended(desc.max_step));
}

/// The equal steps that a prewarm takes.
struct PrewarmSteps {
    std::size_t count;
    float dt;

    PrewarmSteps(const ParticleSystemDesc& desc, float seconds, float wanted) {
        const float total = minimum(non_negative(seconds), 3600.0f);
        count = static_cast<std::size_t>(std::ceil(total / maximum(usable_step(desc, wanted), shortest_period)));
        dt = total / static_cast<float>(maximum<std::size_t>(count, 1));
    }
};

} // namespace sparkbone::detail
