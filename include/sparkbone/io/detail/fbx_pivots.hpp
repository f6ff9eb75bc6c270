#pragma once

#include <sparkbone/io/detail/clip_budget.hpp>

namespace sparkbone::detail {

/// What an FBX node has besides its translation T, rotation R and scale S. Angles are in degrees, about X, then Y, then
/// Z. The node's whole transform is
///
///     T * rotation_offset * rotation_pivot * pre_rotation * R * inverse(post_rotation) * inverse(rotation_pivot)
///       * scaling_offset * scaling_pivot * S * inverse(scaling_pivot)
struct FbxPivots {
    glm::vec3 rotation_offset{0};
    glm::vec3 rotation_pivot{0};
    glm::vec3 pre_rotation{0};
    glm::vec3 post_rotation{0};
    glm::vec3 scaling_offset{0};
    glm::vec3 scaling_pivot{0};
    glm::vec3 geometric_translation{0};
    glm::vec3 geometric_rotation{0};
    glm::vec3 geometric_scaling{1};
    glm::vec3 rest_scale{1}; // S as written, for its signs.

    static glm::quat from_degrees(const glm::vec3& angles) { return glm::quat{glm::radians(angles)}; }

    /// Places the node's own mesh, and is not inherited.
    [[nodiscard]] glm::mat4 geometry() const {
        return Transform{geometric_translation, from_degrees(geometric_rotation), geometric_scaling}.matrix();
    }

    /// Splitting a matrix cannot tell two mirrored axes from a half turn, but pivots treat them differently.
    [[nodiscard]] Transform with_written_signs(Transform split) const {
        const glm::vec3 flips =
            make_vec<3>([&](glm::length_t i) { return (split.scale[i] < 0) == (rest_scale[i] < 0) ? 1.0f : -1.0f; });
        if (flips.x * flips.y * flips.z < 0 || flips == glm::vec3{1}) return split;
        split.rotation = split.rotation * quat_from_xyzw(glm::vec4{(flips + 1.0f) / 2.0f, 0});
        split.scale *= flips;
        return split;
    }

    /// The whole transform, from T, R and S.
    [[nodiscard]] Transform fold(const Transform& plain) const {
        const glm::quat rotation = from_degrees(pre_rotation) * plain.rotation * conjugate(from_degrees(post_rotation));
        const glm::vec3 lever = scaling_offset + (scaling_pivot - rotation_pivot) - plain.scale * scaling_pivot;
        return {plain.translation + rotation_offset + rotation_pivot + rotation * lever, rotation, plain.scale};
    }

    /// A turn about a pivot takes the origin along an arc. This many straight steps follow it to 1e-4 of its radius.
    [[nodiscard]] std::size_t steps_between(const Transform& from, const Transform& to) const {
        if (rotation_pivot == scaling_offset && scaling_pivot == glm::vec3{0}) return 1;
        const glm::quat turn = conjugate(from.rotation) * to.rotation;
        const float angle = 2 * std::atan2(length(glm::vec3{turn.x, turn.y, turn.z}), std::abs(turn.w));
        const float growth = largest_abs(to.scale - from.scale) /
                             maximum(maximum(largest_abs(from.scale), largest_abs(to.scale)), 1e-20f);
        const float sag = angle * angle / 8 + angle * growth / 4;
        return is_finite(sag) ? 1 + static_cast<std::size_t>(std::sqrt(sag / 1e-4f)) : 1;
    }
};

/// Turns a joint's keys of T, R and S, in the order of `Channel` and at the same times, into those of its whole
/// transform.
inline Result<void> fold_keys(const FbxPivots& pivots, std::span<Track, 3> tracks, Budget& budget) {
    const std::vector<float>& times = tracks[0].times;
    if (tracks[1].times != times || tracks[2].times != times)
        return Error{"Assimp gave its translation, rotation and scale different key times"};
    const auto plain = [&](std::size_t key) {
        return pivots.with_written_signs({glm::vec3{tracks[0].values[key]}, unit_or_identity(tracks[1].values[key]),
                                          glm::vec3{tracks[2].values[key]}});
    };
    const auto steps_to = [&](std::size_t key) {
        return key > 0 ? pivots.steps_between(plain(key - 1), plain(key)) : 1;
    };
    std::size_t count = 0;
    for (std::size_t key = 0; key < times.size(); ++key) count += steps_to(key);
    Track folded[3];
    for (std::size_t i = 0; i < 3; ++i) {
        folded[i] = {tracks[i].target, tracks[i].channel};
        SPARKBONE_DETAIL_TRY(reserve_keys(folded[i], count, budget));
    }
    const auto add = [&](float time, const Transform& at) {
        const Transform whole = pivots.fold(at);
        folded[0].add_key(time, whole.translation);
        folded[1].add_key(time, whole.rotation);
        folded[2].add_key(time, whole.scale);
    };
    for (std::size_t key = 0; key < times.size(); ++key) {
        const Transform to = plain(key);
        for (std::size_t step = 1, steps = steps_to(key); step < steps; ++step) {
            const float part = static_cast<float>(step) / static_cast<float>(steps);
            const Transform from = plain(key - 1);
            Transform between = mix(from, to, part);
            between.rotation = glm::slerp(from.rotation, to.rotation, part);
            add(minimum(times[key - 1] + (times[key] - times[key - 1]) * part, times[key]), between);
        }
        add(times[key], to);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        budget.release(tracks[i].times);
        budget.release(tracks[i].values);
        tracks[i] = std::move(folded[i]);
    }
    return {};
}

} // namespace sparkbone::detail
