#include "figure.hpp"

using namespace test;

namespace {

struct Interleaved {
    glm::vec3 position;
    float before = 7;
    glm::vec3 normal;
    float between = 7;
    glm::vec4 tangent;
};

sb::Model random_model(sb::Random& random, std::size_t influences) {
    sb::Model model{random_rig(random, 9, 2)};
    sb::Skin& skin = model.skins.emplace_back();
    for (std::size_t joint = model.rig.size(); joint-- > 1;) {
        skin.joints.push_back(joint);
        skin.inverse_binds.push_back(sb::Transform{random.direction(), random_turn(random)}.matrix());
    }
    sb::Mesh& mesh = model.meshes.emplace_back();
    mesh.influences = influences;
    mesh.morph_targets.resize(2);
    for (int vertex = 0; vertex < 53; ++vertex) {
        mesh.positions.push_back(random.direction());
        mesh.normals.push_back(random.direction());
        mesh.tangents.emplace_back(random.direction(), -1);
        mesh.morph_targets[1].positions.push_back(random.direction());
        for (std::size_t i = 0; i < influences; ++i) {
            mesh.joints.push_back(static_cast<std::uint16_t>(below(random, skin.joints.size())));
            mesh.weights.push_back(random.uniform(0.1f, 2));
        }
    }
    sb::normalize_influences(mesh);
    return model;
}

std::vector<Interleaved> skinned(const sb::Mesh& mesh, const std::vector<glm::mat4>& palette, bool dual) {
    std::vector<Interleaved> out(mesh.positions.size());
    const sb::SkinOutput targets{
        {out, &Interleaved::position}, {out, &Interleaved::normal}, {out, &Interleaved::tangent}};
    std::vector<sb::DualQuaternion> duals(palette.size());
    std::transform(palette.begin(), palette.end(), duals.begin(), sb::DualQuaternion::from_matrix);
    if (dual) sb::skin(sb::SkinInput::from(mesh), duals, targets);
    else sb::skin(sb::SkinInput::from(mesh), palette, targets);
    return out;
}

} // namespace

TEST_CASE("both kinds of skinning agree with their scalar formulas, into strided buffers") {
    sb::Random random{1};
    for (const std::size_t influences : {0U, 1U, 2U, 3U, 4U, 5U, 12U}) {
        const sb::Mesh mesh = random_model(random, influences).meshes[0];
        std::vector<sb::Transform> bones(8);
        std::vector<glm::mat4> palette;
        palette.reserve(bones.size());
        for (sb::Transform& bone : bones)
            palette.push_back((bone = {random.direction(), random_turn(random, 1.2f), glm::vec3{2}}).matrix());
        const std::vector<Interleaved> linear = skinned(mesh, palette, false);
        const std::vector<Interleaved> dual = skinned(mesh, palette, true);
        for (std::size_t v = 0; v < linear.size(); ++v) {
            glm::mat4 matrix{0};
            glm::quat real = sb::quat_from_xyzw(glm::vec4{0});
            glm::quat offset = real;
            for (std::size_t i = 0; i < std::max<std::size_t>(influences, 1); ++i) {
                const sb::Transform& bone = bones[influences > 0 ? mesh.joints[v * influences + i] : 0];
                const float weight = influences > 0 ? mesh.weights[v * influences + i] : 1;
                matrix += bone.matrix() * weight;
                real += bone.rotation * weight;
                offset += sb::quat_from_xyzw({bone.translation, 0}) * bone.rotation * weight;
            }
            REQUIRE(gap(linear[v].position, glm::vec3{matrix * glm::vec4{mesh.positions[v], 1}}) < 1e-5f);
            REQUIRE(gap(linear[v].normal, glm::normalize(glm::mat3{matrix} * mesh.normals[v])) < 1e-5f);
            REQUIRE(gap(linear[v].tangent, {glm::normalize(glm::mat3{matrix} * glm::vec3{mesh.tangents[v]}), -1}) <
                    1e-5f);
            REQUIRE(linear[v].before + linear[v].between == 14);
            const glm::vec3 shift{sb::to_xyzw(offset * glm::inverse(real))};
            REQUIRE(gap(dual[v].position, glm::normalize(real) * (mesh.positions[v] * 2.0f) + shift) < 1e-5f);
            REQUIRE(gap(dual[v].normal, glm::normalize(real) * mesh.normals[v]) < 1e-5f);
        }
    }
}

