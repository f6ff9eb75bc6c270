#pragma once

#include <sparkbone/io/detail/import_common.hpp>

#include <ufbx.h>

// What every step of reading a ufbx scene shares.
namespace sparkbone::detail {

inline std::string_view view_of(const ufbx_string& text) { return {text.data, text.length}; }
inline std::string quoted(const ufbx_string& name) { return concat("'", excerpt(view_of(name)), "'"); }

inline glm::vec3 vector_of(const ufbx_vec3& v) { return glm::vec3{glm::dvec3{v.x, v.y, v.z}}; }
inline glm::vec4 vector_of(const ufbx_vec4& v) { return glm::vec4{glm::dvec4{v.x, v.y, v.z, v.w}}; }

inline glm::mat4 matrix_of(const ufbx_matrix& m) {
    return {glm::vec4{vector_of(m.cols[0]), 0}, glm::vec4{vector_of(m.cols[1]), 0}, glm::vec4{vector_of(m.cols[2]), 0},
            glm::vec4{vector_of(m.cols[3]), 1}};
}

inline Transform transform_of(const ufbx_transform& it) {
    const ufbx_quat& q = it.rotation;
    return {vector_of(it.translation), quat_from_xyzw(glm::vec4{glm::dvec4{q.x, q.y, q.z, q.w}}), vector_of(it.scale)};
}

/// Bounds the work that memory does not. A few keys can describe hours of motion, and one curve or shape can be used by
/// any number of nodes. A step is some tens of nanoseconds.
class Effort {
public:
    Effort(std::size_t file_bytes, const LoadLimits& limits)
        : left_(512 * static_cast<double>(file_bytes) + static_cast<double>(limits.max_decoded_bytes) / 32) {}

    /// For callers that cannot pass an error on. The next `spend` reports it.
    void note(std::size_t steps) { left_ -= static_cast<double>(steps); }

    template <MessagePart Count> Result<void> spend(Count steps) {
        left_ -= static_cast<double>(steps);
        if (left_ >= 0) return {};
        return Error{"it asks for more work than a file of its size may; raising LoadLimits::max_decoded_bytes "
                     "allows more"};
    }

private:
    double left_;
};

struct UfbxContext {
    const ufbx_scene& scene;
    const LoadLimits& limits;
    Budget& budget;
    Effort effort;
    Model model{};

    template <MessagePart... Parts> void say(const Parts&... parts) { warn(model, concat(parts...)); }
};

} // namespace sparkbone::detail
