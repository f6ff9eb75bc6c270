// The hero's body, sword and dummy. Each piece is a surface stretched over a stack of rings.
#include "figure_puppet.hpp"

#include <sparkbone/animation/mesh_edit.hpp>

namespace example {

using namespace puppetry;

namespace {

struct Paint {
    glm::vec3 color;
    float shine = 0;
};

const Paint steel{{0.74f, 0.79f, 0.86f}, 1};
const Paint gold{{0.98f, 0.74f, 0.26f}, 0.7f};
const Paint mail{{0.23f, 0.25f, 0.31f}, 0.3f};
const Paint leather{{0.36f, 0.22f, 0.13f}};
const Paint blue{{0.12f, 0.27f, 0.62f}};
const Paint red{{0.8f, 0.12f, 0.12f}};
const Paint black{{0.03f, 0.03f, 0.05f}};

/// An ellipse about the Y axis, moved forward by `z`. `share` of it follows the piece's second joint.
struct Ring {
    float y;
    float width;
    float depth;
    float z = 0;
    float share = 0;
};

struct Piece {
    sb::Transform place{};
    std::size_t joint = 0;
    std::size_t second = 0;
    float from = -tau / 2; // The part of each ring that is covered, from the front.
    float to = tau / 2;
    float keel = 0; // How far the front is drawn out to a ridge.
    int columns = 24;

    [[nodiscard]] Piece arc(float start, float end) const { return {place, joint, second, start, end, keel, 12}; }
};

/// Adds a sheet of vertices, row by row, and paints it. The stage has no reflections, so a sky is painted on metal.
void add_sheet(sb::Mesh& mesh, sb::Mesh sheet, std::uint32_t columns, const Paint& paint) {
    for (std::uint32_t i = 0; i + columns + 1 < sheet.positions.size(); ++i)
        if ((i + 1) % columns != 0)
            sheet.indices.insert(sheet.indices.end(), {i, i + 1, i + columns + 1, i, i + columns + 1, i + columns});
    sb::compute_normals(sheet);
    for (std::size_t first = 0, last = columns - 1; last < sheet.normals.size(); first += columns, last += columns)
        if (glm::distance(sheet.positions[first], sheet.positions[last]) < 1e-4f)
            sheet.normals[first] = sheet.normals[last] = glm::normalize(sheet.normals[first] + sheet.normals[last]);
    for (const std::uint32_t index : sheet.indices)
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()) + index);
    for (const glm::vec3& normal : sheet.normals) {
        const float sky = 0.8f + 0.25f * glm::smoothstep(-0.3f, 0.5f, normal.y) + 0.13f * std::cos(7 * normal.x + 2);
        mesh.colors.emplace_back(glm::pow(paint.color * glm::mix(1.0f, sky, paint.shine), glm::vec3{2.2f}), 1);
    }
    const auto append = [](auto& to, const auto& more) { to.insert(to.end(), more.begin(), more.end()); };
    append(mesh.positions, sheet.positions);
    append(mesh.normals, sheet.normals);
    append(mesh.joints, sheet.joints);
    append(mesh.weights, sheet.weights);
}

void bind(sb::Mesh& mesh, std::size_t first, std::size_t second, float share, float weight = 1) {
    mesh.joints.insert(mesh.joints.end(), {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(second)});
    mesh.weights.insert(mesh.weights.end(), {weight * (1 - share), weight * share});
}

/// The rings go upward.
void loft(sb::Mesh& mesh, const Piece& piece, const Paint& paint, std::initializer_list<Ring> rings) {
    sb::Mesh sheet;
    for (const Ring& ring : rings) {
        for (int i = 0; i <= piece.columns; ++i) {
            const float angle =
                glm::mix(piece.from, piece.to, static_cast<float>(i) / static_cast<float>(piece.columns));
            const float depth = ring.depth * (std::cos(angle) + piece.keel * std::exp(-3 * std::abs(angle)));
            sheet.positions.push_back(piece.place.point({ring.width * std::sin(angle), ring.y, ring.z + depth}));
            if (mesh.influences == 0) continue;
            bind(sheet, piece.joint, piece.second, ring.share);
            bind(sheet, 0, 0, 0, 0);
        }
    }
    add_sheet(mesh, std::move(sheet), static_cast<std::uint32_t>(piece.columns + 1), paint);
}

