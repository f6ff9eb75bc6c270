// EffectRenderer, given batches that are written by hand, and read back in floats.
#include "fixtures.hpp"

#include <sparkbone/gl/effect_renderer.hpp>
#include <support/effect_scene_film.hpp>
#include <support/stage.hpp>

using namespace test;

namespace {

/// 64 by 64 pixels of HDR. The default camera shows from -1 to 1, and looks along +Z.
struct EffectCanvas {
    static constexpr int side = 64;
    static constexpr glm::vec4 magenta{1, 0, 1, 1};

    example::App& context = app();
    example::Film film;
    sb::gl::EffectRenderer renderer = example::or_quit(sb::gl::EffectRenderer::create());
    sb::fx::Material material;
    const sb::fx::Material* materials[1] = {&material};
    sb::gl::Camera eye;
    sb::gl::EffectOptions options;
    std::vector<sb::EffectLight> lights;
    std::vector<sb::gl::Texture> textures;
    sb::gl::MeshBuffers box = make_box();

    EffectCanvas() {
        renderer.set_mesh("box", box);
        clear();
    }

    static sb::gl::MeshBuffers make_box() {
        sb::Mesh mesh;
        example::add_box(mesh, glm::vec3{-0.5f}, glm::vec3{0.5f}, {1, 0.5f, 1});
        return sb::gl::MeshBuffers{mesh};
    }
    static sb::EffectSprite sprite(const glm::vec4& color, const glm::vec3& at = glm::vec3{0}, float half = 1) {
        return {at, 0, x_axis * half, 0, y_axis * half, 0, color};
    }
    static std::vector<sb::ColorVertex> triangle(const glm::vec4& color) {
        return {{{-1, -1, 0}, {0, 0}, color}, {{3, -1, 0}, {2, 0}, color}, {{-1, 3, 0}, {0, 2}, color}};
    }
    /// The pixel whose bottom left corner is at this place in clip space.
    static glm::vec4 at(float x = 0, float y = 0) {
        glm::vec4 pixel{-1};
        glReadPixels(static_cast<int>((x + 1) * side / 2), static_cast<int>((y + 1) * side / 2), 1, 1, GL_RGBA,
                     GL_FLOAT, &pixel.x);
        REQUIRE(glGetError() == GL_NO_ERROR);
        return pixel;
    }

    void clear() {
        film.begin({side, side});
        glEnable(GL_DEPTH_TEST);
    }
    void add_texture(const std::string& name, std::size_t width, const std::vector<std::uint8_t>& rgba) {
        renderer.set_texture(name,
                             textures.emplace_back(sb::gl::TextureDesc{width, rgba.size() / 4 / width, rgba}).id());
    }
    std::size_t draw(sb::EffectBatch batch) {
        if (batch.materials.empty()) batch.materials = materials;
        return renderer.draw({&batch, 1}, lights, eye, options);
    }
    void draw(const sb::EffectSprite& one) { draw(sb::EffectBatch{.sprites = {&one, 1}}); }
    void draw_mesh(std::string_view name, const glm::mat4& matrix, std::span<const sb::PackedVec<4>> custom = {}) {
        const sb::MeshInstance instance = sb::MeshInstance::from(matrix);
        draw({.kind = sb::BatchKind::meshes, .mesh = name, .meshes = {&instance, 1}, .custom = custom});
    }
};

} // namespace

