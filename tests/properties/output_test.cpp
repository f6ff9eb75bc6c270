// Output does not depend on a particle's place in the pool, floats and lanes agree, and all chance follows the seed.
#include "../particles/fixtures.hpp"

namespace test {
namespace {

bool alike(float lanes, float plain) {
    if (std::isnan(plain)) return std::isnan(lanes);
    return lanes == plain || gap(lanes, plain) <= 1e-4f * std::max(1.0f, std::abs(plain));
}

TEST_CASE("particles at one depth are drawn in order of birth, in small and large pools") {
    for (const std::size_t capacity : {20U, 300U, 20'000U}) {
        sb::Effect effect{{.system = {.capacity = capacity},
                           .shape = sb::FromBox{{5, 5, 0}},
                           .start = {.speed = 0, .lifetime = {0.2f, 1}}}};
        run(effect, 1.5f, 20);
        // Three sheets, as a 2D game has layers.
        effect.for_each([](sb::Particle& p) { p.position.z = static_cast<float>(p.id % 3); });
        sb::DepthSorter sorter;
        std::vector<sb::SpriteInstance> sprites(effect.size());
        REQUIRE(sb::write_sprites(effect, sprites, {sorter.sort(effect, -z_axis)}) > capacity / 3);
        CHECK(std::is_sorted(sprites.begin(), sprites.end(), [](const auto& a, const auto& b) {
            return std::pair{a.position.z, a.id} < std::pair{b.position.z, b.id};
        }));
    }
}

TEST_CASE("a particle's life does not depend on where the deaths of others have moved it") {
    sb::EffectDesc desc = busy_effect(400);
    desc.start.lifetime = 5;
    desc.system.rate = 0;
    sb::Effect whole{desc};
    whole.burst(100);
    sb::Effect thinned = whole;
    thinned.for_each([](sb::Particle& p) { p.life = p.id % 3 == 0 ? 0 : p.life; });
    run(whole, 1);
    run(thinned, 1);
    REQUIRE(thinned.size() == 66);
    const std::vector<sb::Particle> all = by_id(whole);
    for (const sb::Particle& p : thinned) {
        REQUIRE(p.position == all[p.id].position);
        REQUIRE(p.rotation == all[p.id].rotation);
    }
}

TEST_CASE("every random value follows the seed") {
    const auto values = [](std::uint32_t seed) {
        sb::Effect effect{
            {.system = {.life_span = 9, .rate = 0, .seed = seed},
             .shape = sb::FromSphere{},
             .start =
                 {.speed = {1, 2}, .lifetime = {5, 9}, .size = {1, 2}, .frame = {0, 9}, .color_range = glm::vec4{1}},
             .spin = {{-5, 5}}}};
        effect.burst(50);
        effect.update(0.2f);
        std::vector<sb::MeshInstance> meshes(50);
        std::vector<float> all;
        for (const sb::Particle& p : effect)
            all.insert(all.end(), {p.position.x, p.velocity.y, p.lifetime, p.size, p.frame, p.color.x, p.rotation});
        effect.for_each([](sb::Particle& p) { p.rotation = p.size = 1; });
        sb::write_meshes(effect, meshes);
        for (const sb::MeshInstance& mesh : meshes) all.push_back(mesh.rows[0].y);
        return all;
    };
    const std::vector<float> first = values(1);
    const std::vector<float> second = values(2);
    CHECK(values(1) == first);
    for (std::size_t i = 0; i < first.size(); ++i) REQUIRE(first[i] != second[i]);
}

TEST_CASE("no quad of a trail is a bow tie, where sparks bounce and under either projection") {
    sb::Effect effect{{.system = {.life_span = 9, .size = 0.2f, .rate = 0},
                       .shape = sb::FromCone{.axis = -y_axis, .angle = 0.3f},
                       .start = {.speed = 10},
                       .collision = {.response = {.bounce = 1}, .planes = {{y_axis, y_axis * -2.0f}}}}};
    sb::Trails trails{{.width = {}}};
    effect.burst(40);
    for (int step = 0; step < 24; ++step) {
        effect.update(frame);
        trails.update(effect, frame);
    }
    for (const bool orthographic : {false, true}) {
        std::vector<sb::ColorVertex> v(trails.max_vertices());
        // An orthographic eye is often in the very plane of the scene.
        v.resize(trails.write({.position = z_axis * (orthographic ? 0.0f : 1000.0f), .orthographic = orthographic}, v));
        const auto area = [&](std::size_t i) {
            return glm::cross(v[i + 1].position - v[i].position, v[i + 2].position - v[i].position).z / 2;
        };
        float total = 0;
        for (std::size_t i = 0; i < v.size(); i += 6) {
            REQUIRE((area(i) * area(i + 3) >= 0 || std::min(std::abs(area(i)), std::abs(area(i + 3))) < 0.005f));
            total += std::abs(area(i)) + std::abs(area(i + 3));
        }
        CHECK(gap(total / 40, 0.2f * 4) < 0.12f); // Each is 0.2 wide, and 4 long but for the corner that it cuts.
    }
}

TEST_CASE("trails of any lengths are whole strips, and a short buffer gets the start of a long one") {
    sb::Effect effect{
        {.system = {.life_span = 9, .size = 0.2f, .rate = 21}, .start = {.speed = 0, .velocity = x_axis}}};
    sb::Trails trails{{.max_points = 90, .lifetime = 0.7f, .width = {}}};
    for (int step = 0; step < 240; ++step) {
        effect.update(1.0f / 240);
        trails.update(effect, 1.0f / 240);
    }
    const sb::Viewpoint eye{.orthographic = true};
    std::vector<sb::ColorVertex> all(trails.max_vertices());
    all.resize(trails.write(eye, all));
    float area = 0;
    for (std::size_t i = 0; i < all.size(); i += 3)
        area +=
            glm::length(glm::cross(all[i + 1].position - all[i].position, all[i + 2].position - all[i].position)) / 2;
    float expected = 0;
    for (const sb::Particle& p : effect) expected += 0.2f * std::min(p.position.x, 0.7f);
    CHECK(gap(area, expected) < 0.01f * expected);
    for (const std::size_t room : {0U, 5U, 6U, 200U, 3001U}) {
        std::vector<sb::ColorVertex> some(room);
        REQUIRE(trails.write(eye, some) == room / 6 * 6);
        for (std::size_t i = 0; i < room / 6 * 6; ++i) REQUIRE(some[i].position == all[i].position);
    }
}

TEST_CASE("floats and lanes agree on every function, at zero and other edges too") {
    const float edges[] = {0, 1, -1, 2, -2, 0.5f, -0.5f, 3, 1e-20f, 17.25f, not_a_number};
    const auto agree = [&](const std::string& name, auto function) {
        CAPTURE(name);
        for (const float a : edges) {
            for (const float b : edges) {
                CAPTURE(a);
                CAPTURE(b);
                const float lanes = function(sb::Floats{a}, sb::Floats{b})[0];
                const float plain = function(a, b);
                // A function may be given a NaN that it does not use, but none may make one up.
                if (std::isnan(a) || std::isnan(b) || std::isinf(plain)) continue;
                CHECK(alike(lanes, plain));
            }
        }
    };
    const auto vec = [](auto a, auto b) { return sb::Vec3<decltype(a)>{a, b, a * b}; };
    agree("trigonometry", [](auto a, auto b) { return sb::sin(a) + sb::cos(b) + sb::tan(a * 0.25f); });
    agree("acos", [](auto a, auto) { return sb::acos(sb::clamp(a, -1.0f, 1.0f)); });
    agree("atan2", [](auto a, auto b) { return sb::atan2(a, b); });
    agree("exp", [](auto a, auto) { return sb::exp(a); });
    agree("log", [](auto a, auto) { return sb::log(a); });
    agree("pow", [](auto a, auto b) { return sb::pow(a, b); });
    agree("sqrt", [](auto a, auto) { return sb::sqrt(a); });
    agree("rounding",
          [](auto a, auto b) { return sb::floor(a) + sb::fract(b) + sb::round(a * b) + sb::sign(b) * sb::abs(a); });
    agree("limits", [](auto a, auto b) { return sb::minimum(a, b) + 2.0f * sb::maximum(a, b) + sb::step(a, b); });
    agree("mix", [](auto a, auto b) { return sb::mix(a, b, a) + sb::smoothstep(a, a + 1.0f, b); });
    agree("normalize", [&](auto a, auto b) { return sb::normalize(vec(a, b)).x; });
    agree("vectors",
          [&](auto a, auto b) { return sb::length(sb::cross(vec(a, b), vec(b, a))) + sb::dot(vec(a, b), vec(b, b)); });
    agree("noise", [&](auto a, auto b) { return sb::noise(vec(a, b), 3); });
}

TEST_CASE("what validate accepts runs as written") {
    std::size_t fields = 0;
    sb::EffectDesc counting;
    sb::visit_fields(counting, [&](const char*, auto&) { ++fields; });
    std::size_t refused = 0;
    for (std::size_t field = 0; field < fields; ++field) {
        for (const float odd : {-3.0f, 99.0f, not_a_number}) {
            sb::EffectDesc desc = busy_effect(30);
            std::size_t index = 0;
            std::string changed;
            sb::visit_fields(desc, [&]<class T>(const char* name, T& value) {
                if (index++ != field) return;
                changed = name;
                if constexpr (std::same_as<T, float>) value = odd;
                else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) value = static_cast<T>(99);
            });
            if (!sb::validate(desc)) {
                ++refused;
                continue;
            }
            CAPTURE(changed);
            CAPTURE(odd);
            sb::Effect effect{desc};
            effect.burst(5);
            effect.update(0.01f);
            REQUIRE(effect.size() >= 5);
            for (const sb::Particle& p : effect)
                REQUIRE(std::isfinite(p.position.x + p.size + p.rotation + p.color.x + p.frame));
            REQUIRE(desc.system.bursts.count <= desc.system.bursts.capacity());
            REQUIRE(desc.collision.boxes.count <= desc.collision.boxes.capacity());
        }
    }
    CHECK(refused > 50);
}

} // namespace
} // namespace test