void ball(sb::Mesh& mesh, const Piece& piece, const Paint& paint, float y, const glm::vec3& radii, float z = 0) {
    const auto at = [&](float angle) {
        return Ring{y + radii.y * std::sin(angle), radii.x * std::cos(angle), radii.z * std::cos(angle), z};
    };
    loft(mesh, piece, paint, {at(-1.56f), at(-1.1f), at(-0.55f), at(0), at(0.55f), at(1.1f), at(1.56f)});
}

void add_torso(sb::Mesh& mesh, const sb::Rig& rig) {
    const Piece waist{{}, rig.find("Hips"), rig.find("Spine")};
    const Piece chest{.joint = rig.find("Chest"), .second = rig.find("Spine"), .keel = 0.16f};
    loft(mesh, waist, blue, {{0.83f, 0.02f, 0.02f}, {0.87f, 0.15f, 0.1f}, {0.98f, 0.16f, 0.11f}});
    loft(mesh, waist, blue, {{0.97f, 0.172f, 0.125f}, {1.08f, 0.145f, 0.108f, 0, 0.7f}, {1.22f, 0.15f, 0.11f, 0, 1}});
    loft(mesh, waist, leather, {{0.975f, 0.18f, 0.134f}, {1.035f, 0.167f, 0.126f, 0, 0.3f}});
    // The tabard hangs between the thighs, and follows both.
    const Piece tabard = Piece{{}, rig.find("LeftUpLeg"), rig.find("RightUpLeg")}.arc(-0.45f, 0.45f);
    loft(mesh, tabard, gold, {{0.56f, 0.15f, 0.17f, 0, 0.5f}, {0.59f, 0.152f, 0.169f, 0, 0.5f}});
    loft(mesh, tabard, red,
         {{0.59f, 0.152f, 0.169f, 0, 0.5f}, {0.85f, 0.175f, 0.155f, 0, 0.5f}, {0.99f, 0.175f, 0.128f, 0, 0.5f}});
    ball(mesh, waist, gold, 1.005f, {0.042f, 0.04f, 0.016f}, 0.13f);
    loft(mesh, chest, gold, {{1.11f, 0.154f, 0.116f, 0, 0.9f}, {1.135f, 0.16f, 0.121f, 0.002f, 0.75f}});
    loft(mesh, chest, steel,
         {{1.135f, 0.157f, 0.118f, 0.002f, 0.75f},
          {1.2f, 0.178f, 0.132f, 0.008f, 0.3f},
          {1.29f, 0.198f, 0.145f, 0.012f},
          {1.37f, 0.2f, 0.138f, 0.008f},
          {1.44f, 0.175f, 0.11f},
          {1.49f, 0.08f, 0.07f, -0.01f}});
    ball(mesh, chest, gold, 1.32f, {0.045f, 0.055f, 0.02f}, 0.165f);
    ball(mesh, chest, red, 1.32f, {0.024f, 0.032f, 0.016f}, 0.178f);
    // The cape's collar.
    loft(mesh, {.joint = chest.joint}, red,
         {{1.43f, 0.13f, 0.125f},
          {1.47f, 0.15f, 0.14f, -0.01f},
          {1.52f, 0.125f, 0.12f, -0.015f},
          {1.55f, 0.085f, 0.085f, -0.015f},
          {1.55f, 0.04f, 0.04f}});
}

