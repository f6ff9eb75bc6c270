#pragma once

#include <sparkbone/gl/detail/glsl_start.hpp>

// Vulkan matches the stages by these numbers, so both take them from one list.
#define SPARKBONE_DETAIL_EFFECT_VARYINGS(way) \
    "SB_AT(0) " way " vec3 v_position;\n" \
    "SB_AT(1) " way " vec3 v_normal;\n" \
    "SB_AT(2) " way " vec2 v_uv;\n" \
    "SB_AT(3) " way " vec4 v_color;\n" \
    "SB_AT(4) " way " vec4 v_custom;\n" \
    "SB_AT(5) flat " way " int v_material;\n" \
    "SB_AT(6) flat " way " vec4 v_cells;\n" \
    "SB_AT(7) flat " way " vec2 v_cell_size;\n" \
    "SB_AT(8) flat " way " float v_next_share;\n" \
    "SB_AT(9) flat " way " float v_soft;\n" \
    "SB_AT(10) flat " way " float v_unknown;\n" \
    "SB_AT(11) flat " way " int v_kind;\n"

// The GLSL that `EffectRenderer` uses.
namespace sparkbone::gl::glsl {

/// Comes before every fragment shader of an `EffectRenderer`, and declares `color`, the output.
///
/// Inputs: `v_position` in the world, `v_uv` across the whole sprite or strip, `v_color` premultiplied, `v_custom`,
/// `v_material` as an index into the batch's materials, and for meshes `v_normal`. `v_kind` is the `BatchKind`.
///
/// `effect_texel(uv)` is the premultiplied texel of the particle's frame, `effect_fade()` the soft edge from 0 to 1,
/// and `effect_light()` what falls on a mesh. `effect_finish(c)` applies those two and the cut-out to a premultiplied
/// colour. Call `effect_texel` outside any branch that varies across a triangle, since it takes derivatives.
///
/// `u_depth_terms` is the projection's [2][2], [2][3], [3][2] and [3][3], and `u_lights` holds `EffectLight`s.
inline constexpr const char* effect_prelude = SPARKBONE_DETAIL_GLSL_START R"(
SB_BINDING(2) uniform sampler2D u_textures[8];
SB_BINDING(3) uniform sampler2D u_scene_depth;
SB_BLOCK(1, FragmentUniforms)
SB_UNIFORM int u_light_count;
SB_UNIFORM bool u_opaque, u_lit, u_has_depth;
SB_UNIFORM vec4 u_depth_terms, u_lights[16];
SB_UNIFORM vec3 u_ambient, u_to_sun, u_sun_color;
SB_END
)" SPARKBONE_DETAIL_EFFECT_VARYINGS("in") R"(
SB_AT(0) out vec4 color;
vec4 effect_cell(sampler2D sheet, vec2 uv) {
    vec4 texel = texture(sheet, uv * v_cell_size);
    return vec4(texel.rgb * texel.a, texel.a);
}
vec4 effect_frame(sampler2D sheet, vec2 uv) {
    // Half a texel from a cell's edge, the filter would reach into its neighbour.
    vec2 margin = 0.5 / (vec2(textureSize(sheet, 0)) * v_cell_size);
    uv = mix(uv, min(max(uv, margin), 1.0 - margin), lessThan(v_cell_size, vec2(1.0)));
    vec4 texel = effect_cell(sheet, v_cells.xy + uv);
    if (v_next_share > 0.0) texel = mix(texel, effect_cell(sheet, v_cells.zw + uv), v_next_share);
    return texel;
}
vec4 effect_texel(vec2 uv) {
    // GLSL 3.30 indexes samplers by constants only. The material is the same all over a triangle.
    switch (v_material) {
    case 0: return effect_frame(u_textures[0], uv);
    case 1: return effect_frame(u_textures[1], uv);
    case 2: return effect_frame(u_textures[2], uv);
    case 3: return effect_frame(u_textures[3], uv);
    case 4: return effect_frame(u_textures[4], uv);
    case 5: return effect_frame(u_textures[5], uv);
    case 6: return effect_frame(u_textures[6], uv);
    default: return effect_frame(u_textures[7], uv);
    }
}
float effect_eye_z(float depth) {
#ifdef VULKAN
    float clip = depth;
#else
    float clip = 2.0 * depth - 1.0;
#endif
    return (u_depth_terms.z - clip * u_depth_terms.w) / (clip * u_depth_terms.y - u_depth_terms.x);
}
float effect_fade() {
    if (!u_has_depth || v_soft <= 0.0) return 1.0;
    float scene = texelFetch(u_scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    return clamp((effect_eye_z(gl_FragCoord.z) - effect_eye_z(scene)) / v_soft, 0.0, 1.0);
}
vec3 effect_light() {
    if (!u_lit) return vec3(1.0);
    vec3 normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-36));
    vec3 light = u_ambient + u_sun_color * max(dot(normal, u_to_sun), 0.0);
    for (int i = 0; i < u_light_count; ++i) {
        vec3 to = (u_lights[2 * i].xyz - v_position) / max(u_lights[2 * i].w, 1e-18);
        float left = max(1.0 - length(to), 0.0);
        light += u_lights[2 * i + 1].rgb * left * left * max(dot(normal, to), 0.0) / max(length(to), 1e-18);
    }
    return light;
}
vec4 effect_finish(vec4 given) {
    if (v_unknown > 0.0) return vec4(1.0, 0.0, 1.0, 1.0);
    given.rgb *= effect_light();
    if (!u_opaque) return given * effect_fade();
    if (given.a < 0.5) discard;
    return vec4(given.rgb / given.a, 1.0);
}
#line 1
)";

