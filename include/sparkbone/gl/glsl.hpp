#pragma once

#include <sparkbone/gl/detail/glsl_start.hpp>

/// The GLSL that the renderers use. Your own fragment shader takes the same inputs, and may use texture units from 3
/// up. The same texts compile under Vulkan's rules, with the bindings and locations that their `SB_` macros give.
namespace sparkbone::gl::glsl {

/// Inputs: `v_position` in the world, `v_uv`, `v_color`, and for meshes `v_normal`. Where the texture and
/// the blend differ, `u_premultiplied` asks for the texel to be multiplied by its alpha, and `u_straighten` divided.
inline constexpr const char* unlit_fragment = SPARKBONE_DETAIL_GLSL_START R"(
SB_BINDING(2) uniform sampler2D u_texture;
SB_BLOCK(1, FragmentUniforms)
SB_UNIFORM bool u_premultiplied, u_straighten;
SB_UNIFORM float u_alpha_cutoff;
SB_END
SB_AT(2) in vec2 v_uv;
SB_AT(3) in vec4 v_color;
SB_AT(0) out vec4 color;
void main() {
    vec4 texel = texture(u_texture, v_uv);
    if (u_straighten) texel.rgb /= max(texel.a, 1e-6);
    color = v_color * vec4(texel.rgb * (u_premultiplied ? texel.a : 1.0), texel.a);
    if (u_alpha_cutoff > 0.0 && color.a < u_alpha_cutoff) discard;
})";

/// One `SpriteInstance` per instance of a four-vertex strip.
inline constexpr const char* sprite_vertex = SPARKBONE_DETAIL_GLSL_START R"(
layout(location = 0) in vec4 a_position_size;
layout(location = 1) in vec4 a_color;
layout(location = 2) in vec4 a_velocity_rotation;
layout(location = 3) in float a_frame;
SB_BLOCK(0, VertexUniforms)
SB_UNIFORM mat4 u_view_projection;
SB_UNIFORM vec3 u_eye, u_right, u_up;
SB_UNIFORM vec2 u_grid;
SB_UNIFORM bool u_along_velocity, u_orthographic;
SB_UNIFORM float u_stretch;
SB_END
SB_AT(0) out vec3 v_position;
SB_AT(2) out vec2 v_uv;
SB_AT(3) out vec4 v_color;
vec3 unit_or(vec3 v, vec3 fallback) { return dot(v, v) > 1e-24 ? normalize(v) : fallback; }
void main() {
    vec2 corner = vec2(SB_VERTEX & 1, SB_VERTEX >> 1) - 0.5;
    float size = a_position_size.w, c = cos(a_velocity_rotation.w), s = sin(a_velocity_rotation.w);
    vec3 across = (u_right * c + u_up * s) * size;
    vec3 along = (u_up * c - u_right * s) * size;
    if (u_along_velocity) {
        vec3 to_eye = unit_or(u_orthographic ? vec3(0.0) : u_eye - a_position_size.xyz, cross(u_right, u_up));
        vec3 motion = a_velocity_rotation.xyz - to_eye * dot(a_velocity_rotation.xyz, to_eye);
        vec3 heading = unit_or(motion, u_up);
        across = cross(heading, to_eye) * size;
        along = heading * size + motion * u_stretch;
    }
    float frame = mod(floor(a_frame) + 0.5, u_grid.x * u_grid.y);
    v_uv = (floor(vec2(mod(frame, u_grid.x), frame / u_grid.x)) + vec2(0.5 + corner.x, 0.5 - corner.y)) / u_grid;
    v_color = a_color;
    v_position = a_position_size.xyz + across * corner.x + along * corner.y;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
})";

/// A list of `ColorVertex`.
inline constexpr const char* triangle_vertex = SPARKBONE_DETAIL_GLSL_START R"(
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;
SB_BLOCK(0, VertexUniforms)
SB_UNIFORM mat4 u_view_projection;
SB_END
SB_AT(0) out vec3 v_position;
SB_AT(2) out vec2 v_uv;
SB_AT(3) out vec4 v_color;
void main() {
    v_position = a_position;
    v_uv = a_uv;
    v_color = a_color;
    gl_Position = u_view_projection * vec4(a_position, 1.0);
})";

