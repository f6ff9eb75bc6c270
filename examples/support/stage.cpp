#include "stage.hpp"

#include <sparkbone/animation/mesh_edit.hpp>

#include "textures.hpp"

namespace example {
namespace {

constexpr const char* lit_fragment = R"(#version 330 core
uniform sampler2D u_texture;
uniform sampler2DShadow u_shadow_0, u_shadow_1;
uniform mat4 u_shadow_matrix[2];
uniform vec3 u_light_position[2], u_light_color[2], u_focus, u_ambient, u_sky, u_eye;
uniform int u_lights;
uniform bool u_receives_shadows;
uniform bool u_unlit, u_blended;
uniform vec3 u_emissive;
uniform mat3 u_emissive_transform;
uniform sampler2D u_emissive_map;
uniform float u_fog_distance, u_alpha_cutoff;
in vec3 v_position, v_normal;
in vec2 v_uv;
in vec4 v_color;
out vec4 color;

float unshadowed(sampler2DShadow map, mat4 matrix) {
    vec4 clip = matrix * vec4(v_position, 1.0);
    vec3 at = clip.xyz / clip.w * 0.5 + 0.5;
    if (clip.w <= 0.0 || clamp(at.xy, 0.0, 1.0) != at.xy) return 1.0;
    vec2 texel = 0.5 / vec2(textureSize(map, 0));
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) sum += texture(map, vec3(at.xy + texel * vec2((i & 1) * 2 - 1, (i & 2) - 1), min(at.z, 0.9999)));
    return mix(0.6, 1.0, sum / 4.0);
}

void main() {
    vec4 texel = texture(u_texture, v_uv);
    float alpha = texel.a * v_color.a;
    if (alpha < u_alpha_cutoff) discard;
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 light = u_ambient;
    for (int i = 0; i < u_lights; ++i) {
        vec3 toward = normalize(u_light_position[i] - v_position);
        float cone = smoothstep(0.94, 0.966, dot(toward, normalize(u_light_position[i] - u_focus)));
        light += u_light_color[i] * cone * max(dot(normal, toward), 0.0);
    }
    if (u_receives_shadows) light *= unshadowed(u_shadow_0, u_shadow_matrix[0]);
    if (u_receives_shadows && u_lights > 1) light *= unshadowed(u_shadow_1, u_shadow_matrix[1]);
    // Vertex and material colours are linear; textures and lights here are not.
    vec3 surface = texel.rgb * pow(v_color.rgb, vec3(1.0 / 2.2)) * (u_unlit ? vec3(1.0) : light);
    if (u_emissive != vec3(0.0)) surface += texture(u_emissive_map, (u_emissive_transform * vec3(v_uv, 1.0)).xy).rgb * pow(u_emissive, vec3(1.0 / 2.2));
    color = vec4(mix(surface, u_sky, smoothstep(0.3, 1.0, distance(v_position, u_eye) / u_fog_distance)), u_blended ? alpha : 1.0);
})";

constexpr const char* depth_fragment = R"(#version 330 core
uniform sampler2D u_texture;
uniform float u_alpha_cutoff;
in vec2 v_uv;
in vec4 v_color;
void main() {
    if (u_alpha_cutoff > 0.0 && texture(u_texture, v_uv).a * v_color.a < u_alpha_cutoff) discard;
})";

constexpr GLuint first_shadow_unit = 3;

} // namespace

Stage::Stage(const sb::Mesh& ground, std::vector<Light> lights, int shadow_size)
    : lights_(std::move(lights)), shadow_size_(shadow_size), ground_(ground), rock_(rock_texture()),
      lit_(or_quit(sb::gl::MeshRenderer::create(lit_fragment))),
      depth_only_(or_quit(sb::gl::MeshRenderer::create(depth_fragment))) {
    glGenFramebuffers(1, &framebuffer_);
    glGenTextures(2, shadows_);
    for (const GLuint shadow : shadows_) {
        glBindTexture(GL_TEXTURE_2D, shadow);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, shadow_size, shadow_size, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
}

Stage::~Stage() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(2, shadows_);
}