void add_helmet(sb::Mesh& mesh, const sb::Rig& rig) {
    const Piece head{.joint = rig.find("Head"), .second = rig.find("Neck"), .keel = 0.22f};
    loft(mesh, head, mail, {{1.48f, 0.06f, 0.06f, 0, 1}, {1.62f, 0.07f, 0.07f}});
    loft(mesh, head, steel,
         {{1.555f, 0.088f, 0.1f, 0.015f}, {1.61f, 0.106f, 0.118f, 0.012f}, {1.682f, 0.114f, 0.124f, 0.01f}});
    loft(mesh, head, black, {{1.68f, 0.108f, 0.116f, 0.01f}, {1.712f, 0.108f, 0.116f, 0.01f}});
    for (const float side : {1.0f, -1.0f})
        loft(mesh, head.arc(side > 0 ? 1.15f : -tau / 2, side > 0 ? tau / 2 : -1.15f), steel,
             {{1.682f, 0.114f, 0.124f, 0.01f}, {1.712f, 0.115f, 0.125f, 0.01f}});
    loft(mesh, head.arc(-0.09f, 0.09f), black,
         {{1.59f, 0.1f, 0.115f, 0.014f}, {1.61f, 0.106f, 0.12f, 0.013f}, {1.683f, 0.114f, 0.126f, 0.011f}});
    loft(mesh, head, gold, {{1.708f, 0.12f, 0.131f, 0.01f}, {1.735f, 0.118f, 0.128f, 0.01f}});
    loft(mesh, head, steel,
         {{1.733f, 0.115f, 0.124f, 0.01f},
          {1.775f, 0.104f, 0.11f, 0.008f},
          {1.812f, 0.076f, 0.08f, 0.004f},
          {1.835f, 0.036f, 0.04f},
          {1.84f, 0.001f, 0.001f}});
    ball(mesh, head, gold, 1.845f, {0.024f, 0.03f, 0.024f}, -0.01f);
}

void add_arm(sb::Mesh& mesh, const Puppet& rest, float side) {
    const std::size_t upper = rest.joint("Arm", side);
    const std::size_t lower = rest.joint("ForeArm", side);
    const sb::Transform place{sb::model_position(rest.pose, upper), turn(0, 0, 0.6435f * side)};
    loft(mesh, {place, upper, lower}, mail,
         {{-0.5f, 0.034f, 0.034f, 0, 1},
          {-0.33f, 0.045f, 0.045f, 0, 1},
          {-0.29f, 0.047f, 0.047f, 0, 0.5f},
          {-0.25f, 0.05f, 0.05f},
          {-0.12f, 0.06f, 0.062f},
          {0.02f, 0.055f, 0.06f}});
    const Piece shoulder{place, upper, rest.joint("Shoulder", side)};
    loft(mesh, shoulder, gold, {{-0.165f, 0.074f, 0.076f}, {-0.15f, 0.075f, 0.077f}});
    loft(mesh, shoulder, steel, {{-0.15f, 0.073f, 0.075f}, {-0.07f, 0.074f, 0.078f}});
    loft(mesh, shoulder, gold, {{-0.095f, 0.098f, 0.104f, 0, 0.2f}, {-0.075f, 0.101f, 0.107f, 0, 0.2f}});
    loft(mesh, shoulder, steel,
         {{-0.075f, 0.098f, 0.104f, 0, 0.2f},
          {-0.02f, 0.102f, 0.108f, 0, 0.3f},
          {0.035f, 0.086f, 0.093f, 0, 0.4f},
          {0.072f, 0.05f, 0.056f, 0, 0.4f},
          {0.085f, 0.001f, 0.001f, 0, 0.4f}});
    const Piece forearm{place, lower};
    ball(mesh, forearm, steel, -0.29f, {0.052f, 0.052f, 0.052f}, -0.012f);
    loft(mesh, forearm, steel, {{-0.53f, 0.039f, 0.04f}, {-0.45f, 0.048f, 0.05f}, {-0.37f, 0.06f, 0.062f}});
    loft(mesh, forearm, gold, {{-0.372f, 0.062f, 0.064f}, {-0.352f, 0.066f, 0.068f}});
    const Piece hand{place, rest.joint("Hand", side)};
    ball(mesh, hand, leather, -0.56f, {0.036f, 0.05f, 0.04f});
    ball(mesh, hand, leather, -0.615f, {0.044f, 0.055f, 0.056f});
}