/// `u_instances` holds each instance's palette of matrices (mode 0) or dual quaternions (1), or a `MeshInstance` (2).
/// In mode 3 it is a `CrowdBuffer`, and `u_crowd` has the texel at which the palettes start and the texels in each.
inline constexpr const char* mesh_vertex = SPARKBONE_DETAIL_GLSL_START R"(
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
SB_BLOCK(0, VertexUniforms)
SB_UNIFORM mat4 u_view_projection;
SB_UNIFORM vec4 u_color;
SB_UNIFORM int u_mode, u_instance_texels, u_influence_count, u_first_instance;
SB_UNIFORM bool u_placed;
SB_UNIFORM mat4 u_world;
SB_UNIFORM ivec2 u_crowd;
SB_END
#ifdef GL_ES
SB_BINDING(3) uniform sampler2D u_instances;
SB_BINDING(4) uniform sampler2D u_influences;
vec4 fetch(sampler2D array, int i) { return texelFetch(array, ivec2(i & 1023, i >> 10), 0); }
#else
SB_BINDING(3) uniform samplerBuffer u_instances;
SB_BINDING(4) uniform samplerBuffer u_influences;
vec4 fetch(samplerBuffer array, int i) { return texelFetch(array, i); }
#endif
SB_AT(0) out vec3 v_position;
SB_AT(1) out vec3 v_normal;
SB_AT(2) out vec2 v_uv;
SB_AT(3) out vec4 v_color;
vec4 texel(int i) { return fetch(u_instances, (u_first_instance + SB_INSTANCE) * u_instance_texels + i); }
mat3 columns(int i) { return mat3(texel(i).xyz, texel(i + 1).xyz, texel(i + 2).xyz); }
mat4 matrix_at(int i) {
    return mat4(fetch(u_instances, i), fetch(u_instances, i + 1), fetch(u_instances, i + 2), fetch(u_instances, i + 3));
}
vec2 influence(int i) { return fetch(u_influences, SB_VERTEX * u_influence_count + i).xy; }
vec3 turn(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 normal_under(mat3 m, vec3 given) {
    float size = (dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2])) / 3.0;
    vec3 normal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * given;
    return normal * (determinant(m) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(size, 1e-36));
}
void main() {
    v_position = v_normal = vec3(0.0);
    v_color = a_color * u_color;
    if (u_mode == 0) {
        for (int i = 0; i < u_influence_count; ++i) {
            vec2 by = influence(i);
            mat3 m = columns(int(by.x) * 4);
            v_position += (m * a_position + texel(int(by.x) * 4 + 3).xyz) * by.y;
            v_normal += normal_under(m, a_normal) * by.y;
        }
    } else if (u_mode == 1) {
        vec4 real = vec4(0.0), dual = vec4(0.0), heaviest = texel(int(influence(0).x) * 5);
        mat3 stretch = mat3(0.0);
        for (int i = 0; i < u_influence_count; ++i) {
            vec2 by = influence(i);
            int at = int(by.x) * 5;
            float aligned = dot(heaviest, texel(at)) < 0.0 ? -by.y : by.y;
            real += texel(at) * aligned;
            dual += texel(at + 1) * aligned;
            stretch += columns(at + 2) * by.y;
        }
        dual *= 2.0 / length(real);
        real = normalize(real);
        v_position = turn(real, stretch * a_position) + dual.xyz * real.w - real.xyz * dual.w + cross(real.xyz, dual.xyz);
        v_normal = turn(real, normal_under(stretch, a_normal));
    } else if (u_mode == 3) {
        mat4 world = transpose(mat4(texel(0), texel(1), texel(2), vec4(0.0, 0.0, 0.0, 1.0)));
        vec2 character_and_share = texel(4).xy;
        for (int i = 0; i < u_influence_count; ++i) {
            vec2 by = influence(i);
            int at = u_crowd.x + 2 * u_crowd.y * int(character_and_share.x) + 4 * int(by.x);
            mat4 m = matrix_at(at + u_crowd.y);
            if (character_and_share.y < 1.0) m += (matrix_at(at) - m) * (1.0 - character_and_share.y);
            m = world * m;
            v_position += (m * vec4(a_position, 1.0)).xyz * by.y;
            v_normal += normal_under(mat3(m), a_normal) * by.y;
        }
        v_color *= texel(3);
    } else {
        v_position = vec4(a_position, 1.0) * mat3x4(texel(0), texel(1), texel(2));
        v_normal = normal_under(transpose(columns(0)), a_normal);
        v_color *= texel(3);
    }
    if (u_placed) {
        v_position = (u_world * vec4(v_position, 1.0)).xyz;
        v_normal = normal_under(mat3(u_world), v_normal);
    }
    v_normal *= inversesqrt(max(dot(v_normal, v_normal), 1e-36));
    v_uv = a_uv;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
})";

} // namespace sparkbone::gl::glsl
