#include "effect_scene_meshes.hpp"

#include "stage.hpp"

#include <sparkbone/animation/mesh_edit.hpp>
#include <sparkbone/core/random.hpp>

namespace example {
namespace {

/// A circle of a shape that is turned round the Y axis.
struct Hoop {
    float y;
    float radius;
    glm::vec3 color{1};
};

/// Joins hoops from the bottom up. Each point strays by as much as `roughness`.
sb::Mesh lathe(const std::vector<Hoop>& hoops, std::uint32_t sides, float roughness = 0) {
    sb::Mesh mesh;
    for (std::uint32_t row = 0; row < hoops.size(); ++row) {
        const Hoop& hoop = hoops[row];
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const float around = static_cast<float>(side) / static_cast<float>(sides);
            const float angle = around * 6.2831853f;
            sb::Random random{row, hoop.radius > 0 ? side % sides : 0};
            const glm::vec3 point{hoop.radius * std::sin(angle), hoop.y, hoop.radius * std::cos(angle)};
            mesh.positions.push_back(point + glm::vec3{random.direction()} * roughness);
            mesh.uvs.emplace_back(around, 0.5f - hoop.y);
            mesh.colors.emplace_back(hoop.color * (1 - 2 * roughness * random.uniform()), 1);
            const std::uint32_t corner = row * (sides + 1) + side;
            const std::uint32_t above = corner + sides + 1;
            if (row + 1 < hoops.size() && side < sides)
                mesh.indices.insert(mesh.indices.end(), {corner, corner + 1, above, above, corner + 1, above + 1});
        }
    }
    sb::compute_normals(mesh);
    return mesh;
}

sb::Mesh faceted(const sb::Mesh& smooth) {
    sb::Mesh mesh;
    for (const std::uint32_t index : smooth.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(smooth.positions[index]);
        mesh.uvs.push_back(smooth.uvs[index]);
        mesh.colors.push_back(smooth.colors[index]);
    }
    sb::compute_normals(mesh);
    return mesh;
}

sb::Mesh ball(std::uint32_t bands, std::uint32_t sides, float roughness) {
    std::vector<Hoop> hoops;
    for (std::uint32_t i = 0; i <= bands; ++i) {
        const float angle = 3.1415927f * static_cast<float>(i) / static_cast<float>(bands);
        hoops.push_back({-0.5f * std::cos(angle), i % bands == 0 ? 0 : 0.5f * std::sin(angle)});
    }
    return lathe(hoops, sides, roughness);
}

sb::Mesh cube() {
    sb::Mesh mesh;
    add_box(mesh, glm::vec3{-0.5f}, glm::vec3{0.5f}, glm::vec3{1});
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) mesh.uvs.emplace_back(i % 2, i / 2 % 2);
    return mesh;
}

void append(sb::Mesh& mesh, const sb::Mesh& part, const sb::Transform& place) {
    for (const std::uint32_t index : part.indices)
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()) + index);
    for (const glm::vec3& point : part.positions) mesh.positions.emplace_back(place.matrix() * glm::vec4{point, 1});
    mesh.uvs.insert(mesh.uvs.end(), part.uvs.begin(), part.uvs.end());
    mesh.colors.insert(mesh.colors.end(), part.colors.begin(), part.colors.end());
    sb::compute_normals(mesh);
}

sb::Mesh log() {
    const glm::vec3 cut{0.55f, 0.36f, 0.18f};
    const glm::vec3 bark{0.22f, 0.12f, 0.06f};
    const glm::vec3 charred{0.015f};
    return faceted(lathe({{-0.5f, 0, cut},
                          {-0.5f, 0.07f, cut},
                          {-0.48f, 0.08f, bark},
                          {-0.15f, 0.075f, bark},
                          {0.15f, 0.07f, charred},
                          {0.47f, 0.05f, charred},
                          {0.5f, 0, charred}},
                         7, 0.01f));
}

