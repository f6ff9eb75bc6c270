#pragma once

#include "app.hpp"

#include <sparkbone/effects/batch.hpp>
#include <sparkbone/effects/world_desc.hpp>

namespace example {

/// What lies under the effects. The hills pass through the origin.
enum class Ground : std::uint8_t { none, flat, hills };

/// The query of a world that lies on that ground.
struct GroundQuery {
    Ground ground = Ground::flat;

    void operator()(std::span<const sb::QuerySegment> segments, std::span<std::optional<sb::SurfaceHit>> hits) const;
};

/// A night sky, and ground that the effects' lights shine on.
class Backdrop {
public:
    static constexpr glm::vec3 ambient{0.07f, 0.085f, 0.13f};
    static constexpr glm::vec3 to_moon{-0.55f, 0.7f, 0.45f};
    static constexpr glm::vec3 moon_color{0.3f, 0.35f, 0.46f};

    Backdrop();

    /// Covers the viewport in linear light, and turns the depth test on.
    void draw(Ground ground, std::span<const sb::EffectLight> lights, const sb::gl::Camera& camera) const;

private:
    sb::gl::TriangleRenderer sky_;
    sb::gl::MeshRenderer lit_;
    sb::gl::Texture rock_;
    sb::gl::MeshBuffers flat_;
    sb::gl::MeshBuffers hills_;
};

} // namespace example
