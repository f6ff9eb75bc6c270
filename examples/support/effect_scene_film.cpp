#include "effect_scene_film.hpp"

namespace example {
namespace {

constexpr const char* prelude = R"(#version 330 core
uniform sampler2D u_texture;
in vec2 v_uv;
out vec4 color;
// One pixel that has overflowed must not spread over the whole picture.
vec3 light_at(sampler2D picture, vec2 uv) {
    vec3 light = textureLod(picture, uv, 0.0).rgb;
    return clamp(mix(light, vec3(500.0), isnan(light)), 0.0, 500.0);
}
vec3 blurred(sampler2D picture, float texels) {
    vec2 step = texels / vec2(textureSize(picture, 0));
    return 0.25 * (light_at(picture, v_uv + step) + light_at(picture, v_uv + vec2(step.x, -step.y)) +
                   light_at(picture, v_uv - step) + light_at(picture, v_uv - vec2(step.x, -step.y)));
}
)";

constexpr const char* halve = "void main() { color = vec4(blurred(u_texture, 0.9), 1.0); }";

// Each level keeps a share of itself, and takes the rest from the wider ones.
constexpr const char* spread = "void main() { color = vec4(blurred(u_texture, 0.7), 1.0) * 0.72; }";

// The curve is Stephen Hill's fit of ACES. Its matrices let a bright colour spill into the other channels, so fire goes
// from red through yellow to white.
constexpr const char* tone_map = R"(
uniform sampler2D u_bloom;
const mat3 into_film = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
const mat3 from_film = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
const float exposure = 1.5, bloom = 0.17, saturation = 1.2;
void main() {
    vec3 x = into_film * mix(light_at(u_texture, v_uv), light_at(u_bloom, v_uv), bloom) * exposure;
    x = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
    x = clamp(mix(vec3(dot(x, vec3(0.3, 0.6, 0.1))), from_film * x, saturation), 0.0, 1.0);
    x = mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, 12.92 * x, lessThan(x, vec3(0.0031308)));
    float dither = fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.0058372)))) - 0.5;
    color = vec4(x + dither / 255.0, 1.0);
})";

constexpr GLint bloom_unit = 3;

sb::gl::TriangleRenderer compile(const char* body) {
    return or_quit(sb::gl::TriangleRenderer::create((std::string{prelude} + body).c_str()));
}

void allocate(GLuint texture, glm::ivec2 size, bool is_depth) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA16F, size.x, size.y, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, is_depth ? GL_UNSIGNED_INT : GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_depth ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, 0);
}

} // namespace

void cover_viewport(const sb::gl::TriangleRenderer& shader, GLuint texture) {
    const sb::ColorVertex triangle[] = {
        {{-1, -1, 0}, {0, 0}, {1, 1, 1, 1}}, {{3, -1, 0}, {2, 0}, {1, 1, 1, 1}}, {{-1, 3, 0}, {0, 2}, {1, 1, 1, 1}}};
    shader.draw(triangle, {}, {texture, sb::gl::Blend::premultiplied});
}

Film::Film() : halve_(compile(halve)), spread_(compile(spread)), tone_map_(compile(tone_map)) {
    glGenFramebuffers(levels, framebuffers_);
    glGenFramebuffers(1, &depth_copy_);
    glGenTextures(levels, colors_);
    glGenTextures(2, depths_);
    glUseProgram(tone_map_.program());
    glUniform1i(glGetUniformLocation(tone_map_.program(), "u_bloom"), bloom_unit);
    glUseProgram(0);
}

Film::~Film() {
    glDeleteFramebuffers(levels, framebuffers_);
    glDeleteFramebuffers(1, &depth_copy_);
    glDeleteTextures(levels, colors_);
    glDeleteTextures(2, depths_);
}

void Film::resize(glm::ivec2 size) {
    size_ = size;
    for (const GLuint depth : depths_) allocate(depth, size, true);
    const GLenum none = GL_NONE;
    glBindFramebuffer(GL_FRAMEBUFFER, depth_copy_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_[1], 0);
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
    for (int level = levels; level-- > 0;) {
        allocate(colors_[level], size_of(level), false);
        bind(level);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colors_[level], 0);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_[0], 0);
}

void Film::bind(int level) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[level]);
    glViewport(0, 0, size_of(level).x, size_of(level).y);
}

void Film::begin(glm::ivec2 size) {
    glClearColor(0, 0, 0, 0);
    if (size != size_) resize(size);
    bind(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

GLuint Film::capture_depth() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, depth_copy_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
    return depths_[1];
}

void Film::develop(GLuint framebuffer, glm::ivec4 viewport) const {
    glDisable(GL_DEPTH_TEST);
    for (int level = 1; level < levels; ++level) {
        bind(level);
        cover_viewport(halve_, colors_[level - 1]);
    }
    for (int level = levels - 2; level > 0; --level) {
        bind(level);
        cover_viewport(spread_, colors_[level + 1]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    glActiveTexture(GL_TEXTURE0 + bloom_unit);
    glBindTexture(GL_TEXTURE_2D, colors_[1]);
    glActiveTexture(GL_TEXTURE0);
    cover_viewport(tone_map_, colors_[0]);
}

} // namespace example
