#pragma once

#include <sparkbone/core/detail/shared.hpp>
#include <sparkbone/effects/detail/checks.hpp>
#include <sparkbone/effects/detail/collisions.hpp>
#include <sparkbone/effects/detail/forces.hpp>
#include <sparkbone/effects/detail/looks.hpp>
#include <sparkbone/effects/detail/motion.hpp>
#include <sparkbone/particles/detail/effect_functors.hpp>

// An asset as it is played: its names looked up and its modules prepared.
namespace sparkbone::detail {

/// A ribbon is broken where the ids of its particles jump by this much.
inline constexpr std::uint32_t ribbon_gap = 1U << 18U;

struct StartPlan {
    EffectInit shape{}; // Its own start values are not used.
    Drive position, scale, speed, velocity, lifetime, size, color, custom;
    Ramps<GradientKey> palette{Gradient{}};
    glm::vec4 orientation{0, 0, 0, 1};
};

struct DrawPlan {
    Drive color, intensity, beam_from, beam_to, jitter;
    float reach_by_size = 0; // How far it draws from the particle.
    float reach_by_speed = 0;
    float frame_scale = 1;
    bool turns = false; // About the Z axis.
    bool varies_aspect = false;
    bool has_custom = false;
    std::uint64_t batch_key = 0; // Layers that agree in this can be drawn together.
};

struct LayerPlan {
    const EffectLayer* desc = nullptr;
    std::uint32_t index = 0;
    std::uint32_t key = 0; // With an instance's seed, it gives the first id.
    PageLayout layout{};

    ParticleSystemDesc emission{};
    Drive rate, rate_over_distance, amount;
    float ends_at = 0; // Counted from its delay.
    bool has_source = false;
    bool born_on_the_way = false;            // Its births are left along the path of an instance that moves.
    float carried_velocity = 0;              // The share of that instance's velocity that they get.
    std::vector<std::uint32_t> listeners[4]; // For each `fx::Moment`, the layers that spawn from this one.
    StartPlan start{};

    std::vector<CustomStage> custom_forces;
    std::vector<LayerForce> forces;
    bool reads_clocks = false;
    bool needs_short_steps = false; // It has a force that would gain energy in a long one.
    bool sets_size = false;
    bool sets_color = false;
    LayerMotion motion;
    std::vector<LayerCollision> collisions;
    std::vector<LayerLook> looks;
    std::vector<LayerShaping> shapings;
    std::vector<CustomStage> custom_last;
    DrawPlan draw{};

    [[nodiscard]] const std::vector<std::uint32_t>& spawned_on(fx::Moment moment) const {
        return listeners[static_cast<std::size_t>(moment)];
    }
    [[nodiscard]] std::uint32_t next_id(const Instance& instance, const LayerState& state) const {
        return combine(instance.seed, key) + state.born;
    }
    [[nodiscard]] int parts_of_step(float dt) const {
        return needs_short_steps ? static_cast<int>(minimum(std::ceil(dt * 48), 32.0f)) : 1;
    }
    [[nodiscard]] bool is_ribbon() const { return std::holds_alternative<fx::Ribbon>(desc->renderer); }
    [[nodiscard]] const fx::Trails* trails() const { return std::get_if<fx::Trails>(&desc->renderer); }
    [[nodiscard]] bool trails_in_world() const {
        return desc->space == Space::world || trails()->space == Space::world;
    }
    /// Whether anything follows its particles' paths.
    [[nodiscard]] bool watched() const {
        return trails() != nullptr || !spawned_on(fx::Moment::death).empty() ||
               !spawned_on(fx::Moment::collision).empty() || !spawned_on(fx::Moment::flight).empty();
    }
    [[nodiscard]] bool may_collide() const {
        return !collisions.empty() || !custom_forces.empty() || !custom_last.empty();
    }
};

/// It is only ever moved, which leaves what its layers point to in place.
struct EffectPlan {
    EffectAssetDesc desc;
    std::vector<PackedVec<4>> defaults; // Of the parameters.
    std::vector<LayerPlan> layers;
    std::vector<std::uint32_t> birth_order; // Each layer comes after its source.
    float ends_at = 0;
    std::uint64_t identity = 0;
};

} // namespace sparkbone::detail
