#pragma once

#include <sparkbone/animation/skinning.hpp>
#include <sparkbone/particles/render_data.hpp>

// Whether what places an instance also turns its triangles round.
namespace sparkbone::gl::detail {

inline bool mirrors(const glm::mat4& matrix) { return glm::determinant(glm::mat3{matrix}) < 0; }

inline bool mirrors(const DualQuaternion& it) {
    return mirrors(glm::mat4{it.stretch[0], it.stretch[1], it.stretch[2], glm::vec4{0}});
}

inline bool mirrors(const MeshInstance& it) {
    return mirrors(glm::mat4{glm::vec4{it.rows[0]}, glm::vec4{it.rows[1]}, glm::vec4{it.rows[2]}, glm::vec4{0}});
}

/// One mirrored limb does not make a mirrored body, so the first, the middle and the last joint vote.
template <sparkbone::detail::PlainData T> bool mostly_mirrors(std::span<const T> palette) {
    const bool first = mirrors(palette.front());
    return first == mirrors(palette.back()) ? first : mirrors(palette[palette.size() / 2]);
}

} // namespace sparkbone::gl::detail