void Stage::draw(const App& app, const sb::gl::Camera& camera, const Draw& actors) {
    glm::mat4 shadow_matrices[2] = {glm::mat4{1}, glm::mat4{1}};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, shadow_size_, shadow_size_);
    glEnable(GL_DEPTH_TEST);
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        const float distance = glm::length(lights_[i].offset);
        const sb::gl::Camera from_light{glm::lookAt(focus + lights_[i].offset, focus, {0, 1, 0}),
                                        glm::perspective(2 * std::asin(shadow_radius / distance), 1.0f,
                                                         distance - shadow_radius, distance + shadow_radius)};
        shadow_matrices[i] = from_light.projection * from_light.view;
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows_[i], 0);
        glClear(GL_DEPTH_BUFFER_BIT);
        actors(depth_only_, from_light);
    }

    app.clear(sky);
    set_lighting(camera, shadow_matrices, true);
    const sb::MeshInstance in_place[] = {sb::MeshInstance::from(glm::mat4{1})};
    lit_.draw(ground_, in_place, camera, {rock_.id(), {ground_tint, 1}});
    set_lighting(camera, shadow_matrices, false);
    actors(lit_, camera);
}

void Stage::set_lighting(const sb::gl::Camera& camera, const glm::mat4* shadow_matrices, bool receives_shadows) const {
    const auto at = [&](const std::string& name) { return glGetUniformLocation(lit_.program(), name.c_str()); };
    const auto set = [&](const std::string& name, const glm::vec3& value) { glUniform3fv(at(name), 1, &value.x); };
    glUseProgram(lit_.program());
    for (GLuint i = 0; i < 2; ++i) {
        const std::string index = std::to_string(i);
        glActiveTexture(GL_TEXTURE0 + first_shadow_unit + i);
        glBindTexture(GL_TEXTURE_2D, shadows_[i]);
        glUniform1i(at("u_shadow_" + index), static_cast<GLint>(first_shadow_unit + i));
        if (i >= lights_.size()) continue;
        set("u_light_position[" + index + "]", focus + lights_[i].offset);
        set("u_light_color[" + index + "]", lights_[i].color);
    }
    glActiveTexture(GL_TEXTURE0);
    glUniformMatrix4fv(at("u_shadow_matrix"), 2, GL_FALSE, &shadow_matrices[0][0].x);
    glUniform1i(at("u_lights"), static_cast<GLint>(lights_.size()));
    glUniform1i(at("u_receives_shadows"), receives_shadows ? 1 : 0);
    glUniform1f(at("u_fog_distance"), fog_distance);
    set("u_focus", focus);
    set("u_ambient", ambient);
    set("u_sky", sky);
    set("u_eye", sb::Viewpoint::from_view(camera.view).position);
}

sb::Mesh make_ground(float width, float tiles, std::uint32_t cells, const std::function<float(glm::vec2)>& height) {
    sb::Mesh mesh;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 share = glm::vec2{column, row} / static_cast<float>(cells);
            const glm::vec2 place = (share - 0.5f) * width;
            mesh.positions.emplace_back(place.x, height ? height(place) : 0, place.y);
            mesh.uvs.push_back(share * tiles);
            const std::uint32_t corner = row * (cells + 1) + column;
            if (row < cells && column < cells)
                mesh.indices.insert(mesh.indices.end(), {corner, corner + cells + 1, corner + 1, corner + 1,
                                                         corner + cells + 1, corner + cells + 2});
        }
    }
    sb::compute_normals(mesh);
    return mesh;
}

void add_box(sb::Mesh& mesh, const glm::vec3& low, const glm::vec3& high, const glm::vec3& color) {
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (int corner = 0; corner < 4; ++corner) {
            glm::vec3 share{0};
            share[axis] = static_cast<float>(face % 2);
            share[(axis + 2 - face % 2) % 3] = static_cast<float>(corner & 1);
            share[(axis + 1 + face % 2) % 3] = static_cast<float>(corner >> 1);
            mesh.positions.push_back(glm::mix(low, high, share));
            mesh.colors.emplace_back(color, 1);
        }
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 3, first, first + 3, first + 2});
    }
    sb::compute_normals(mesh);
}

} // namespace example
