// The figure's body: rounded cones melted together into one distance field, meshed by surface nets.
#include "figure.hpp"

#include <sparkbone/animation/mesh_edit.hpp>

#include <array>

namespace example {
namespace {

enum class Region : std::uint8_t { torso, left_arm, right_arm, left_leg, right_leg };

/// A tapered capsule that moves with one joint. `depth` squashes it from front to back.
struct Part {
    std::size_t joint;
    Region region;
    glm::vec3 a;
    glm::vec3 b;
    float radius_a;
    float radius_b;
    float depth = 1;

    [[nodiscard]] float distance(const glm::vec3& point) const {
        const float t = glm::clamp(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0.0f, 1.0f);
        return glm::length((point - glm::mix(a, b, t)) / glm::vec3{1, 1, depth}) - glm::mix(radius_a, radius_b, t);
    }
};

float melt(float a, float b, float width) {
    const float overlap = std::max(width - std::abs(a - b), 0.0f) / width;
    return std::min(a, b) - overlap * overlap * width / 4;
}

class Body {
public:
    sb::RigDesc rig;
    std::vector<glm::vec3> places;
    std::vector<Part> parts;

    Body() {
        const std::size_t hips = joint("Hips", joint("Root", sb::no_joint, {0, 0, 0}), {0, 0.97f, 0});
        const std::size_t spine = joint("Spine", hips, {0, 1.08f, 0});
        const std::size_t chest = joint("Chest", spine, {0, 1.25f, 0});
        const std::size_t neck = joint("Neck", chest, {0, 1.49f, -0.01f});
        const std::size_t head = joint("Head", neck, {0, 1.59f, 0});
        parts = {{hips, Region::torso, {-0.05f, 0.96f, -0.005f}, {0.05f, 0.96f, -0.005f}, 0.105f, 0.105f, 0.95f},
                 {spine, Region::torso, {0, 1.08f, 0}, {0, 1.16f, 0}, 0.128f, 0.132f, 0.72f},
                 {chest, Region::torso, {0, 1.28f, 0.005f}, {0, 1.34f, 0.005f}, 0.15f, 0.155f, 0.7f},
                 {neck, Region::torso, {0, 1.48f, -0.015f}, {0, 1.57f, 0}, 0.048f, 0.044f},
                 {head, Region::torso, {0, 1.655f, 0.025f}, {0, 1.71f, 0.005f}, 0.066f, 0.088f, 1.12f},
                 {head, Region::torso, {0, 1.685f, 0.095f}, {0, 1.665f, 0.108f}, 0.004f, 0.009f}};
        for (const float side : {1.0f, -1.0f}) {
            add_arm(chest, side);
            add_leg(hips, side);
        }
    }

    /// Limbs melt into the torso but not into each other.
    [[nodiscard]] float distance(const glm::vec3& point) const {
        const std::array<float, 5> regions = region_distances(point);
        float nearest = 1;
        for (std::size_t limb = 1; limb < regions.size(); ++limb)
            nearest = std::min(nearest, melt(regions[0], regions[limb], 0.03f));
        return nearest;
    }

    [[nodiscard]] glm::vec3 normal(const glm::vec3& point) const {
        const auto slope = [&](const glm::vec3& step) { return distance(point + step) - distance(point - step); };
        return sb::normalize_or(glm::vec3{slope({0.004f, 0, 0}), slope({0, 0.004f, 0}), slope({0, 0, 0.004f})},
                                {0, 1, 0});
    }

    void add_vertex(sb::Mesh& mesh, const glm::vec3& point, const glm::vec3& direction, const glm::vec3& color) const {
        mesh.positions.push_back(point);
        mesh.normals.push_back(direction);
        mesh.colors.emplace_back(glm::pow(color, glm::vec3{2.2f}), 1);
        const Region own = region_at(point);
        std::vector<float> weights(places.size());
        for (const Part& part : parts)
            if (part.region == own || part.region == Region::torso || own == Region::torso)
                weights[part.joint] = std::max(weights[part.joint], std::exp(-part.distance(point) / 0.011f));
        for (std::size_t i = 0; i < weights.size(); ++i) {
            mesh.joints.push_back(static_cast<std::uint16_t>(i));
            mesh.weights.push_back(weights[i]);
        }
    }

