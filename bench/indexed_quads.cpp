// The writers for a renderer without instancing, against the six large vertices of `write_quads`.
#include "particles.hpp"

#include <sparkbone/effects/quads.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace bench {
namespace {

constexpr std::size_t sprite_count = 100'000;

struct QuadScene {
    sb::Viewpoint eye = sb::Viewpoint::from_view(glm::lookAt(glm::vec3{9, 6, 14}, glm::vec3{0}, glm::vec3{0, 1, 0}));
    sb::SpriteStyle style{.columns = 4, .rows = 4};
    sb::fx::Material material{.columns = 4, .rows = 4};
    std::vector<sb::SpriteInstance> sprites;
    std::vector<sb::EffectSprite> turned; // The same, as a draw list has them.
    std::vector<sb::ColorVertex> triangles{6 * sprite_count};
    std::vector<sb::PackedVertex> corners{4 * sprite_count};

    QuadScene() {
        sb::Random random{3};
        for (std::size_t i = 0; i < sprite_count; ++i) {
            const glm::vec3 position = random.direction() * 5.0f;
            const glm::vec4 color{1, 1, 1, random.uniform()};
            const float angle = random.uniform(0, 6.28f);
            const float frame_shown = random.uniform(0, 16);
            const glm::vec3 right = (eye.right * std::cos(angle) + eye.up * std::sin(angle)) * 0.05f;
            const glm::vec3 up = (eye.up * std::cos(angle) - eye.right * std::sin(angle)) * 0.05f;
            sprites.push_back({position, 0.1f, color, glm::vec3{0}, angle, frame_shown, 0});
            turned.push_back({position, frame_shown, right, 0, up, 0, color});
        }
    }

    void write_triangles() { sb::write_quads(sprites, style, eye, triangles); }
    void write_from_sprites() { sb::write_indexed_quads(sprites, style, eye, corners); }
    void write_from_batch() {
        const sb::fx::Material* const materials[] = {&material};
        sb::write_indexed_quads({.materials = materials, .sprites = turned}, corners);
    }

    [[nodiscard]] double difference() const {
        std::vector<std::uint32_t> indices(triangles.size());
        sb::write_quad_indices<std::uint32_t>(indices);
        float most = 0;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const sb::PackedVertex& corner = corners[indices[i]];
            most = std::max(
                {most, distance(corner.position, triangles[i].position), distance(corner.uv, triangles[i].uv)});
        }
        return most;
    }
};

void add_writer(const std::string& name, void (QuadScene::*write)()) {
    add(name, [=] {
        auto scene = std::make_shared<QuadScene>();
        scene->write_triangles();
        if (write == &QuadScene::write_triangles) scene->write_from_sprites();
        else (*scene.*write)();
        require_agreement(name + " and write_quads", scene->difference(), 1e-4);
        return work_on(std::move(scene), sprite_count, [=](QuadScene& it) { (it.*write)(); });
    });
}

const Registration registration{[] {
    add_writer("six vertices", &QuadScene::write_triangles);
    add_writer("indexed quads", &QuadScene::write_from_sprites);
    add_writer("indexed quads of a batch", &QuadScene::write_from_batch);
}};

} // namespace
} // namespace bench