/// Logs that lean together.
sb::Mesh firewood() {
    sb::Mesh mesh;
    sb::Random random{3};
    for (int i = 0; i < 7; ++i) {
        const glm::quat around =
            glm::angleAxis(0.9f * static_cast<float>(i) + random.uniform(0.2f, 0.5f), glm::vec3{0, 1, 0});
        const glm::quat lean{glm::vec3{random.uniform(-1.1f, -0.7f), 0.25f, 0}};
        append(mesh, log(), {around * glm::vec3{0, 0, 0.27f}, around * lean, glm::vec3{0.85f, 0.68f, 0.85f}});
    }
    return mesh;
}

/// On a stand, with its muzzle at (0.5, 0.4, 0), pointing along X.
sb::Mesh gun() {
    const glm::vec3 steel{0.3f};
    const glm::vec3 olive{0.3f, 0.36f, 0.2f};
    sb::Mesh mesh = faceted(lathe({{-0.5f, 0.26f, steel},
                                   {-0.45f, 0.24f, steel},
                                   {-0.36f, 0.06f, steel},
                                   {0.2f, 0.04f, steel},
                                   {0.22f, 0.08f, steel},
                                   {0.32f, 0.08f, steel}},
                                  8));
    const sb::Mesh barrel = faceted(lathe({{0, 0.04f, steel},
                                           {0.27f, 0.04f, steel},
                                           {0.28f, 0.018f, steel},
                                           {0.42f, 0.018f, steel},
                                           {0.43f, 0.03f, steel},
                                           {0.5f, 0.03f, steel},
                                           {0.5f, 0, steel}},
                                          8));
    append(mesh, barrel, {{0, 0.4f, 0}, glm::angleAxis(-1.5707963f, glm::vec3{0, 0, 1})});
    add_box(mesh, {-0.32f, 0.32f, -0.06f}, {0.08f, 0.47f, 0.06f}, olive);
    add_box(mesh, {-0.22f, 0.47f, -0.02f}, {-0.02f, 0.5f, 0.02f}, steel);
    add_box(mesh, {-0.2f, 0.22f, 0.06f}, {-0.04f, 0.39f, 0.18f}, olive);
    add_box(mesh, {-0.42f, 0.36f, -0.02f}, {-0.32f, 0.43f, 0.02f}, steel);
    mesh.uvs.resize(mesh.positions.size(), glm::vec2{0.5f});
    return mesh;
}

sb::Mesh missile() {
    const glm::vec3 red{0.8f, 0.05f, 0.03f};
    sb::Mesh mesh = lathe({{-0.5f, 0, glm::vec3{0.1f}},
                           {-0.5f, 0.05f, glm::vec3{0.1f}},
                           {-0.44f, 0.07f},
                           {0.24f, 0.07f},
                           {0.25f, 0.07f, red},
                           {0.39f, 0.05f, red},
                           {0.5f, 0, red}},
                          12);
    add_box(mesh, {-0.17f, -0.48f, -0.008f}, {0.17f, -0.33f, 0.008f}, red);
    add_box(mesh, {-0.008f, -0.48f, -0.17f}, {0.008f, -0.33f, 0.17f}, red);
    mesh.uvs.resize(mesh.positions.size(), glm::vec2{0.5f});
    return mesh;
}

} // namespace

std::vector<sb::Mesh> effect_meshes() {
    std::vector<sb::Mesh> meshes;
    const auto add = [&](const char* name, sb::Mesh mesh) { meshes.emplace_back(std::move(mesh)).name = name; };
    add("rock", faceted(ball(5, 8, 0.085f)));
    add("crystal", faceted(lathe({{-0.5f, 0}, {-0.2f, 0.17f}, {0.25f, 0.14f}, {0.5f, 0}}, 5, 0.02f)));
    add("cube", cube());
    add("sphere", ball(12, 24, 0));
    add("cylinder", faceted(lathe({{-0.5f, 0}, {-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, 0}}, 16)));
    add("log", log());
    add("firewood", firewood());
    add("gun", gun());
    add("missile", missile());
    return meshes;
}

} // namespace example
