#pragma once

#include <sparkbone/core/random.hpp>
#include <sparkbone/core/result.hpp>
#include <sparkbone/core/transform.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <ostream>
#include <vector>

namespace sb = sparkbone;

namespace test {

inline constexpr float pi = 3.14159265f;
inline constexpr float frame = 1.0f / 60;
inline const float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline const float infinite = std::numeric_limits<float>::infinity();
inline const glm::vec3 x_axis{1, 0, 0};
inline const glm::vec3 y_axis{0, 1, 0};
inline const glm::vec3 z_axis{0, 0, 1};

// The larger of two errors, where NaN is the largest of all.
inline float worse(float a, float b) { return std::isnan(a) || std::isnan(b) ? infinite : std::max(a, b); }

inline float gap(float a, float b) { return std::abs(a - b); }
inline float gap(const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b); }
inline float gap(const glm::vec4& a, const glm::vec4& b) { return glm::distance(a, b); }
// About the angle between them, in radians.
inline float gap(const glm::quat& a, const glm::quat& b) {
    return 2 * std::min(gap(sb::to_xyzw(a), sb::to_xyzw(b)), gap(sb::to_xyzw(a), -sb::to_xyzw(b)));
}
inline float gap(const glm::mat4& a, const glm::mat4& b) {
    return worse(worse(gap(a[0], b[0]), gap(a[1], b[1])), worse(gap(a[2], b[2]), gap(a[3], b[3])));
}
inline float gap(const sb::Transform& a, const sb::Transform& b) {
    return worse(worse(gap(a.translation, b.translation), gap(a.rotation, b.rotation)), gap(a.scale, b.scale));
}

inline float degrees_between(const glm::vec3& a, const glm::vec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

// The message of a failure, so that a test can say what it must contain.
template <class T> std::string failure(const sb::Result<T>& result) {
    return result ? "(it succeeded)" : result.error().message;
}
inline doctest::Contains says(const char* text) { return doctest::Contains{text}; }
#define CHECK_REFUSED(text, ...) CHECK(doctest::String{test::failure(__VA_ARGS__).c_str()} == test::says(text))

inline std::size_t below(sb::Random& random, std::size_t count) { return random.bits() % count; }
inline glm::quat random_turn(sb::Random& random, float most = pi) {
    const float angle = random.uniform(0, most);
    return glm::angleAxis(angle, random.direction());
}

template <class Updatable> void run(Updatable& thing, float seconds, float hertz = 60) {
    for (long i = std::lround(seconds * hertz); i > 0; --i) thing.update(1 / hertz);
}

} // namespace test