void add_leg(sb::Mesh& mesh, const Puppet& rest, float side) {
    const std::size_t upper = rest.joint("UpLeg", side);
    const std::size_t lower = rest.joint("Leg", side);
    const sb::Transform place{{0.098f * side, 0, 0}};
    loft(mesh, {place, upper, lower}, mail,
         {{0.3f, 0.045f, 0.045f, 0, 1},
          {0.46f, 0.055f, 0.056f, 0.01f, 1},
          {0.505f, 0.058f, 0.06f, 0.015f, 0.5f},
          {0.56f, 0.064f, 0.066f, 0.015f},
          {0.72f, 0.08f, 0.086f, 0.005f},
          {0.86f, 0.04f, 0.05f}});
    // Each half of the tunic's skirt follows its thigh.
    const Piece skirt{{{0.085f * side, 0, 0}}, upper, rest.joint("Hips")};
    loft(mesh, skirt, gold, {{0.68f, 0.118f, 0.128f, 0.005f, 0.05f}, {0.705f, 0.117f, 0.127f, 0.005f, 0.08f}});
    loft(mesh, skirt, blue,
         {{0.705f, 0.116f, 0.126f, 0.005f, 0.08f},
          {0.8f, 0.112f, 0.124f, 0, 0.2f},
          {0.9f, 0.102f, 0.118f, 0, 0.6f},
          {0.99f, 0.075f, 0.1f, 0, 1}});
    const Piece shin{.place = place, .joint = lower, .keel = 0.2f};
    ball(mesh, shin, steel, 0.505f, {0.062f, 0.066f, 0.05f}, 0.036f);
    loft(mesh, shin, gold, {{0.425f, 0.067f, 0.07f}, {0.445f, 0.068f, 0.071f, 0.003f}});
    loft(mesh, shin, steel,
         {{0.1f, 0.052f, 0.056f},
          {0.17f, 0.047f, 0.05f, -0.003f},
          {0.33f, 0.066f, 0.07f, -0.008f},
          {0.425f, 0.064f, 0.067f}});
    // Laid on its side, a boot's rings run from heel to toe.
    const Piece boot{{place.translation, turn(tau / 4)}, rest.joint("Foot", side), rest.joint("ToeBase", side)};
    loft(mesh, boot, leather,
         {{-0.075f, 0.001f, 0.001f, -0.04f},
          {-0.06f, 0.042f, 0.045f, -0.045f},
          {0, 0.054f, 0.068f, -0.066f},
          {0.07f, 0.056f, 0.05f, -0.048f},
          {0.125f, 0.056f, 0.037f, -0.036f, 0.5f}});
    loft(mesh, boot, steel,
         {{0.12f, 0.058f, 0.04f, -0.038f, 0.5f},
          {0.17f, 0.048f, 0.032f, -0.031f, 1},
          {0.21f, 0.022f, 0.018f, -0.022f, 1},
          {0.22f, 0.001f, 0.001f, -0.02f, 1}});
}

constexpr std::size_t cape_chains = 3;
constexpr std::size_t cape_links = 5;
constexpr std::size_t plume_links = 4;

/// `across` runs from -1 on the right to 1 on the left, and `down` from 0 at the collar to 1 at the hem.
glm::vec3 cape_at(float across, float down) {
    const float spread = std::sqrt(down);
    return {across * (0.13f + 0.2f * spread), 1.49f - 1.05f * down,
            -0.125f - 0.15f * spread + across * across * (0.05f + 0.03f * spread)};
}

glm::vec3 plume_at(float along) {
    return {0, 1.85f + 0.42f * along - 0.55f * along * along, -0.01f - 0.4f * along + 0.06f * along * along};
}

/// Where a share of the way along `count` evenly spaced things falls: after which, and how far toward the next.
std::pair<std::size_t, float> between(float share, std::size_t count) {
    const float at = share * static_cast<float>(count - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(at), count - 2);
    return {first, at - static_cast<float>(first)};
}

void add_cape(sb::Mesh& mesh, std::size_t first_joint, std::initializer_list<float> rows, const Paint& paint) {
    constexpr std::uint32_t columns = 37;
    sb::Mesh sheet;
    for (const float down : rows) {
        for (std::uint32_t i = 0; i < columns; ++i) {
            const float across = static_cast<float>(i) / (columns - 1);
            const float fold = 0.022f * std::sqrt(down) * std::cos(4 * tau * across);
            sheet.positions.push_back(cape_at(2 * across - 1, down) + glm::vec3{0, 0, fold});
            const auto [chain, sideways] = between(across, cape_chains);
            // A joint's bone lies below it, so the cloth is half its own and half its parent's at the joint.
            const auto [link, along] = between(std::max(down - 0.5f / (cape_links - 1), 0.0f), cape_links);
            const std::size_t joint = first_joint + chain * cape_links + link;
            bind(sheet, joint, joint + 1, along, 1 - sideways);
            bind(sheet, joint + cape_links, joint + cape_links + 1, along, sideways);
        }
    }
    add_sheet(mesh, std::move(sheet), columns, paint);
}

