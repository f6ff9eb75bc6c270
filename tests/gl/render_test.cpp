#include "fixtures.hpp"

using namespace test;

TEST_CASE("GPU and CPU skinning give the same picture, normals included") {
    app();
    const auto normals = *sb::gl::MeshRenderer::create("#version 330 core\nin vec3 v_normal; out vec4 color; void "
                                                       "main() { color = vec4(v_normal * 0.5 + 0.5, 1.0); }");
    example::ModelView view{figure()};
    std::vector<sb::Skeleton<>> people(2, sb::Skeleton<>{figure().rig});
    for (std::size_t i = 0; i < 2; ++i) {
        people[i].play(*figure().find_clip(i == 0 ? "Dance" : "Run"));
        people[i].update(0.4f);
        if (i == 1) people[i].pose().set_local(3, {y_axis * 0.17f, glm::angleAxis(1.5f, y_axis), {1.5f, 1, 0.7f}});
        people[i].update_matrices();
        view.add(people[i], {x_axis * (static_cast<float>(i) - 0.5f)});
    }
    std::vector<Picture> pictures;
    for (const int way : {0, 1, 2, 3}) {
        view.on_cpu = way % 2 == 1;
        view.method = static_cast<sb::SkinMethod>(way / 2);
        pictures.push_back(render([&] { view.draw(normals, camera()); }));
    }
    CHECK(differences(pictures[0]) > 6000);
    CHECK(differences(pictures[0], pictures[1]) < 20);
    CHECK(differences(pictures[2], pictures[3]) < 20);
    CHECK(differences(pictures[0], pictures[2]) > 100);
}

TEST_CASE("instanced sprites match the CPU's quads in every style and at any batch size") {
    app();
    const auto sprites = *sb::gl::SpriteRenderer::create();
    const auto triangles = *sb::gl::TriangleRenderer::create();
    const sb::gl::Texture puff = example::puff_texture();
    sb::EffectDesc desc = busy_effect(100);
    desc.start.size = 0.4f;
    sb::Effect effect{desc};
    run(effect, 1);
    std::vector<sb::SpriteInstance> instances(effect.size());
    std::vector<sb::ColorVertex> quads(6 * sb::write_sprites(effect, instances));
    for (std::uint8_t kind = 0; kind < 3; ++kind) {
        const sb::SpriteStyle style{static_cast<sb::Facing>(kind), 0.1f, {0, 1, 1}, 4, 4};
        const auto blend = static_cast<sb::gl::Blend>(kind);
        sb::write_quads(instances, style, sb::Viewpoint::from_view(camera().view), quads);
        const Picture expected = render([&] { triangles.draw(quads, camera(), {puff.id(), blend}); });
        CHECK(differences(expected) > 3000);
        CHECK(differences(expected, render([&] { sprites.draw(instances, camera(), {puff.id(), blend, 7}, style); })) <
              20);
    }
}

TEST_CASE("blending follows its formula, and a mesh instance takes its place and colour") {
    app();
    const sb::SpriteInstance sprite{{0, 0, 0}, 1, {0.8f, 0, 0, 0.5f}, {0, 0, 0}, 0, 0, 0};
    const auto middle = [](const Picture& picture) {
        return static_cast<float>(picture[std::size_t{100 * 200 + 100} * 3]) / 255;
    };
    const auto twice = [&](sb::gl::Blend blend) {
        return middle(
            render([&] { sb::gl::SpriteRenderer::create()->draw(std::vector(2, sprite), {}, {.blend = blend}); }));
    };
    CHECK(gap(twice(sb::gl::Blend::alpha), 0.6f) < 0.01f);
    CHECK(gap(twice(sb::gl::Blend::additive), 0.8f) < 0.01f);
    const sb::gl::MeshBuffers far_off{{.positions = {{4, -1, 0}, {6, -1, 0}, {5, 1, 0}}, .indices = {0, 1, 2}}};
    const sb::MeshInstance moved[] = {sb::MeshInstance::from(sb::Transform{x_axis * -5.0f}.matrix(), {0.4f, 0, 0, 1})};
    CHECK(gap(middle(render([&] { sb::gl::MeshRenderer::create()->draw(far_off, moved, {}); })), 0.4f) < 0.01f);
}