    [[nodiscard]] glm::vec3 clothes(const glm::vec3& point) const {
        const glm::vec3 skin{0.93f, 0.72f, 0.58f};
        const glm::vec3 shirt{0.88f, 0.33f, 0.2f};
        const auto above = [](float value, float line) { return glm::smoothstep(line - 0.012f, line + 0.012f, value); };
        const Region region = region_at(point);
        if (region == Region::left_arm || region == Region::right_arm)
            return glm::mix(skin, shirt, above(point.y - 0.7f * std::abs(point.x), 1.1f));
        glm::vec3 color = glm::mix(glm::vec3{0.92f, 0.92f, 0.9f}, glm::vec3{0.2f, 0.29f, 0.5f}, above(point.y, 0.11f));
        color = glm::mix(color, shirt, above(point.y, 1.01f));
        color = glm::mix(color, skin, above(point.y + 0.25f * point.z - 0.3f * std::abs(point.x), 1.49f));
        return glm::mix(color, glm::vec3{0.27f, 0.17f, 0.1f}, above(point.y - 0.7f * point.z, 1.685f));
    }

private:
    std::size_t joint(const std::string& name, std::size_t parent, const glm::vec3& place) {
        rig.joints.push_back({name, parent, {parent == sb::no_joint ? place : place - places[parent]}});
        places.push_back(place);
        return places.size() - 1;
    }

    void add_arm(std::size_t chest, float side) {
        const std::string name = side > 0 ? "Left" : "Right";
        const Region region = side > 0 ? Region::left_arm : Region::right_arm;
        const glm::vec3 down{0.6f * side, -0.8f, 0};
        const glm::vec3 top{0.185f * side, 1.42f, -0.01f};
        const std::size_t collar = joint(name + "Shoulder", chest, {0.04f * side, 1.44f, -0.01f});
        const std::size_t upper = joint(name + "Arm", collar, top);
        const std::size_t lower = joint(name + "ForeArm", upper, top + down * 0.29f);
        const std::size_t hand = joint(name + "Hand", lower, top + down * 0.54f);
        parts.insert(
            parts.end(),
            {{collar, Region::torso, {0.05f * side, 1.43f, -0.015f}, {0.14f * side, 1.42f, -0.01f}, 0.055f, 0.05f},
             {upper, region, top + down * 0.02f, top + down * 0.27f, 0.055f, 0.038f},
             {lower, region, top + down * 0.32f, top + down * 0.52f, 0.041f, 0.026f},
             {hand, region, top + down * 0.58f, top + down * 0.67f, 0.027f, 0.02f, 1.6f},
             {hand, region, top + down * 0.58f + glm::vec3{0, 0, 0.03f}, top + down * 0.62f + glm::vec3{0, 0, 0.065f},
              0.014f, 0.012f}});
    }

    void add_leg(std::size_t hips, float side) {
        const std::string name = side > 0 ? "Left" : "Right";
        const Region region = side > 0 ? Region::left_leg : Region::right_leg;
        const float x = 0.098f * side;
        const std::size_t upper = joint(name + "UpLeg", hips, {x, 0.93f, 0});
        const std::size_t lower = joint(name + "Leg", upper, {x, 0.505f, 0.015f});
        const std::size_t foot = joint(name + "Foot", lower, {x, 0.08f, 0});
        const std::size_t toe = joint(name + "ToeBase", foot, {x, 0.025f, 0.125f});
        parts.insert(parts.end(), {{upper, region, {x, 0.86f, 0.005f}, {x, 0.54f, 0.015f}, 0.08f, 0.053f},
                                   {lower, region, {x, 0.47f, 0.01f}, {x, 0.37f, -0.005f}, 0.048f, 0.052f},
                                   {lower, region, {x, 0.35f, -0.005f}, {x, 0.12f, -0.005f}, 0.05f, 0.035f},
                                   {foot, region, {x, 0.043f, -0.02f}, {x, 0.037f, 0.095f}, 0.042f, 0.036f},
                                   {toe, region, {x, 0.032f, 0.14f}, {x, 0.028f, 0.175f}, 0.031f, 0.027f}});
    }

    [[nodiscard]] std::array<float, 5> region_distances(const glm::vec3& point) const {
        std::array<float, 5> regions{1, 1, 1, 1, 1};
        for (const Part& part : parts) {
            float& distance = regions[static_cast<std::size_t>(part.region)];
            distance = melt(distance, part.distance(point), part.region == Region::torso ? 0.035f : 0.015f);
        }
        return regions;
    }

