// The adapter under the cameras, textures, mirrors and framebuffers that a host engine brings.
#include "fixtures.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

using namespace test;

namespace {

float red_at(const Picture& picture, std::size_t x = 100, std::size_t y = 100) {
    return static_cast<float>(picture[(y * 200 + x) * 3]) / 255;
}

float white_pixels(const Picture& picture) { return std::accumulate(picture.begin(), picture.end(), 0.0f) / (3 * 255); }

const sb::SpriteInstance white_sprite{{0, 0, 0}, 1, {1, 1, 1, 1}, {0, 0, 0}, 0, 0, 0};

} // namespace

TEST_CASE("under an orthographic camera a stretched sprite has its area, wherever it is") {
    app();
    const auto sprites = *sb::gl::SpriteRenderer::create();
    const auto triangles = *sb::gl::TriangleRenderer::create();
    const sb::gl::Camera flat{glm::mat4{1}, glm::ortho(-10.0f, 10.0f, -10.0f, 10.0f, -1.0f, 1.0f)};
    const sb::SpriteStyle style{sb::Facing::velocity, 0.5f};
    sb::Random random{4};
    for (int i = 0; i < 8; ++i) {
        sb::SpriteInstance sprite = white_sprite;
        sprite.position = {random.uniform(-7, 7), random.uniform(-7, 7), 0};
        sprite.velocity = glm::angleAxis(random.uniform(0, 7), z_axis) * glm::vec3{6, 0, 0};
        std::vector<sb::ColorVertex> quad(6);
        sb::write_quads({&sprite, 1}, style, sb::Viewpoint::from_view(flat.view, flat.projection), quad);
        // 1 by 4 units, at 10 pixels a unit.
        CHECK(gap(white_pixels(render([&] { sprites.draw({&sprite, 1}, flat, {}, style); })), 400) < 10);
        CHECK(gap(white_pixels(render([&] { triangles.draw(quad, flat); })), 400) < 10);
    }
}

TEST_CASE("a texture looks the same straight or premultiplied, under every blend") {
    app();
    const auto sprites = *sb::gl::SpriteRenderer::create();
    for (const bool premultiplied : {false, true}) {
        const std::uint8_t pixel[] = {static_cast<std::uint8_t>(premultiplied ? 102 : 204), 0, 0, 128};
        const sb::gl::Texture texture{{1, 1, pixel}};
        for (const auto blend : {sb::gl::Blend::alpha, sb::gl::Blend::additive, sb::gl::Blend::premultiplied}) {
            const sb::gl::DrawOptions options{texture.id(), blend, 1, premultiplied};
            CHECK(gap(red_at(render([&] { sprites.draw({&white_sprite, 1}, {}, options); })), 0.4f) < 0.01f);
        }
    }
}

TEST_CASE("an sRGB texture is decoded by the standard's curve") {
    app();
    const std::uint8_t pixel[] = {153, 0, 0, 255};
    const sb::gl::Texture texture{sb::gl::TextureDesc{.pixels = pixel, .encoding = sb::gl::Encoding::srgb}};
    const Picture picture =
        render([&] { sb::gl::SpriteRenderer::create()->draw({&white_sprite, 1}, {}, {texture.id()}); });
    CHECK(gap(red_at(picture), std::pow((0.6f + 0.055f) / 1.055f, 2.4f)) < 0.01f);
}

TEST_CASE("a sampler decides what lies beyond an image, and the alpha cutoff what is drawn") {
    app();
    const auto renderer = *sb::gl::MeshRenderer::create();
    const sb::MeshInstance placed[] = {sb::MeshInstance::from(glm::mat4{1})};
    // Over the picture, u runs from 1 to 3.
    const sb::gl::MeshBuffers sheet{
        {.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, .uvs = {{1, 0}, {5, 0}, {1, 0}}, .indices = {0, 1, 2}}};
    const sb::Image dim_then_bright{.width = 2, .height = 1, .pixels = {51, 0, 0, 102, 255, 0, 0, 255}};
    const auto seen = [&](sb::Wrap wrap, float cutoff) {
        const sb::gl::Texture texture{
            dim_then_bright, sb::gl::Encoding::linear, {.wrap_u = wrap, .magnify = sb::Filter::nearest}};
        const Picture picture =
            render([&] { renderer.draw(sheet, placed, {}, {.texture = texture.id(), .alpha_cutoff = cutoff}); });
        return glm::vec3{red_at(picture, 45), red_at(picture, 55), red_at(picture, 145)};
    };
    CHECK(gap(seen(sb::Wrap::repeat, 0), {0.2f, 1, 0.2f}) < 0.01f);
    CHECK(gap(seen(sb::Wrap::clamp, 0), {1, 1, 1}) < 0.01f);
    CHECK(gap(seen(sb::Wrap::mirror, 0.39f), {1, 0.2f, 0.2f}) < 0.01f);
    CHECK(gap(seen(sb::Wrap::mirror, 0.41f), {1, 0, 0}) < 0.01f);
}

