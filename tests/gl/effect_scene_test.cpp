// The parts of the scene that the gallery and the editor draw effects in.
#include "fixtures.hpp"

#include <support/effect_scene_film.hpp>
#include <support/effect_scene_ground.hpp>
#include <support/effect_scene_textures.hpp>
#include <support/files.hpp>

#include <filesystem>

using namespace test;

namespace {

/// A square of this light in the middle of the picture's left half, through the film.
Picture developed(const glm::vec3& light) {
    return render([&] {
        GLint target = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
        example::Film film;
        film.begin({100, 200});
        const sb::SpriteInstance square{{0, 0, 0}, 0.4f, glm::vec4{light, 1}, {0, 0, 0}, 0, 0, 0};
        sb::gl::SpriteRenderer::create()->draw({&square, 1}, {});
        film.develop(static_cast<GLuint>(target), {0, 0, 100, 200});
    });
}

glm::ivec3 across_middle(const Picture& picture, std::size_t x) {
    const std::uint8_t* pixel = &picture[(std::size_t{100} * 200 + x) * 3];
    return {pixel[0], pixel[1], pixel[2]};
}

} // namespace

TEST_CASE("the film keeps fire's shades apart far above 1, and its glow inside the viewport") {
    const glm::vec3 fire{1, 0.5f, 0.1f};
    int blue = 0;
    // Clipping would turn the first two into nearly the same yellow, and the last two into the same white.
    for (const float brightness : {2.0f, 4.0f, 10.0f, 40.0f}) {
        const Picture picture = developed(fire * brightness);
        const glm::ivec3 middle = across_middle(picture, 50);
        CHECK(middle.r > 220);
        CHECK(middle.b > std::exchange(blue, middle.b) + 8);
        CHECK(across_middle(picture, 66).r > across_middle(picture, 90).r + 8);
        CHECK(across_middle(picture, 100) == glm::ivec3{0});
    }
}

TEST_CASE("the ground's query hits the hills where they are drawn" * doctest::skip(on_es())) {
    app();
    const example::Backdrop backdrop;
    example::Film film;
    film.begin({20, 20});
    // From above, with a pixel for each metre, and depths that run from a height of 5 down to -5.
    const sb::gl::Camera above{glm::lookAt(y_axis * 5.0f, glm::vec3{0}, -z_axis),
                               glm::ortho(-10.0f, 10.0f, -10.0f, 10.0f, 0.0f, 10.0f)};
    backdrop.draw(example::Ground::hills, {}, above);
    for (const glm::ivec2 pixel : {glm::ivec2{3, 4}, {10, 10}, {15, 7}, {8, 16}}) {
        float depth = 0;
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        const glm::vec3 drawn{static_cast<float>(pixel.x) - 9.5f, 5 - 10 * depth, 9.5f - static_cast<float>(pixel.y)};
        const sb::QuerySegment paths[] = {{drawn + y_axis, drawn - y_axis}, {drawn + y_axis, drawn + y_axis * 0.1f}};
        std::optional<sb::SurfaceHit> hits[2];
        example::GroundQuery{example::Ground::hills}(paths, hits);
        REQUIRE(hits[0]);
        CHECK(gap(hits[0]->point, drawn) < 0.03f);
        CHECK(!hits[1]);
    }
}

TEST_CASE("a PNG becomes a texture without a dark fringe, and anything else is refused by name" *
          doctest::skip(on_es())) {
    app();
    // Two pixels: (200, 100, 50, 255), and clear black.
    const std::vector<std::uint8_t> png{
        137, 80,  78, 71, 13,  10, 26,  10,  0,   0,  0,  13,  73, 72, 68, 82, 0,   0,   0,  2,  0,   0,  0,   1,   8,
        6,   0,   0,  0,  244, 34, 127, 138, 0,   0,  0,  17,  73, 68, 65, 84, 120, 156, 99, 56, 145, 98, 244, 159, 129,
        129, 129, 1,  0,  15,  44, 2,   94,  253, 95, 87, 217, 0,  0,  0,  0,  73,  69,  78, 68, 174, 66, 96,  130};
    const std::string path = "effect_scene_test.png";
    const auto load = [&](std::size_t from, std::size_t count) {
        REQUIRE(example::replace_file(path, std::span{png}.subspan(from, count)));
        return example::load_png_texture(path);
    };
    const auto whole = load(0, png.size());
    REQUIRE(whole);
    Picture pixels(8);
    glBindTexture(GL_TEXTURE_2D, whole->id());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    CHECK(pixels == Picture{200, 100, 50, 255, 200, 100, 50, 0});
    CHECK(load(0, 48).error().message == path + ": the picture is damaged");
    CHECK(load(1, 48).error().message == path + ": it is not a PNG picture");
    CHECK(load(0, 0).error().message == path + ": it is not a PNG picture");
    std::filesystem::remove(path);
    CHECK(example::load_png_texture(path).error().message.starts_with(path + ": "));
}