void add_plume(sb::Mesh& mesh, std::size_t first_joint) {
    constexpr std::uint32_t columns = 11;
    sb::Mesh sheet;
    for (int row = 0; row <= 12; ++row) {
        const float along = static_cast<float>(row) / 12;
        const glm::vec3 out = glm::normalize(glm::cross(plume_at(along + 0.01f) - plume_at(along), {1, 0, 0}));
        const float radius = 0.012f * (1 - along) + 0.045f * std::sin(3.1f * along);
        const auto [link, share] = between(std::max(along - 0.15f, 0.0f), plume_links);
        for (std::uint32_t i = 0; i < columns; ++i) {
            const float angle = tau * static_cast<float>(i) / (columns - 1);
            sheet.positions.push_back(plume_at(along) +
                                      radius * (out * std::sin(angle) + glm::vec3{0.7f * std::cos(angle), 0, 0}));
            bind(sheet, first_joint + link, first_joint + link + 1, share);
            bind(sheet, 0, 0, 0, 0);
        }
    }
    add_sheet(mesh, std::move(sheet), columns, red);
}

sb::Rig hero_rig() {
    sb::RigDesc desc = figure_joints();
    const sb::Rig figure = or_quit(sb::Rig::create(desc));
    const auto add_chain = [&](const std::string& name, const char* root, std::size_t links, const auto& place_at) {
        std::size_t parent = figure.find(root);
        glm::vec3 last = sb::model_position(sb::Pose{figure}, parent);
        for (std::size_t i = 0; i < links; ++i) {
            const glm::vec3 place = place_at(static_cast<float>(i) / static_cast<float>(links - 1));
            desc.joints.push_back({name + std::to_string(i + 1), parent, {place - last}});
            parent = desc.joints.size() - 1;
            last = place;
        }
    };
    add_chain("CapeRight", "Chest", cape_links, [](float down) { return cape_at(-1, down); });
    add_chain("CapeMiddle", "Chest", cape_links, [](float down) { return cape_at(0, down); });
    add_chain("CapeLeft", "Chest", cape_links, [](float down) { return cape_at(1, down); });
    add_chain("Plume", "Head", plume_links, plume_at);
    return or_quit(sb::Rig::create(desc));
}

sb::SpringDesc hero_springs(const sb::Rig& rig) {
    constexpr sb::SpringShape capsule = sb::SpringShape::capsule;
    sb::SpringDesc desc;
    // One thick capsule stands for both thighs, which would slip between the chains.
    desc.colliders = {{.shape = sb::SpringShape::plane,
                       .joint = rig.find("Chest"),
                       .offset = {0, 0, -0.135f},
                       .normal = glm::normalize(glm::vec3{0, -0.3f, -1})},
                      {.shape = capsule, .joint = rig.find("Hips"), .tail = {0, -0.3f, 0.02f}, .radius = 0.18f},
                      {.shape = capsule, .joint = rig.find("LeftLeg"), .tail = {0, -0.42f, 0}, .radius = 0.12f},
                      {.shape = capsule, .joint = rig.find("RightLeg"), .tail = {0, -0.42f, 0}, .radius = 0.12f},
                      {.shape = sb::SpringShape::plane, .normal = {0, 1, 0}}};
    const auto add = [&](const char* first, std::size_t links, sb::SpringJoint link, std::vector<std::size_t> guards) {
        sb::SpringChain& chain = desc.chains.emplace_back(sb::SpringChain{first, {}, std::move(guards)});
        for (link.joint = rig.find(first); chain.joints.size() < links; ++link.joint) {
            chain.joints.push_back(link);
            link.stiffness /= 2; // Firm at the root, and loose at the end.
        }
    };
    for (const char* first : {"CapeRight1", "CapeMiddle1", "CapeLeft1"})
        add(first, cape_links, {.stiffness = 1.4f, .drag = 0.16f, .radius = 0.05f, .gravity = {0, -0.4f, 0}},
            {0, 1, 2, 3, 4});
    add("Plume1", plume_links, {.stiffness = 3, .drag = 0.25f}, {});
    return desc;
}

} // namespace