/// What follows the prelude by default.
inline constexpr const char* effect_fragment = R"(
void main() { color = effect_finish(v_color * effect_texel(v_uv)); })";

/// The four `a_item`s are an `EffectSprite` for each instance of a four-vertex strip, a `ColorVertex`, or a
/// `MeshInstance`, as the `BatchKind` in `u_kind` says. `u_materials` has each material's columns and rows, whether it
/// blends frames, and whether it is unknown.
inline constexpr const char* effect_vertex = SPARKBONE_DETAIL_GLSL_START R"(
layout(location = 0) in vec4 a_item_0;
layout(location = 1) in vec4 a_item_1;
layout(location = 2) in vec4 a_item_2;
layout(location = 3) in vec4 a_item_3;
layout(location = 4) in vec4 a_custom;
layout(location = 5) in vec3 a_position;
layout(location = 6) in vec3 a_normal;
layout(location = 7) in vec2 a_uv;
layout(location = 8) in vec4 a_color;
SB_BLOCK(0, VertexUniforms)
SB_UNIFORM mat4 u_view_projection;
SB_UNIFORM vec4 u_materials[8];
SB_UNIFORM int u_kind;
SB_UNIFORM bool u_has_custom;
SB_END
)" SPARKBONE_DETAIL_EFFECT_VARYINGS("out") R"(
vec2 cell_of(float frame, vec2 grid) {
    float within = mod(frame + 0.5, grid.x * grid.y);
    return floor(vec2(mod(within, grid.x), within / grid.x));
}
void main() {
    v_normal = vec3(0.0);
    v_kind = u_kind;
    v_material = 0;
    v_cells = vec4(0.0);
    v_cell_size = vec2(1.0);
    v_next_share = v_soft = 0.0;
    if (u_kind == 0) {
        vec2 corner = vec2(SB_VERTEX & 1, SB_VERTEX >> 1);
        v_position = a_item_0.xyz + a_item_1.xyz * (2.0 * corner.x - 1.0) + a_item_2.xyz * (2.0 * corner.y - 1.0);
        v_uv = vec2(corner.x, 1.0 - corner.y);
        v_color = a_item_3;
        v_material = clamp(int(a_item_2.w), 0, 7);
        vec4 material = u_materials[v_material];
        float frame = floor(a_item_0.w);
        v_cells = vec4(cell_of(frame, material.xy), cell_of(frame + 1.0, material.xy));
        v_cell_size = 1.0 / material.xy;
        v_next_share = (a_item_0.w - frame) * material.z;
        v_soft = a_item_1.w;
    } else if (u_kind == 1) {
        v_position = a_item_0.xyz;
        v_uv = a_item_1.xy;
        v_color = a_item_2;
    } else {
        v_position = vec4(a_position, 1.0) * mat3x4(a_item_0, a_item_1, a_item_2);
        mat3 rows = mat3(a_item_0.xyz, a_item_1.xyz, a_item_2.xyz);
        rows *= inversesqrt(max(dot(rows[0], rows[0]) + dot(rows[1], rows[1]) + dot(rows[2], rows[2]), 1e-36));
        v_normal = a_normal * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
        v_normal *= (determinant(rows) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(v_normal, v_normal), 1e-36));
        v_uv = a_uv;
        v_color = a_item_3 * vec4(a_color.rgb * a_color.a, a_color.a);
    }
    v_unknown = u_materials[v_material].w;
    v_custom = u_has_custom ? a_custom : vec4(0.0);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
})";

} // namespace sparkbone::gl::glsl