TEST_CASE("culling keeps the fronts of mirrored instances, however they are drawn") {
    app();
    const auto renderer = *sb::gl::MeshRenderer::create();
    const sb::gl::MeshBuffers facing{
        {.positions = {{-0.2f, -0.2f, 0}, {0.2f, -0.2f, 0}, {0, 0.2f, 0}}, .indices = {0, 1, 2}}};
    std::vector<glm::mat4> matrices;
    std::vector<sb::DualQuaternion> duals;
    std::vector<sb::MeshInstance> instances;
    std::vector<sb::gl::CrowdInstance> people;
    auto crowd = *sb::gl::CrowdBuffer::create(4, 1);
    crowd.set_palettes(0, sb::PacedPalette{1});
    for (const float mirror : {1.0f, -1.0f, -1.0f, 1.0f}) {
        const float x = 0.5f * static_cast<float>(matrices.size()) - 0.75f;
        matrices.push_back(sb::Transform{.translation = x_axis * x, .scale = {mirror, 1, 1}}.matrix());
        duals.push_back(sb::DualQuaternion::from_matrix(matrices.back()));
        instances.push_back(sb::MeshInstance::from(matrices.back()));
        people.push_back({.world = matrices.back()});
    }
    crowd.set_instances(people);
    glEnable(GL_CULL_FACE);
    const std::vector<GLint> before = gl_state();
    for (const float mirror : {1.0f, -1.0f}) {
        const sb::gl::MeshOptions options{.world = sb::Transform{.scale = {mirror, 1, 1}}.matrix()};
        for (const Picture& picture : {render([&] { renderer.draw(facing, matrices, {}, options); }),
                                       render([&] { renderer.draw(facing, duals, {}, options); }),
                                       render([&] { renderer.draw(facing, instances, {}, options); }),
                                       render([&] { renderer.draw(facing, crowd, 0, {}, options); })})
            for (const std::size_t x : {25U, 75U, 125U, 175U}) CHECK(red_at(picture, x) == 1);
    }
    const sb::gl::MeshOptions from_behind{.world = sb::Transform{.rotation = glm::angleAxis(pi, y_axis)}.matrix()};
    CHECK(differences(render([&] { renderer.draw(facing, instances, {}, from_behind); })) == 0);
    CHECK(gl_state() == before);
    glDisable(GL_CULL_FACE);
}

TEST_CASE("drawing leaves the blending of other draw buffers alone" * doctest::skip(on_es())) {
    app();
    for (const GLuint blended : {0U, 1U}) {
        glDisable(GL_BLEND);
        glEnablei(GL_BLEND, blended);
        sb::gl::SpriteRenderer::create()->draw({&white_sprite, 1}, {});
        for (const GLuint buffer : {0U, 1U, 2U}) CHECK((glIsEnabledi(GL_BLEND, buffer) != 0) == (buffer == blended));
    }
    glDisable(GL_BLEND);
}

TEST_CASE("a mesh or a skin past the GPU's textures is refused") {
    app();
    GLint texels = 0;
    glGetIntegerv(on_es() ? GL_MAX_TEXTURE_SIZE : GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    const auto most = static_cast<std::size_t>(texels) * (on_es() ? 1024 : 1);
    CHECK_REFUSED("at most 2 vertices",
                  sb::gl::MeshBuffers::create({.positions = {x_axis, y_axis, z_axis}, .influences = most / 2}));
    CHECK_REFUSED("joints in one skin", sb::gl::MeshBuffers::create(figure().meshes[0], most));
    CHECK(sb::gl::MeshBuffers::create(figure().meshes[0], figure().rig.size()));
}

TEST_CASE("thousands of instances each find their own data, whatever samplers the host has bound") {
    app();
    CHECK(std::string_view{reinterpret_cast<const char*>(glGetString(GL_VERSION))}.starts_with("OpenGL ES") == on_es());
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    for (const GLuint unit : {1U, 2U}) glBindSampler(unit, sampler);
    // One square of four by four pixels for each, with a red of its own.
    constexpr std::size_t side = 50;
    const auto red_of = [](std::size_t i) { return static_cast<float>(i * 37 % 256) / 255; };
    const sb::gl::MeshBuffers square{
        {.positions = {{0, 0, 0}, {0.04f, 0, 0}, {0, 0.04f, 0}, {0.04f, 0.04f, 0}}, .indices = {0, 1, 2, 2, 1, 3}}};
    std::vector<sb::MeshInstance> instances;
    std::vector<sb::gl::CrowdInstance> people;
    auto crowd = *sb::gl::CrowdBuffer::create(side * side, 3);
    for (std::size_t i = 0; i < side * side; ++i) {
        const glm::mat4 place =
            sb::Transform{glm::vec3{i % side, side - 1 - i / side, 0} * 0.04f - glm::vec3{1, 1, 0}}.matrix();
        instances.push_back(sb::MeshInstance::from(place, {red_of(i), 0, 0, 1}));
        people.push_back({i, 1, place, {red_of(i), 0, 0, 1}});
        crowd.set_palettes(i, sb::PacedPalette{3});
    }
    crowd.set_instances(people);
    const auto renderer = *sb::gl::MeshRenderer::create();
    const std::vector<GLint> before = gl_state();
    for (const Picture& picture : {render([&] { renderer.draw(square, instances, {}); }),
                                   render([&] { renderer.draw(square, crowd, 2, {}); })}) {
        float worst = 0;
        for (std::size_t i = 0; i < side * side; ++i)
            worst = worse(worst, gap(red_at(picture, i % side * 4 + 2, i / side * 4 + 2), red_of(i)));
        CHECK(worst < 0.005f);
    }
    CHECK(gl_state() == before);
    glDeleteSamplers(1, &sampler);
}