sb::Model make_hero() {
    sb::Model model{hero_rig()};
    model.conventions = {1, {0, 1, 0}};
    sb::Pose rest{model.rig};
    sb::Skin& skin = model.skins.emplace_back();
    for (std::size_t joint = 0; joint < model.rig.size(); ++joint) {
        skin.joints.push_back(joint);
        skin.inverse_binds.push_back(glm::inverse(sb::model_matrix(rest, joint)));
    }
    sb::Mesh body{.name = "Body", .influences = 4};
    add_torso(body, model.rig);
    add_helmet(body, model.rig);
    add_plume(body, model.rig.find("Plume1"));
    for (const float side : {1.0f, -1.0f}) {
        add_arm(body, {rest}, side);
        add_leg(body, {rest}, side);
    }
    sb::Mesh cape{.name = "Cape", .influences = 4};
    const std::size_t first = model.rig.find("CapeRight1");
    add_cape(cape, first, {0, 0.02f, 0.06f, 0.125f, 0.25f, 0.375f, 0.5f, 0.625f, 0.75f, 0.875f, 0.96f}, red);
    add_cape(cape, first, {0.96f, 1}, gold);
    model.meshes = {std::move(body), std::move(cape)};
    for (sb::Mesh& mesh : model.meshes) sb::normalize_influences(mesh, 4);
    model.springs = hero_springs(model.rig);
    model.clips = make_hero_clips(model.rig);
    return model;
}

sb::Mesh make_hero_sword() {
    sb::Mesh mesh;
    const Piece along{.place = {{}, turn(tau / 4)}, .columns = 8};
    loft(mesh, along, {{0.9f, 0.94f, 1}, 0.6f},
         {{0.08f, 0.009f, 0.038f}, {0.82f, 0.007f, 0.031f}, {0.96f, 0.001f, 0.001f}});
    loft(mesh, along, leather, {{-0.11f, 0.016f, 0.018f}, {0.08f, 0.016f, 0.018f}});
    ball(mesh, along, gold, 0.08f, {0.022f, 0.02f, 0.125f});
    ball(mesh, along, gold, -0.125f, glm::vec3{0.03f});
    return mesh;
}

sb::Mesh make_dummy() {
    const Paint straw{{0.86f, 0.72f, 0.42f}};
    const Paint wood{{0.47f, 0.33f, 0.2f}};
    sb::Mesh mesh;
    loft(mesh, {}, wood, {{-0.15f, 0.3f, 0.3f}, {0.08f, 0.3f, 0.3f}, {0.12f, 0.26f, 0.26f}, {0.15f, 0.05f, 0.05f}});
    loft(mesh, {}, wood, {{0, 0.055f, 0.055f}, {1.5f, 0.045f, 0.045f}});
    loft(mesh, {}, straw,
         {{0.68f, 0.21f, 0.18f},
          {0.82f, 0.14f, 0.12f},
          {0.95f, 0.2f, 0.16f},
          {1.2f, 0.23f, 0.18f},
          {1.38f, 0.2f, 0.15f},
          {1.47f, 0.05f, 0.05f}});
    loft(mesh, {}, leather, {{0.8f, 0.152f, 0.132f}, {0.845f, 0.156f, 0.134f}});
    ball(mesh, {}, straw, 1.6f, {0.125f, 0.15f, 0.125f});
    loft(mesh, {}, mail,
         {{1.63f, 0.19f, 0.19f}, {1.66f, 0.13f, 0.13f}, {1.74f, 0.09f, 0.09f}, {1.78f, 0.001f, 0.001f}});
    ball(mesh, {}, red, 1.16f, {0.13f, 0.13f, 0.03f}, 0.17f);
    ball(mesh, {}, {glm::vec3{0.95f}}, 1.16f, {0.088f, 0.088f, 0.03f}, 0.182f);
    ball(mesh, {}, red, 1.16f, {0.042f, 0.042f, 0.02f}, 0.202f);
    const Piece arms{{{0, 1.33f, 0}, turn(0, 0, tau / 4)}};
    loft(mesh, arms, wood,
         {{-0.56f, 0.001f, 0.001f}, {-0.56f, 0.03f, 0.03f}, {0.56f, 0.03f, 0.03f}, {0.56f, 0.001f, 0.001f}});
    loft(mesh, arms, straw,
         {{-0.46f, 0.08f, 0.08f},
          {-0.38f, 0.05f, 0.05f},
          {0, 0.09f, 0.09f},
          {0.38f, 0.05f, 0.05f},
          {0.46f, 0.08f, 0.08f}});
    return mesh;
}

} // namespace example