TEST_CASE("objects free what they own and leave the GL state as they found it") {
    app();
    const sb::gl::Texture mine;
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, mine.id());
    glActiveTexture(GL_TEXTURE3);
    glEnable(GL_CULL_FACE);
    glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
    glBlendEquation(GL_MAX);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 77);
    const std::vector<GLint> before = gl_state();
    GLuint ids[2] = {};
    {
        const sb::gl::Texture dot = example::dot_texture(7);
        const auto sprites = *sb::gl::SpriteRenderer::create();
        const auto meshes = *sb::gl::MeshRenderer::create();
        const sb::gl::MeshBuffers mesh{figure().meshes[0], figure().rig.size()};
        sprites.draw(std::vector<sb::SpriteInstance>(3), camera(), {dot.id()});
        meshes.draw(mesh, std::vector(figure().rig.size(), glm::mat4{1}), camera(), {dot.id()});
        CHECK(gl_state() == before);
        ids[0] = dot.id();
        ids[1] = meshes.program();
    }
    CHECK(glIsTexture(ids[0]) == GL_FALSE);
    CHECK(glIsProgram(ids[1]) == GL_FALSE);
    CHECK(glGetError() == GL_NO_ERROR);
    glDisable(GL_CULL_FACE);
    CHECK_REFUSED("the fragment shader does not compile", sb::gl::SpriteRenderer::create("nonsense"));
}

TEST_CASE("a skinned mesh that was not told its palette's size is drawn once, with the whole palette") {
    app();
    const auto renderer = *sb::gl::MeshRenderer::create();
    const sb::Mesh& mesh = figure().meshes[0];
    sb::Skeleton<> person{figure().rig};
    person.play(*figure().find_clip("Dance"));
    person.update(0.4f);
    std::vector<glm::mat4> palette(figure().skins[mesh.skin].joints.size());
    sb::skin_matrices(figure().skins[mesh.skin], person.model_matrices(), palette);
    const Picture told = render([&] { renderer.draw(sb::gl::MeshBuffers{mesh, palette.size()}, palette, camera()); });
    CHECK(differences(told) > 3000);
    CHECK(render([&] { renderer.draw(sb::gl::MeshBuffers{mesh}, palette, camera()); }) == told);
}

TEST_CASE("a crowd mixed on the GPU looks like its palettes mixed on the CPU") {
    app();
    const auto normals = *sb::gl::MeshRenderer::create("#version 330 core\nin vec3 v_normal; out vec4 color; void "
                                                       "main() { color = vec4(v_normal * 0.5 + 0.5, 1.0); }");
    const sb::Mesh& mesh = figure().meshes[0];
    const sb::Skin& skin = figure().skins[mesh.skin];
    const sb::gl::MeshBuffers buffers{mesh, skin.joints.size()};
    constexpr std::size_t first = 2;
    auto crowd = *sb::gl::CrowdBuffer::create(3, first + skin.joints.size());
    std::vector<sb::gl::CrowdInstance> instances;
    std::vector<glm::mat4> mixed;
    const std::vector<GLint> before = gl_state();
    for (const std::uint32_t character : {2U, 0U}) {
        sb::Skeleton<> skeleton{figure().rig};
        sb::PacedPalette paced{first + skin.joints.size(), character};
        skeleton.play(*figure().find_clip("Run"));
        for (int i = 0; i < 22; ++i) {
            skeleton.advance(frame);
            const bool posed = paced.update(
                frame, character == 0 ? 0 : 0.25f, [&](sb::PoseRequest request, std::span<glm::mat4> palette) {
                    skeleton.sample_ahead(request.ahead);
                    skeleton.update_matrices();
                    sb::skin_matrices(skin, skeleton.model_matrices(), palette.subspan(first));
                });
            if (posed) crowd.set_palettes(character, paced);
        }
        REQUIRE((character == 0 || gap(paced.share(), 0.5f) < 0.35f));
        const glm::mat4 world =
            sb::Transform{x_axis * (character == 0 ? -0.5f : 0.5f), glm::angleAxis(1.0f, y_axis)}.matrix();
        instances.push_back({character, paced.share(), world});
        std::vector<glm::mat4> palette(paced.size());
        paced.write(palette, world);
        mixed.insert(mixed.end(), palette.begin() + first, palette.end());
    }
    crowd.set_instances(instances);
    CHECK(gl_state() == before);
    const Picture on_gpu = render([&] { normals.draw(buffers, crowd, first, camera()); });
    CHECK(differences(on_gpu) > 1000);
    CHECK(differences(on_gpu, render([&] { normals.draw(buffers, mixed, camera()); })) < 20);
    CHECK_REFUSED("holds at most", sb::gl::CrowdBuffer::create(std::size_t{1} << 30U, 100));
}
