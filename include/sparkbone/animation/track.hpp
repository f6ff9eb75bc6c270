#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone {

/// What a track drives.
enum class Channel : std::uint8_t { translation, rotation, scale, morph };

/// How a track was authored. Only `interpolated` keys go through a skeleton's `Interp` policy.
enum class KeyMode : std::uint8_t { interpolated, step, cubic };

/// The keys of one channel of one joint, or of one morph weight.
struct Track {
    std::size_t target = 0;                 ///< A joint, or for `Channel::morph` an index into the rig's morphs.
    Channel channel = Channel::translation; ///< A clip has at most one track for each channel of a target.
    KeyMode mode = KeyMode::interpolated;   ///< How it gets from one key to the next.
    std::vector<float> times{};             ///< Seconds, never falling.
    std::vector<glm::vec4> values{};        ///< xyz, a rotation's xyzw, or a weight in x.
    std::vector<glm::vec4> in_tangents{};   ///< For cubic keys only, per second.
    std::vector<glm::vec4> out_tangents{};  ///< Likewise.

    /// Adds a key after the last, as it is stored.
    void add_key(float time, const glm::vec4& value) {
        times.push_back(time);
        values.push_back(value);
    }
    /// Adds a translation or a scale.
    void add_key(float time, const glm::vec3& value) { add_key(time, glm::vec4{value, 0}); }
    /// Adds a rotation.
    void add_key(float time, const glm::quat& value) { add_key(time, to_xyzw(value)); }
    /// Adds a morph weight.
    void add_key(float time, float value) { add_key(time, glm::vec4{value, 0, 0, 0}); }
};

/// A named moment in a clip.
struct ClipEvent {
    std::string name{};           ///< Yours to choose, such as "footstep".
    float time = 0;               ///< Seconds, within the clip.
    std::size_t joint = no_joint; ///< Where on the body, if anywhere.
    bool sync = false;            ///< Synced clips pass the marked events together, which keeps feet in phase.
    float value = 0;              ///< A number of your own, such as a loudness.
    std::string text{};           ///< A text of your own, such as the name of an effect.
};

/// A named stretch of a clip, such as the time for which a blade can hit. Ranges may overlap.
struct ClipRange {
    std::string name{};           ///< Yours to choose, such as "hitbox".
    float start = 0;              ///< Seconds, within the clip.
    float end = 0;                ///< Likewise, and not before `start`.
    std::size_t joint = no_joint; ///< Where on the body, if anywhere.
    float value = 0;              ///< A number of your own, such as the damage.
    std::string text{};           ///< A text of your own.
};

/// A named number that changes over a clip, such as how firmly a foot is planted.
struct ClipCurve {
    std::string name{};          ///< No two curves of a clip have the same.
    std::vector<float> times{};  ///< Seconds, never falling. Two keys at one time make a step.
    std::vector<float> values{}; ///< One for each time.

    /// Linear between keys, and level beyond the first and the last. Without keys it is 0.
    [[nodiscard]] float at(float time) const {
        const std::size_t count = minimum(times.size(), values.size());
        if (count == 0) return 0;
        if (detail::is_nan(time) || time < times[0]) return values[0];
        const auto next =
            static_cast<std::size_t>(std::upper_bound(times.data(), times.data() + count, time) - times.data());
        if (next == count) return values[count - 1];
        const double share = (double{time} - times[next - 1]) / (double{times[next]} - times[next - 1]);
        return static_cast<float>(values[next - 1] + (double{values[next]} - values[next - 1]) * share);
    }
};

/// Where the character has got to at one time, in model space.
struct RootKey {
    float time = 0;           ///< Seconds.
    glm::vec3 translation{0}; ///< In model units.
    /// Of length 1.
    glm::quat rotation = detail::no_rotation();
};

/// What `Clip::create` takes, and `Clip::to_desc` gives back.
struct ClipDesc {
    std::string name{};                 ///< It may be empty.
    std::vector<Track> tracks{};        ///< A channel without a track stays at rest.
    float duration = 0;                 ///< Seconds; 0 means up to the last key.
    std::vector<ClipEvent> events{};    ///< In any order.
    std::vector<RootKey> root_motion{}; ///< In order of time.
    bool additive = false;              ///< The tracks hold differences, as from `make_additive`.
    std::vector<ClipRange> ranges{};    ///< In any order.
    std::vector<ClipCurve> curves{};    ///< In any order.
};

} // namespace sparkbone

#include <sparkbone/animation/detail/track_checks.hpp>
