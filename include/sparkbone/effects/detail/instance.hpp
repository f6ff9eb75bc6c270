#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/detail/hashing.hpp>
#include <sparkbone/particles/detail/emission.hpp>
#include <sparkbone/particles/detail/tick_time.hpp>
#include <sparkbone/particles/render_data.hpp>

// What a world keeps for each instance.
namespace sparkbone::detail {

inline constexpr std::uint32_t no_slot = ~0U;
inline constexpr std::uint32_t priority_count = 16;

/// A `Transform` as three quads, for kernels to gather.
struct Frame {
    static constexpr float least_scale = 1e-6f;
    static constexpr float most_scale = 1e12f;

    PackedVec<3> translation{0};
    float size = 1; // The largest scale.
    PackedVec<4> rotation{0, 0, 0, 1};
    PackedVec<3> scale{1};
    float clock = 0; // The instance's own time for noise, which rides in the spare place.

    Frame() = default;
    explicit Frame(const Transform& place)
        : translation(place.translation), rotation(to_xyzw(unit_or_identity(to_xyzw(place.rotation)))),
          // Particles in world space are kept in this frame too, so it must never collapse.
          scale(signs_of(place.scale) * glm::clamp(abs(place.scale), least_scale, most_scale)) {
        size = largest_abs(glm::vec3{scale});
    }

    /// Beyond this, differences and squares of places would overflow.
    static bool can_hold(const Transform& place) { return is_finite(place) && largest_abs(place.translation) < 1e18f; }

    [[nodiscard]] Transform transform() const {
        return {glm::vec3{translation}, quat_from_xyzw(glm::vec4{rotation}), glm::vec3{scale}};
    }
    [[nodiscard]] bool same_place(const Frame& other) const {
        return translation == other.translation && rotation == other.rotation && scale == other.scale;
    }
};

/// Three cache lines: what drawing reads, what few steps need, and what every step changes.
struct alignas(64) Instance {
    Frame frame; // Its particles are stored in this.
    PackedVec<4> tint{1};

    /// Where the game has put it. A step that moves it swaps the two frames, so until that ends this is where it was.
    Frame other;
    std::uint32_t generation = 0;
    std::uint32_t seed = 0;
    std::uint32_t kind = 0;
    std::uint32_t trails = 0;

    /// During a step, round its particles in its frame, with the farthest that one reaches as `high.w`. Between steps,
    /// round all that it draws in the world, with how fast that may be spreading as `high.w`.
    PackedVec<4> low{endless};
    PackedVec<4> high{-endless, -endless, -endless, 0};
    double age = 0;
    float share = 1;       // Of its births, at its distance.
    float peak_size = 0;   // The largest that it has been, by which its way is measured.
    std::uint32_t row = 0; // In its kind's tables.
    std::uint32_t particles = 0;
    std::uint8_t priority = 0;
    bool stopped = false;
    bool last_stretch = false; // It was stopped with a move still to make.
    bool moved = false;
    bool jumped = false;
    bool stirred = false; // A parameter that may be a place has changed, so its box says little.

    [[nodiscard]] Aabb box() const { return {glm::vec3{low}, glm::vec3{high}}; }
    void set_box(const Aabb& box) {
        low = {box.low.x, box.low.y, box.low.z, 0};
        high = {box.high.x, box.high.y, box.high.z, high.w};
    }
    /// Instances start at different times in their noise, so that no two swirl alike.
    void set_clock() { frame.clock = tick_time(age + (scramble(seed) >> 22U) * 0.37); }
};

/// One layer of one instance.
struct LayerState {
    EmissionClock::Owed owed{};
    std::uint32_t born = 0;
    std::uint32_t particles = 0;
};

/// A `Driven` field of any kind, with its parameter looked up. A number fills all of a parameter's components.
struct Drive {
    glm::vec4 value{0};
    std::uint32_t parameter = no_slot;

    [[nodiscard]] bool fixed() const { return parameter == no_slot; }
    [[nodiscard]] glm::vec4 of(const PackedVec<4>* parameters) const {
        return fixed() ? value : value * glm::vec4{parameters[parameter]};
    }
};

} // namespace sparkbone::detail
