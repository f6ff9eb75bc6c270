#pragma once

#include <sparkbone/core/transform.hpp>

// How a body on three or more legs finds the slope that it stands on, and leans with it.
namespace sparkbone::detail {

/// The plane that best fits some points of the ground.
class SlopeFit {
public:
    explicit SlopeFit(const glm::vec3& up) : up_(up), x_(normalize_or(perpendicular(up), up)), y_(cross(up, x_)) {}

    /// Points should be near zero, and in units of about a leg's length.
    void add(const glm::vec3& point) {
        const glm::vec3 p{dot(point, x_), dot(point, y_), dot(point, up_)};
        count_ += 1;
        sum_ += p;
        times_x_ += p * p.x;
        times_y_ += p * p.y;
    }

    /// Points uphill, and is as long as the tangent of the slope. `pitch` and `roll` are the shares of the angle that
    /// count along the points' longest spread, and across it.
    [[nodiscard]] glm::vec3 slope(float pitch, float roll) const {
        const glm::vec3 with_x = covariance(times_x_, sum_.x);
        const glm::vec3 with_y = covariance(times_y_, sum_.y);
        const auto along = [&](float x, float y, float share) {
            const glm::vec3 with = with_x * x + with_y * y;
            // Points that lie nearly in a line say little of the slope across it.
            const float tangent = with.z / maximum(with.x * x + with.y * y, 1e-3f);
            return (x_ * x + y_ * y) * std::tan(std::atan(tangent) * minimum(non_negative(share), 1.0f));
        };
        const float heading = std::atan2(2 * with_x.y, with_x.x - with_y.y) / 2;
        const float x = std::cos(heading);
        const float y = std::sin(heading);
        return along(x, y, pitch) + along(-y, x, roll);
    }

    /// The part of a vector that lies along the points' longest spread. It fades to none for points in a ring.
    [[nodiscard]] glm::vec3 lengthwise(const glm::vec3& vector) const {
        const glm::vec2 with_x{covariance(times_x_, sum_.x)};
        const glm::vec2 with_y{covariance(times_y_, sum_.y)};
        const float total = with_x.x + with_y.y;
        const float across = (total - length(glm::vec2{with_x.x - with_y.y, 2 * with_x.y})) / 2;
        const glm::vec2 flat{dot(vector, x_), dot(vector, y_)};
        const glm::vec2 part = (with_x * flat.x + with_y * flat.y - flat * across) / maximum(total, 1e-3f);
        return x_ * part.x + y_ * part.y;
    }

private:
    [[nodiscard]] glm::vec3 covariance(const glm::vec3& products, float sum) const {
        const float count = maximum(count_, 1.0f);
        return (products - sum_ * (sum / count)) / count;
    }

    glm::vec3 up_;
    glm::vec3 x_;
    glm::vec3 y_;
    float count_ = 0;
    glm::vec3 sum_{0};
    glm::vec3 times_x_{0};
    glm::vec3 times_y_{0};
};

/// A turn about the middle of a body and a shift of it, in model space.
struct BodyLean {
    glm::quat turn = no_rotation();
    glm::vec3 middle{0};
    glm::vec3 shift{0};

    [[nodiscard]] glm::vec3 point(const glm::vec3& level) const { return middle + shift + turn * (level - middle); }
    [[nodiscard]] glm::vec3 level_point(const glm::vec3& leaning) const {
        return middle + glm::conjugate(turn) * (leaning - middle - shift);
    }
};

} // namespace sparkbone::detail