TEST_CASE_FIXTURE(EffectCanvas, "effects: a sprite spans its right and up, with the texture's first row at the top") {
    add_texture("corners", 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255});
    material.texture = "corners";
    // A quarter turn to the left, 0.5 by 1, round (0.25, 0).
    draw(sb::EffectSprite{{0.25f, 0, 0}, 0, {0, 0.25f, 0}, 0, {-0.5f, 0, 0}, 0, {1, 1, 1, 1}});
    CHECK(gap(at(-0.25f, -0.25f), {1, 0, 0, 1}) < 0.01f);
    CHECK(gap(at(-0.25f, 0.22f), {0, 1, 0, 1}) < 0.01f);
    CHECK(gap(at(0.72f, -0.25f), {0, 0, 1, 1}) < 0.01f);
    for (const glm::vec2 outside : {glm::vec2{-0.28f, 0}, {0.75f, 0}, {0, 0.25f}, {0, -0.28f}})
        CHECK(at(outside.x, outside.y) == glm::vec4{0});
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: covering and adding share a draw, in order, and colours are not clamped") {
    add_texture("half", 1, {255, 255, 255, 102});
    material.texture = "half";
    const sb::EffectSprite sprites[] = {sprite({20, 0, 0, 0}), sprite({0, 5, 0, 0.5f}), sprite({0, 0, 10, 0})};
    CHECK(draw({.sprites = sprites}) == 1);
    CHECK(gap(at(), {20 * 0.4f * (1 - 0.5f * 0.4f), 5 * 0.4f, 10 * 0.4f, 0.5f * 0.4f}) < 0.02f);
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: each of eight materials in a draw has its own texture and grid") {
    std::vector<sb::fx::Material> all(8);
    std::vector<const sb::fx::Material*> pointers;
    std::vector<sb::EffectSprite> sprites;
    for (std::uint32_t i = 0; i < 8; ++i) {
        // Only the last of its i + 1 frames is lit.
        std::vector<std::uint8_t> rgba(std::size_t{4} * i, 0);
        rgba.insert(rgba.end(), {static_cast<std::uint8_t>(30 * (i + 1)), 0, 0, 255});
        all[i] = {.texture = std::to_string(i), .columns = i + 1};
        add_texture(all[i].texture, i + 1, rgba);
        pointers.push_back(&all[i]);
        const auto index = static_cast<float>(i);
        sprites.push_back(sprite(glm::vec4{1}, {index / 4 - 0.875f, 0, 0}, 0.1f));
        sprites.back().frame = sprites.back().material = index;
    }
    CHECK(draw({.materials = pointers, .sprites = sprites}) == 1);
    for (const sb::EffectSprite& one : sprites)
        CHECK(gap(at(one.position.x).r, 30 * (one.material + 1) / 255) < 0.005f);
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: a flipbook is read in rows, wraps, blends, and keeps to its cell") {
    const float reds[] = {10, 50, 250, 90, 170, 210};
    std::vector<std::uint8_t> rgba;
    for (const float red : reds) rgba.insert(rgba.end(), {static_cast<std::uint8_t>(red), 0, 0, 255});
    add_texture("book", 3, rgba);
    for (const bool blend : {false, true}) {
        material = {.texture = "book", .columns = 3, .rows = 2, .blend_frames = blend};
        for (int frame = -1; frame < 8; ++frame) {
            sb::EffectSprite one = sprite(glm::vec4{1});
            one.frame = static_cast<float>(frame) + 0.25f;
            draw(one);
            const float expected = glm::mix(reds[(frame + 6) % 6], reds[(frame + 7) % 6], blend ? 0.25f : 0) / 255;
            for (const float place : {-1.0f, 0.0f, 0.99f}) CHECK(gap(at(place, place).r, expected) < 0.005f);
        }
    }
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: a soft sprite fades by its distance from the scene, under any projection") {
    for (const glm::mat4& projection :
         {glm::perspective(1.0f, 1.0f, 0.5f, 40.0f), glm::infinitePerspective(1.0f, 1.0f, 0.5f),
          glm::ortho(-1.0f, 1.0f, -1.0f, 1.0f, -3.0f, 20.0f)}) {
        eye.projection = projection;
        for (const float distance : {0.5f, 1.5f, 3.0f}) {
            clear();
            options.scene_depth = 0;
            material.blend = sb::fx::Blend::opaque;
            draw(sprite({0, 0, 0, 1}, z_axis * -6.0f));
            material.blend = sb::fx::Blend::alpha;
            sb::EffectSprite soft = sprite({0, 1, 0, 0}, z_axis * (distance - 6));
            soft.soft = 2;
            draw(soft); // Without the depth it cannot fade.
            options.scene_depth = film.capture_depth();
            soft.color = {1, 0, 0, 0};
            draw(soft);
            draw(sprite({0, 0, 1, 0}, soft.position));
            CHECK(gap(at(), {std::min(distance / 2, 1.0f), 1, 1, 1}) < 0.005f);
        }
    }
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: only opaque batches write depth, and under half alpha is cut out") {
    const sb::EffectSprite behind = sprite({0, 0, 1, 0}, z_axis * 0.5f);
    for (const float alpha : {0.45f, 0.55f}) {
        clear();
        material.blend = sb::fx::Blend::opaque;
        draw(sprite(glm::vec4{2, 0, 0, 1} * alpha));
        material.blend = sb::fx::Blend::alpha;
        draw(behind);
        CHECK(gap(at(), alpha < 0.5f ? glm::vec4{0, 0, 1, 0} : glm::vec4{2, 0, 0, 1}) < 0.005f);
    }
    clear();
    draw(sprite({2, 0, 0, 1}));
    draw(behind);
    CHECK(at() == glm::vec4{2, 0, 1, 1});
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: triangles take their colours and the whole texture") {
    add_texture("halves", 2, {255, 0, 0, 255, 0, 255, 0, 51});
    material = {.texture = "halves", .columns = 2};
    draw({.kind = sb::BatchKind::triangles, .vertices = triangle({3, 5, 0, 0.5f})});
    CHECK(gap(at(-0.9f), {3, 0, 0, 0.5f}) < 0.01f);
    CHECK(gap(at(0.9f), {0, 5 * 0.2f, 0, 0.5f * 0.2f}) < 0.01f);
}