    [[nodiscard]] Region region_at(const glm::vec3& point) const {
        const std::array<float, 5> regions = region_distances(point);
        return static_cast<Region>(std::min_element(regions.begin(), regions.end()) - regions.begin());
    }
};

/// One vertex in each grid cell that the surface crosses, and one quad round each grid edge that it crosses.
void add_surface(const Body& body, float cell, sb::Mesh& mesh) {
    const glm::ivec3 size{glm::vec3{1.4f, 1.95f, 0.5f} / cell};
    const glm::vec3 origin{-cell * static_cast<float>(size.x - 1) / 2, -0.06f, -0.2f};
    const auto index = [&](const glm::ivec3& at) {
        return static_cast<std::size_t>(at.x) + static_cast<std::size_t>(size.x * (at.y + size.y * at.z));
    };
    const auto for_each_point = [&](const auto& visit) {
        for (int i = 0; i < size.x * size.y * size.z; ++i)
            visit(glm::ivec3{i % size.x, i / size.x % size.y, i / size.x / size.y});
    };
    std::vector<bool> inside;
    for_each_point([&](const glm::ivec3& at) { inside.push_back(body.distance(origin + glm::vec3{at} * cell) < 0); });

    std::vector<std::uint32_t> vertices(inside.size(), ~0U);
    const auto vertex_in = [&](const glm::ivec3& at) {
        std::uint32_t& vertex = vertices[index(at)];
        if (vertex != ~0U) return vertex;
        glm::vec3 point = origin + (glm::vec3{at} + 0.5f) * cell;
        for (int i = 0; i < 3; ++i) point -= body.normal(point) * (0.8f * body.distance(point));
        vertex = static_cast<std::uint32_t>(mesh.positions.size());
        body.add_vertex(mesh, point, body.normal(point), body.clothes(point));
        return vertex;
    };
    for_each_point([&](const glm::ivec3& at) {
        if (glm::any(glm::equal(at, glm::ivec3{0})) || glm::any(glm::equal(at, size - 1))) return;
        for (int axis = 0; axis < 3; ++axis) {
            const auto unit = [](int along) { return glm::ivec3{along % 3 == 0, along % 3 == 1, along % 3 == 2}; };
            if (inside[index(at)] == inside[index(at + unit(axis))]) continue;
            const glm::ivec3 u = unit(axis + (inside[index(at)] ? 1 : 2));
            const glm::ivec3 v = unit(axis + (inside[index(at)] ? 2 : 1));
            const std::uint32_t quad[] = {vertex_in(at - u - v), vertex_in(at - v), vertex_in(at), vertex_in(at - u)};
            mesh.indices.insert(mesh.indices.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
        }
    });
}

void add_eye(const Body& body, float side, sb::Mesh& mesh) {
    constexpr std::uint32_t corners = 10;
    const glm::vec3 center{0.033f * side, 1.70f, 0.102f};
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    body.add_vertex(mesh, center + glm::vec3{0, 0, 0.004f}, {0, 0, 1}, glm::vec3{0.1f});
    for (std::uint32_t i = 0; i < corners; ++i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / corners;
        body.add_vertex(mesh,
                        center + glm::vec3{std::cos(angle), std::sin(angle), -0.4f * side * std::cos(angle)} * 0.011f,
                        {0, 0, 1}, glm::vec3{0.1f});
        mesh.indices.insert(mesh.indices.end(), {first, first + 1 + i, first + 1 + (i + 1) % corners});
    }
}

} // namespace

sb::RigDesc figure_joints() { return Body{}.rig; }

sb::Model make_figure(float cell) {
    const Body body;
    sb::Model model{or_quit(sb::Rig::create(body.rig))};
    model.conventions = {1, {0, 1, 0}};
    sb::Skin& skin = model.skins.emplace_back();
    for (std::size_t joint = 0; joint < model.rig.size(); ++joint) {
        skin.joints.push_back(joint);
        skin.inverse_binds.push_back(sb::Transform{-body.places[joint]}.matrix());
    }
    sb::Mesh& mesh = model.meshes.emplace_back(sb::Mesh{"Body"});
    mesh.influences = model.rig.size();
    add_surface(body, cell, mesh);
    for (const float side : {1.0f, -1.0f}) add_eye(body, side, mesh);
    sb::normalize_influences(mesh, 4);
    model.clips = make_figure_clips(model.rig);
    return model;
}

} // namespace example