TEST_CASE("normals follow the inverse transpose under non-uniform scale and mirrors") {
    sb::Random random{2};
    const sb::Mesh mesh = random_model(random, 4).meshes[0];
    for (const float mirror : {1.0f, -1.0f}) {
        const glm::mat4 matrix = sb::Transform{.scale = {1, 4 * mirror, 0.5f}}.matrix() *
                                 sb::Transform{x_axis, random_turn(random)}.matrix();
        for (const bool dual : {false, true}) {
            const std::vector<Interleaved> out = skinned(mesh, std::vector(8, matrix), dual);
            for (std::size_t v = 0; v < out.size(); ++v) {
                REQUIRE(gap(out[v].position, glm::vec3{matrix * glm::vec4{mesh.positions[v], 1}}) < 1e-5f);
                REQUIRE(gap(out[v].normal,
                            glm::normalize(glm::transpose(glm::inverse(glm::mat3{matrix})) * mesh.normals[v])) < 1e-5f);
                REQUIRE(out[v].tangent.w == -mirror);
            }
        }
    }
    for (const bool dual : {false, true})
        CHECK(skinned(mesh, std::vector(8, sb::Transform{.scale = glm::vec3{0}}.matrix()), dual)[0].normal ==
              glm::vec3{0});
}

TEST_CASE("dual quaternions keep the girth of a twisted limb") {
    const sb::Mesh mesh{.positions = {x_axis}, .influences = 2, .joints = {0, 1}, .weights = {0.5f, 0.5f}};
    const std::vector palette{glm::mat4_cast(glm::angleAxis(1.9f, y_axis)),
                              glm::mat4_cast(glm::angleAxis(4.4f, y_axis))};
    CHECK(gap(glm::length(skinned(mesh, palette, false)[0].position), std::cos(1.25f)) < 1e-5f);
    CHECK(gap(skinned(mesh, palette, true)[0].position, glm::angleAxis(3.15f, y_axis) * x_axis) < 1e-5f);
}

TEST_CASE("bounds always contain the morphed and skinned mesh") {
    const auto check = [](const sb::Model& model, const sb::Clip& clip, float most_slack) {
        const sb::ModelBounds bounds{model};
        sb::Skeleton<> skeleton{model.rig};
        skeleton.play(clip);
        std::vector<glm::vec3> positions(model.meshes[0].positions.size());
        for (int i = 0; i < 12; ++i) {
            const auto method = static_cast<sb::SkinMethod>(i % 2);
            skeleton.update(0.13f);
            for (float& weight : skeleton.pose().morph_weights()) weight = 3 * weight - 1;
            sb::Skinner{}.skin(model, model.meshes[0], skeleton, {positions}, {method});
            sb::Aabb tight;
            for (const glm::vec3& position : positions) tight.add(position);
            const sb::Aabb box = bounds.at(skeleton, method);
            REQUIRE((box.contains(tight.low) && box.contains(tight.high)));
            REQUIRE(glm::length(box.size()) < (i % 2 == 0 ? 1 : 2) * most_slack * glm::length(tight.size()));
        }
    };
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        sb::Random random{seed};
        const sb::Model model = random_model(random, seed % 5);
        REQUIRE(sb::validate(model));
        check(model, *sb::Clip::create(model.rig, random_clip(random, model.rig)), infinite);
    }
    for (const sb::Clip& clip : figure().clips) check(figure(), clip, 1.4f);
}

TEST_CASE("a converted model plays the same, scaled and stood on the new axis") {
    sb::Random random{3};
    sb::Model model = random_model(random, 3);
    model.clips = {*sb::Clip::create(model.rig, random_clip(random, model.rig))};
    CHECK_REFUSED("does not give its units", sb::convert(model, {1}));
    model.conventions = {0.01f, z_axis};
    const sb::Model converted = *sb::convert(model, {1, y_axis});
    const auto vertices = [](const sb::Model& of) {
        sb::Skeleton<> skeleton{of.rig};
        skeleton.play(of.clips[0]);
        skeleton.update(0.4f);
        std::vector<glm::vec3> positions(of.meshes[0].positions.size());
        sb::Skinner{}.skin(of, of.meshes[0], skeleton, {positions});
        return positions;
    };
    const std::vector<glm::vec3> before = vertices(model);
    const std::vector<glm::vec3> after = vertices(converted);
    for (std::size_t v = 0; v < before.size(); ++v)
        CHECK(gap(after[v] * 100.0f, {before[v].x, before[v].z, -before[v].y}) < 1e-4f);
}

TEST_CASE("a palette gives the same vertices at any address") {
    const sb::Mesh& mesh = figure().meshes[0];
    const std::size_t count = figure().skins[mesh.skin].joints.size();
    struct alignas(64) {
        float shift;
        glm::mat4 palette[64];
    } memory{};
    REQUIRE(count <= 64);
    REQUIRE(mesh.positions.size() > 8 * count); // Enough for an aligned copy to be made.
    for (std::size_t joint = 0; joint < count; ++joint)
        memory.palette[joint] = sb::Transform{x_axis * static_cast<float>(joint)}.matrix();
    std::vector<glm::vec3> positions(mesh.positions.size());
    sb::skin(sb::SkinInput::from(mesh), std::span{memory.palette, count}, {positions});
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        glm::vec3 wanted = mesh.positions[vertex];
        for (std::size_t i = vertex * mesh.influences; i < (vertex + 1) * mesh.influences; ++i)
            wanted.x += mesh.weights[i] * static_cast<float>(mesh.joints[i]);
        REQUIRE(gap(positions[vertex], wanted) < 1e-4f);
    }
}