TEST_CASE_FIXTURE(EffectCanvas,
                  "effects: meshes are lit by the sun and by lights, also when mirrored, unless additive") {
    material.blend = sb::fx::Blend::opaque;
    options = {.ambient = {0.25f, 0, 0}, .to_sun = {0, 4, -3}, .sun_color = {0, 2, 0}};
    // It is 1 from the near face, straight before the pixel that is read.
    lights.push_back({{1.0f / side, 1.0f / side, -1.25f}, 4, {0, 0, 8}, 0});
    for (const float mirror : {1.0f, -1.0f}) {
        clear();
        draw_mesh("box", glm::scale(glm::mat4{1}, {1.5f * mirror, 0.5f, 0.5f}));
        CHECK(gap(at(), {0.25f, 0.5f * 2 * 0.6f, 8 * 0.75f * 0.75f, 1}) < 0.01f);
        CHECK(at(0.7f, 0).a == 1);
        CHECK(at(0, 0.3f).a == 0);
    }
    clear();
    material.blend = sb::fx::Blend::additive;
    draw_mesh("box", glm::mat4{1});
    CHECK(gap(glm::vec3{at()}, {1, 0.5f, 1}) < 0.01f);
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: a shader of your own gets each item's four floats, or zeros") {
    renderer = example::or_quit(sb::gl::EffectRenderer::create("void main() { color = v_custom; }"));
    renderer.set_mesh("box", box);
    const sb::PackedVec<4> custom[] = {{1, 2, 3, 1}, {5, 6, 7, 1}, {1, 2, 3, 1}};
    const sb::EffectSprite sprites[] = {sprite({}, x_axis * -0.5f, 0.2f), sprite({}, x_axis * 0.5f, 0.2f)};
    draw({.sprites = sprites, .custom = {custom, 2}});
    CHECK(at(-0.5f) == glm::vec4{1, 2, 3, 1});
    CHECK(at(0.5f) == glm::vec4{5, 6, 7, 1});
    // The second corner's share is a quarter in the middle.
    draw({.kind = sb::BatchKind::triangles, .vertices = triangle({}), .custom = custom});
    CHECK(gap(at().r, 1 + 4 * (1 + 1.0f / side) / 4) < 0.005f);
    draw_mesh("box", glm::mat4{1}, {&custom[1], 1});
    CHECK(at() == glm::vec4{5, 6, 7, 1});
    clear();
    draw({.sprites = sprites});
    CHECK(at(0.5f) == glm::vec4{0});

    const auto broken = sb::gl::EffectRenderer::create("void main() { color = nonsense; }");
    REQUIRE(!broken);
    CHECK(broken.error().message.find("nonsense") != std::string::npos);
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: what has no texture or mesh is magenta, and is named once") {
    add_texture("smoke", 1, {0, 255, 0, 255});
    draw_mesh("rok", glm::mat4{1});
    CHECK(at() == magenta);
    CHECK(at(0.4f, 0.4f).a == 0);
    material.texture = "smoke";
    draw(sprite(glm::vec4{1}));
    CHECK(at() == glm::vec4{0, 1, 0, 1});
    renderer.set_texture("smoke", 0);
    draw(sprite(glm::vec4{0}));
    CHECK(at() == magenta);

    const std::vector<std::string> names{"texture 'smoke'", "mesh 'rok'"};
    const sb::EffectBatch batches[] = {{.materials = materials}, {sb::BatchKind::meshes, materials, "rok"}};
    CHECK(renderer.unknown_names(batches) == names);
    CHECK(renderer.unknown_names({.layers = {{.material = material},
                                             {.renderer = sb::fx::Meshes{"rok"}, .material = material},
                                             {.renderer = sb::fx::Meshes{"box"}},
                                             {.renderer = sb::fx::Lights{}, .material = {"unseen"}}}}) == names);
}

TEST_CASE_FIXTURE(EffectCanvas, "effects: a draw ignores the host's samplers, culling and blend, and restores them") {
    add_texture("green", 1, {0, 255, 0, 255});
    material = {.texture = "green", .blend = sb::fx::Blend::opaque};
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, on_es() ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_BORDER);
    const auto each_unit = [](auto act) {
        for (GLuint unit = 0; unit < 10; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            act(unit);
        }
    };
    each_unit([&](GLuint unit) {
        glBindTexture(GL_TEXTURE_2D, textures[0].id());
        glBindSampler(unit, sampler);
    });
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glDepthMask(GL_FALSE);
    glBlendFunc(GL_ZERO, GL_ONE);
    const std::vector<GLint> before = gl_state();
    draw(sprite(glm::vec4{1}));
    CHECK(at(-0.9f) == glm::vec4{0, 1, 0, 1});
    draw_mesh("box", glm::mat4{1});
    CHECK(gl_state() == before);
    each_unit([&](GLuint) {
        glm::ivec2 bound{0};
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound.x);
        glGetIntegerv(GL_SAMPLER_BINDING, &bound.y);
        CHECK(bound == glm::ivec2{textures[0].id(), sampler});
    });
    glDeleteSamplers(1, &sampler);
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
    glDepthMask(GL_TRUE);
}
