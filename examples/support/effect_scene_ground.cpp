#include "effect_scene_ground.hpp"

#include "effect_scene_film.hpp"
#include "stage.hpp"
#include "textures.hpp"

#include <sparkbone/animation/mesh_edit.hpp>

namespace example {
namespace {

constexpr const char* prelude = R"(#version 330 core
out vec4 color;
const vec3 horizon = vec3(0.026, 0.034, 0.055), zenith = vec3(0.008, 0.011, 0.022);
)";

constexpr const char* sky_fragment = R"(
uniform mat4 u_from_clip;
in vec2 v_uv;
void main() {
    vec4 near = u_from_clip * vec4(2.0 * v_uv - 1.0, -1.0, 1.0), far = u_from_clip * vec4(2.0 * v_uv - 1.0, 0.5, 1.0);
    float up = normalize(far.xyz / far.w - near.xyz / near.w).y;
    color = vec4(mix(zenith, horizon, exp(0.2 - 4.0 * sqrt(up * up + 0.0025))), 1.0);
})";

constexpr const char* ground_fragment = R"(
uniform sampler2D u_texture;
uniform vec4 u_lights[64];
uniform int u_light_count;
uniform vec3 u_eye, u_ambient, u_to_moon, u_moon_color;
in vec3 v_position, v_normal;
float shade_at(vec2 place) { return texture(u_texture, place / 3.0).g; }
void main() {
    float shade = shade_at(v_position.xz);
    vec2 slope = vec2(shade_at(v_position.xz + vec2(0.02, 0.0)), shade_at(v_position.xz + vec2(0.0, 0.02))) - shade;
    vec3 normal = normalize(v_normal - 1.6 * vec3(slope.x, 0.0, slope.y));
    vec3 light = u_ambient + u_moon_color * pow(max(dot(normal, u_to_moon), 0.0), 2.0);
    for (int i = 0; i < u_light_count; ++i) {
        vec3 to = (u_lights[2 * i].xyz - v_position) / max(u_lights[2 * i].w, 1e-6);
        float left = max(1.0 - length(to), 0.0);
        // The light wraps a little, so that one which lies on the ground still shows.
        light += u_lights[2 * i + 1].rgb * pow(left, 3.0) * max(0.15 + 0.85 * dot(normal, to) / max(length(to), 1e-6), 0.0);
    }
    float haze = 1.0 - exp(-pow(length(v_position - u_eye) / (25.0 + 2.5 * length(u_eye)), 2.0));
    color = vec4(mix(vec3(0.25, 0.26, 0.29) * shade * shade * light, horizon, haze), 1.0);
})";

constexpr std::size_t max_lights = 32;

float hill_height(glm::vec2 place) {
    const auto wave = [&](float x, float z) { return std::sin(x * place.x + z * place.y); };
    return 0.75f * wave(0.21f, -0.33f) + 0.5f * wave(-0.52f, -0.24f) + 0.22f * wave(0.9f, -0.55f);
}

/// Its cells are small near the origin, where effects play, and grow toward the horizon.
sb::Mesh make_hills() {
    sb::Mesh mesh = make_ground(2, 1, 128);
    for (glm::vec3& point : mesh.positions) {
        point *= 14.0f + 130.0f * glm::pow(glm::abs(point), glm::vec3{4});
        point.y = hill_height({point.x, point.z});
    }
    sb::compute_normals(mesh);
    return mesh;
}

} // namespace

void GroundQuery::operator()(std::span<const sb::QuerySegment> segments,
                             std::span<std::optional<sb::SurfaceHit>> hits) const {
    if (ground == Ground::none) return;
    const auto above = [&](const glm::vec3& point) {
        return point.y - (ground == Ground::hills ? hill_height({point.x, point.z}) : 0);
    };
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const float end = above(segments[i].to);
        if (end >= 0) continue;
        // A step is short beside a hill, so the ground under it counts as a plane.
        const float start = std::max(above(segments[i].from), 0.0f);
        glm::vec3 point = glm::mix(segments[i].from, segments[i].to, start / (start - end));
        point.y -= above(point);
        constexpr float aside = 0.01f;
        const glm::vec3 normal{above(point + glm::vec3{aside, 0, 0}), aside, above(point + glm::vec3{0, 0, aside})};
        hits[i] = sb::SurfaceHit{point, glm::normalize(normal)};
    }
}

Backdrop::Backdrop()
    : sky_(or_quit(sb::gl::TriangleRenderer::create((std::string{prelude} + sky_fragment).c_str()))),
      lit_(or_quit(sb::gl::MeshRenderer::create((std::string{prelude} + ground_fragment).c_str()))),
      rock_(rock_texture()), flat_(make_ground(1200, 1, 16)), hills_(make_hills()) {}

void Backdrop::draw(Ground ground, std::span<const sb::EffectLight> lights, const sb::gl::Camera& camera) const {
    const glm::mat4 from_clip = glm::inverse(camera.projection * camera.view);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(sky_.program());
    glUniformMatrix4fv(glGetUniformLocation(sky_.program(), "u_from_clip"), 1, GL_FALSE, &from_clip[0].x);
    cover_viewport(sky_);
    glEnable(GL_DEPTH_TEST);

    const auto at = [&](const char* name) { return glGetUniformLocation(lit_.program(), name); };
    const auto set = [&](const char* name, const glm::vec3& value) { glUniform3fv(at(name), 1, &value.x); };
    const auto count = static_cast<GLsizei>(std::min(lights.size(), max_lights));
    glUseProgram(lit_.program());
    glUniform1i(at("u_light_count"), count);
    if (count > 0) glUniform4fv(at("u_lights"), 2 * count, &lights.front().position.x);
    set("u_eye", sb::Viewpoint::from_view(camera.view).position);
    set("u_ambient", ambient);
    set("u_to_moon", to_moon);
    set("u_moon_color", moon_color);
    glUseProgram(0);
    const sb::MeshInstance in_place[] = {sb::MeshInstance::from(glm::mat4{1})};
    if (ground != Ground::none) lit_.draw(ground == Ground::flat ? flat_ : hills_, in_place, camera, {rock_.id()});
}

} // namespace example
