// Transforming the input transforms the output, and neither the unit nor the origin changes a result.
#include "../animation/figure.hpp"
#include "../particles/fixtures.hpp"

#include <sparkbone/sparkbone.hpp>

namespace test {
namespace {

glm::vec3 random_signs(sb::Random& random) { return glm::sign(random.direction()); }

sb::Transform random_place(sb::Random& random, bool stretched) {
    const glm::vec3 size = stretched ? 1.5f + random.direction() : glm::vec3{random.uniform(0.5f, 2)};
    return {random.direction() * 5.0f, random_turn(random), size * random_signs(random)};
}

std::vector<sb::SpriteInstance> sprites_of(const sb::Effect& effect) {
    std::vector<sb::SpriteInstance> sprites(effect.size());
    sb::write_sprites(effect, sprites);
    std::sort(sprites.begin(), sprites.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return sprites;
}

glm::mat3 axes_of(const sb::Pose& pose, std::size_t joint) { return glm::mat3{sb::model_matrix(pose, joint)}; }

sb::Rig with_mirrors(sb::RigDesc desc, sb::Random& random) {
    for (sb::JointDesc& joint : desc.joints)
        joint.rest.scale = below(random, 3) == 0 ? random_signs(random) : glm::vec3{1};
    return *sb::Rig::create(desc);
}

TEST_CASE("transforms compose and invert as their matrices do, under mirrors too") {
    sb::Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        const sb::Transform parent = random_place(random, false);
        const sb::Transform child = random_place(random, true);
        REQUIRE(gap((parent * child).matrix(), parent.matrix() * child.matrix()) < 1e-4f);
        REQUIRE(gap(inverse(parent).matrix(), glm::inverse(parent.matrix())) < 1e-4f);
        REQUIRE(gap(child.local_point(child.point(parent.translation)), parent.translation) < 1e-4f);
    }
}

TEST_CASE("an effect's sprites follow its emitter, however that is stretched, mirrored or flattened") {
    sb::Random random{2};
    for (int trial = 0; trial < 24; ++trial) {
        sb::Transform place = random_place(random, true);
        if (trial % 4 >= 2) place.scale[trial % 3] = 0;
        const sb::EffectDesc desc{.system = {.rate = 50, .space = static_cast<sb::Space>(trial % 2)},
                                  .shape = sb::FromBox{{1, 2, 3}}};
        sb::Effect plain{desc};
        sb::Effect placed{desc};
        placed.teleport(place);
        for (sb::Effect* effect : {&plain, &placed}) {
            effect->burst(5);
            run(*effect, 0.2f);
        }
        const std::vector<sb::SpriteInstance> expected = sprites_of(plain);
        const std::vector<sb::SpriteInstance> got = sprites_of(placed);
        REQUIRE(got.size() == expected.size());
        for (std::size_t i = 0; i < got.size(); ++i)
            REQUIRE(gap(glm::vec3{got[i].position}, place.point(glm::vec3{expected[i].position})) < 1e-4f);
    }
}

TEST_CASE("a shift of origin moves an effect and its trails, and changes nothing else") {
    const glm::vec3 offset{16, -32, 8};
    for (const sb::Space space : {sb::Space::world, sb::Space::local}) {
        sb::EffectDesc desc = busy_effect(60);
        desc.system.space = space;
        std::vector<sb::ColorVertex> vertices[2];
        for (const std::size_t shifted : {0U, 1U}) {
            sb::Effect effect{desc};
            sb::Trails trails;
            for (int step = 0; step < 50; ++step) {
                if (step == 40 && shifted == 1) {
                    effect.shift_origin(offset);
                    trails.shift_origin(offset);
                }
                effect.update(frame);
                trails.update(effect, frame);
            }
            vertices[shifted].resize(trails.max_vertices());
            const sb::Viewpoint eye{z_axis * 9.0f + offset * static_cast<float>(shifted)};
            vertices[shifted].resize(trails.write(eye, vertices[shifted]));
        }
        REQUIRE(vertices[0].size() > 1000);
        REQUIRE(vertices[1].size() == vertices[0].size());
        std::size_t astray = 0;
        for (std::size_t i = 0; i < vertices[0].size(); ++i)
            astray +=
                gap(glm::vec3{vertices[1][i].position} - offset, glm::vec3{vertices[0][i].position}) < 0.01f ? 0U : 1U;
        CHECK(astray < vertices[0].size() / 100);
    }
}

TEST_CASE("the trails of a local effect jump with it") {
    sb::Random random{3};
    for (int trial = 0; trial < 6; ++trial) {
        sb::Effect effect{{.system = {.size = 0.1f, .rate = 30, .space = sb::Space::local}}};
        sb::Trails trails;
        const sb::Transform place = sb::Transform{x_axis * 100.0f} * random_place(random, false);
        for (int step = 0; step < 30; ++step) {
            if (step == 25) effect.teleport(place);
            effect.update(frame);
            trails.update(effect, frame);
        }
        std::vector<sb::ColorVertex> vertices(trails.max_vertices());
        vertices.resize(trails.write({}, vertices));
        REQUIRE(vertices.size() > 100);
        for (const sb::ColorVertex& it : vertices) REQUIRE(gap(glm::vec3{it.position}, place.translation) < 1.2f);
    }
}

TEST_CASE("every solid stops the same particles in metres and centimetres, at the origin and 200 m out") {
    const auto rained_on = [](int solid, float unit, float distance) {
        const glm::vec3 at = glm::vec3{distance * unit};
        const glm::vec3 normal = glm::normalize(glm::vec3{0.3f, 0.1f, 1});
        const glm::vec3 side = glm::normalize(glm::cross(normal, x_axis));
        sb::EffectDesc desc{.system = {.capacity = 64, .life_span = 99, .rate = 0},
                            .shape = sb::FromBox{glm::vec3{0.5f, 0.5f, 0} * unit},
                            .start = {.speed = 0},
                            .gravity = {z_axis * (-9.8f * unit)},
                            .collision = {.response = {.bounce = 0.2f, .friction = 0.1f, .rest_speed = 0.1f * unit}}};
        sb::EffectCollision& hit = desc.collision;
        const float radius = 20 * unit;
        const glm::vec3 center = at - normal * radius;
        if (solid == 0) hit.planes = {{normal, at}};
        if (solid == 1) hit.boxes = {{at, {radius, radius, 0}, sb::rotation_between(z_axis, normal)}};
        if (solid == 2) hit.spheres = {{center, radius}};
        if (solid == 3) hit.capsules = {{center - side * radius, center + side * radius, radius}};
        if (solid == 4) hit.cylinders = {{center - side * radius, center + side * radius, radius}};
        if (solid == 5) hit.cylinders = {{at - normal * (0.05f * unit), at, radius}};
        sb::Effect effect{desc};
        effect.burst(64, {at + z_axis * (0.5f * unit)});
        run(effect, 2);
        std::vector<glm::vec3> metres;
        for (const sb::Particle& p : by_id(effect)) metres.push_back((p.position - at) / unit);
        return metres;
    };
    for (int solid = 0; solid < 6; ++solid) {
        CAPTURE(solid);
        const std::vector<glm::vec3> expected = rained_on(solid, 1, 0);
        CHECK(expected[0].z > -4); // A free fall would be 19 m.
        for (const auto& [unit, distance] :
             {std::pair{100.0f, 0.0f}, {1.0f, 200.0f}, {100.0f, 200.0f}, {0.001f, 0.0f}}) {
            const std::vector<glm::vec3> got = rained_on(solid, unit, distance);
            float worst = got.size() == 64 ? 0 : infinite;
            for (std::size_t i = 0; i < got.size(); ++i) worst = worse(worst, gap(got[i], expected[i]));
            CHECK(worst < 0.08f);
        }
    }
}

TEST_CASE("skinning applies the world last, by either method") {
    sb::Random random{4};
    const sb::Mesh& mesh = figure().meshes[0];
    sb::Skeleton<> skeleton{figure().rig};
    skeleton.play(*figure().find_clip("Dance"));
    skeleton.update(0.7f);
    for (int trial = 0; trial < 8; ++trial) {
        const sb::Transform world = random_place(random, trial < 6);
        const auto method = static_cast<sb::SkinMethod>(trial % 2);
        std::vector<glm::vec3> positions[2] = {mesh.positions, mesh.positions};
        std::vector<glm::vec3> normals[2] = {mesh.normals, mesh.normals};
        sb::Skinner{}.skin(figure(), mesh, skeleton, {positions[0], normals[0]}, {method});
        sb::Skinner{}.skin(figure(), mesh, skeleton, {positions[1], normals[1]}, {method, world.matrix()});
        for (std::size_t i = 0; i < mesh.positions.size(); i += 7) {
            REQUIRE(gap(positions[1][i], world.point(positions[0][i])) < 1e-4f);
            REQUIRE(gap(normals[1][i], glm::normalize(world.rotation * (normals[0][i] / world.scale))) < 2e-3f);
        }
    }
}

TEST_CASE("a socket follows its matrix under any mirror") {
    sb::Random random{5};
    for (int trial = 0; trial < 20; ++trial) {
        const sb::Skeleton<> skeleton{with_mirrors(random_rig(random, 6).desc(), random)};
        const sb::Socket socket{5, {random.direction(), random_turn(random)}};
        const sb::Transform world = random_place(random, false);
        CHECK(gap(socket.transform(skeleton, world).matrix(), socket.matrix(skeleton, world)) < 1e-4f);
    }
}

TEST_CASE("rotations in model space hold below mirrored joints") {
    sb::Random random{6};
    for (int trial = 0; trial < 12; ++trial) {
        const sb::Rig rig = with_mirrors(random_rig(random, trial == 0 ? 150 : 20).desc(), random);
        sb::Pose poses[] = {sb::Pose{rig}, sb::Pose{rig}};
        for (sb::Pose& pose : poses)
            for (std::size_t joint = 0; joint < rig.size(); ++joint)
                pose.set_local(joint, {rig.rest(joint).translation, random_turn(random), rig.rest(joint).scale});
        std::vector<float> shares(rig.size());
        for (float& share : shares) share = static_cast<float>(below(random, 2));
        sb::Pose blended = poses[0];
        sb::blend_in_model_space(blended, poses[1], 1, {rig, shares});
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            const glm::mat3 expected = axes_of(poses[shares[joint] > 0 ? 1 : 0], joint);
            REQUIRE(gap(glm::mat4{axes_of(blended, joint)}, glm::mat4{expected}) < 1e-4f);
            const glm::quat turned =
                sb::model_rotation(poses[1], joint) * glm::inverse(sb::model_rotation(poses[0], joint));
            REQUIRE(gap(glm::mat4{glm::mat3_cast(turned) * axes_of(poses[0], joint)},
                        glm::mat4{axes_of(poses[1], joint)}) < 1e-4f);
        }
    }
}

TEST_CASE("feet are placed alike in any world: turned, scaled, mirrored or shifted") {
    const sb::Clip walk = *figure().find_clip("Walk");
    const auto walked = [&](const sb::Transform& outer, const glm::vec3& shift) {
        sb::FootPlacer feet = *sb::FootPlacer::create(walk.rig());
        sb::Transform moved = outer;
        sb::Pose pose;
        const glm::vec3 normal = glm::normalize(glm::vec3{-0.3f, 1, -0.2f});
        for (int step = 0; step < 80; ++step) {
            if (step == 70) {
                moved.translation += shift;
                feet.shift_origin(shift);
            }
            const float t = static_cast<float>(step) * frame;
            pose = pose_at(walk, std::fmod(t, walk.duration()));
            feet.apply(pose, moved * sb::Transform{{0, 0.2f * t, t}}, frame, [&](const glm::vec3& at) {
                const glm::vec3 local = moved.local_point(at);
                return sb::SurfaceHit{moved.point({local.x, 0.3f * local.x + 0.2f * local.z, local.z}),
                                      glm::normalize(moved.vector(normal))};
            });
        }
        return pose;
    };
    const sb::Pose expected = walked({}, {});
    CHECK(gap(expected, pose_at(walk, std::fmod(79 * frame, walk.duration()))) > 0.1f);
    sb::Random random{7};
    for (int trial = 0; trial < 12; ++trial)
        CHECK(gap(walked(random_place(random, false), random.direction() * 20.0f), expected) < 2e-3f);
}

TEST_CASE("an emitter that is mirrored between two steps gives whole births") {
    sb::Effect effect{{.system = {.rate = 600}, .shape = sb::FromCone{x_axis, 0}, .start = {.speed = 5}}};
    for (const float side : {1.0f, -1.0f, 1.0f}) {
        effect.clear();
        effect.move_to({.scale = {side, 1, 1}});
        effect.update(frame);
        CHECK(effect.size() == 10);
        for (const sb::Particle& p : effect) CHECK(gap(p.velocity, x_axis * (5 * side)) < 1e-4f);
    }
}

} // namespace
} // namespace test
