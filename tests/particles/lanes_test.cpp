// What runs in lanes, held to the same work done one particle at a time.
#include "fixtures.hpp"

#include <numeric>

using namespace test;

namespace {

// Hides that a functor takes lanes.
template <class Init> auto one_at_a_time(Init init) {
    return [init](sb::Particle& p, sb::Birth& birth) mutable { init(p, birth); };
}

float particle_gap(const sb::Particle& a, const sb::Particle& b) {
    return worse(
        worse(worse(gap(a.position, b.position), gap(a.velocity, b.velocity)),
              worse(gap(a.color, b.color), gap(a.size, b.size))),
        worse(worse(gap(a.lifetime, b.lifetime), gap(a.rotation, b.rotation)), gap(a.start_color, b.start_color)));
}

template <class A, class B> void require_same_particles(const A& a, const B& b, float tolerance) {
    const auto left = by_id(a);
    const auto right = by_id(b);
    REQUIRE(left.size() == right.size());
    REQUIRE(!left.empty());
    for (std::size_t i = 0; i < left.size(); ++i) {
        REQUIRE(left[i].id == right[i].id);
        REQUIRE(particle_gap(left[i], right[i]) <= tolerance);
    }
}

template <class System> void drive_about(System& system) {
    for (int i = 0; i < 12; ++i) {
        const auto t = static_cast<float>(i);
        system.move_to({{t, 0, 1}, glm::angleAxis(0.7f * t, y_axis), {1 + t / 10, -1, 2}});
        system.update(i % 3 == 0 ? 0.05f : 0.004f);
        system.burst(std::size_t{3} * static_cast<unsigned>(i * i), {x_axis},
                     {.velocity = y_axis, .tint = {1, 0.5f, 1, 1}});
    }
}

sb::Effect cloud(std::size_t count, sb::Space space) {
    sb::Effect effect{{.system = {.capacity = count + 1, .life_span = 9, .rate = 0, .space = space},
                       .shape = sb::FromSphere{5},
                       .start = {.speed = {0, 3},
                                 .size = {0.1f, 1},
                                 .rotation = {0, 6},
                                 .frame = {0, 9},
                                 .color_range = {-1, -0.5f, 0, -0.9f}}}};
    effect.teleport({{3, 2, 1}, glm::angleAxis(1.0f, z_axis), {2, -1, 1}});
    effect.burst(count);
    return effect;
}

} // namespace

TEST_CASE_TEMPLATE("births in lanes are those of the same Init on one particle", Storage, sb::SoA<>, sb::AoS<>) {
    const glm::vec3 corners[] = {{0, 0, 0}, x_axis, y_axis, z_axis * 2.0f};
    const std::uint32_t triangles[] = {0, 1, 2, 0, 3, 1};
    const auto own = sb::vectorized([](auto& p, auto& birth) {
        p.position = birth.random.direction() * birth.time + birth.emitter.vector(p.velocity + x_axis);
        p.size = birth.step_fraction;
        birth.carried.y = sb::to_float(p.id & 3U);
    });
    const sb::ParticleSystemDesc desc{.capacity = 3000, .rate = 700, .seed = 4, .inherit_velocity = 0.01f};
    const sb::StartValues start{{1, 3}, y_axis, {1, 2}, {0.1f, 0.2f}, {0, 6}, {0, 4}, {1, 0, 0, 1}, {0, 1, 0, 0}};
    const auto compare = [&](auto shape) {
        const auto init = sb::chain(shape, start);
        static_assert(sb::VectorizedInit<decltype(init), sb::BasicParticle<sb::Floats>>);
        auto lanes = sb::make_particle_system<Storage>(desc, init, sb::Move{});
        auto plain = sb::make_particle_system<Storage>(desc, one_at_a_time(init), sb::Move{});
        drive_about(lanes);
        drive_about(plain);
        require_same_particles(lanes, plain, 1e-4f);
    };
    compare(sb::chain(sb::FromBox{{1, 2, 3}, y_axis, 0.4f}, sb::FromLine{}, own));
    compare(*sb::FromMesh::create(corners, triangles));
    if constexpr (std::same_as<Storage, sb::SoA<>>) {
        compare(sb::FromSphere{2, 1});
        compare(sb::FromCone{{1, 1, 0}, 0.3f, 2});
        compare(sb::FromDisc{x_axis, 2, 1, 0.5f});
    }
}

TEST_CASE("collisions that end a chain are those of the same Collide inside a loop") {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const float unit = seed % 3 == 0 ? 100.0f : 1.0f;
        const auto somewhere = [&] { return random.direction() * (2 * unit); };
        const sb::CollisionResponse response{0.6f, seed % 2 == 0 ? 0.3f : 0.0f, seed % 5 == 0,
                                             seed % 4 < 2 ? 0.5f : 0.0f};
        std::vector<sb::Plane> planes;
        std::vector<sb::Box> boxes;
        std::vector<sb::Cylinder> cylinders;
        planes.resize(seed % 7);
        for (sb::Plane& plane : planes) plane.normal = random.direction() * 2.0f;
        for (sb::Plane& plane : planes) plane.point = plane.normal * -unit;
        if (seed % 3 != 1 || planes.empty())
            boxes.push_back({somewhere(), glm::vec3{1, 0, 0.6f} * unit, random_turn(random)});
        if (seed % 4 == 1) cylinders.push_back({somewhere(), somewhere(), 0.3f * unit});
        const sb::Collide collide{response, planes, boxes, cylinders};
        const sb::ParticleSystemDesc desc{
            .capacity = 1100, .life_span = 9, .size = 0.4f * unit, .rate = 0, .max_events = 4000};
        const auto init = sb::chain(sb::FromPoint{}, sb::StartValues{.speed = {unit, 9 * unit}});
        const auto nothing = sb::vectorized([](auto&, auto&) {});
        sb::ParticleSystem last{desc, init, sb::chain(sb::Move{}, collide)};
        sb::ParticleSystem inside{desc, init, sb::chain(sb::Move{}, collide, nothing)};
        last.burst(1061);
        inside.burst(1061);
        std::size_t events = 0;
        for (int i = 0; i < 5; ++i) {
            last.update(0.1f);
            inside.update(0.1f);
            REQUIRE(last.events().size() == inside.events().size());
            events += last.events().size();
        }
        CHECK(events > 0);
        require_same_particles(last, inside, 1e-3f * unit);
    }
}

TEST_CASE("the depth sort is a stable sort, however the depths are spread") {
    sb::Random random{12};
    sb::DepthSorter sorter;
    for (const std::size_t count : {1U, 2U, 9U, 100U, 5000U, 70'000U}) {
        for (int spread = 0; spread < 6; ++spread) {
            CAPTURE(count);
            CAPTURE(spread);
            std::vector<float> depths(count);
            for (float& depth : depths) {
                const float even = random.uniform(-1, 1);
                const float kinds[] = {even, std::round(even * 3), 1e4f + even, std::exp(60 * even), even * 1e-40f,
                                       even};
                depth = kinds[spread];
            }
            if (spread == 5) depths[below(random, count)] = count % 2 == 0 ? 1e12f : -infinite;
            std::vector<std::uint32_t> expected(count);
            std::iota(expected.begin(), expected.end(), 0U);
            std::sort(expected.begin(), expected.end(),
                      [&](auto a, auto b) { return std::pair{-depths[a], a} < std::pair{-depths[b], b}; });
            const std::span<const std::uint32_t> order = sorter.sort(depths);
            REQUIRE(std::equal(order.begin(), order.end(), expected.begin(), expected.end()));
        }
    }
    const float poisoned[] = {1, not_a_number, 3, 2};
    std::vector<std::uint32_t> rest;
    for (const std::uint32_t index : sorter.sort(poisoned))
        if (index != 1) rest.push_back(index);
    CHECK(rest == std::vector<std::uint32_t>{2, 3, 0});
}

TEST_CASE("sprites and bounds follow the particles, in any order and with any room") {
    sb::DepthSorter sorter;
    for (const std::size_t count : {3U, 205U, 6003U}) {
        for (const sb::Space space : {sb::Space::world, sb::Space::local}) {
            const sb::Effect effect = cloud(count, space);
            const sb::Transform place = effect.to_world();
            const float scale = space == sb::Space::local ? 2.0f : 1.0f;
            const auto check = [&](const sb::DrawOrder& order, std::size_t room) {
                std::vector<sb::SpriteInstance> out(room + 1, sb::SpriteInstance{{}, -1, {}, {}, 0, 0, 0});
                const std::size_t written =
                    sb::write_sprites(effect, std::span{out}.first(room), {order, {true, 0.25f}});
                REQUIRE(written == std::min(room, order ? order->size() : count));
                REQUIRE(out[written].size == -1);
                for (std::size_t i = 0; i < written; ++i) {
                    const sb::Particle p = effect[order ? (*order)[i] : i];
                    const sb::SpriteInstance& it = out[i];
                    REQUIRE((it.id == p.id && it.frame == p.frame && it.rotation == p.rotation &&
                             it.size == p.size * scale));
                    REQUIRE(worse(gap(glm::vec3{it.position}, place.point(p.position)),
                                  gap(glm::vec3{it.velocity}, place.vector(p.velocity))) < 2e-5f);
                    REQUIRE(gap(glm::vec4{it.color}, glm::vec4{glm::vec3{p.color}, 0.75f} * p.color.w) < 1e-6f);
                }
            };
            auto order = sorter.sort(effect, x_axis);
            for (std::size_t i = 1; i < count; ++i)
                REQUIRE(place.point(effect[order[i - 1]].position).x >=
                        place.point(effect[order[i]].position).x - 1e-5f);
            for (const std::size_t room : {count + 5, count / 2}) {
                check({}, room);
                check(order, room);
            }
            sb::DrawOrder cut = order;
            *cut = cut->subspan(1);
            check(cut, count);
            order = order.first(2);
            check(order, count);

            sb::Aabb expected;
            for (const sb::Particle& p : effect) expected.add(place.point(p.position), p.size * scale * 3);
            CHECK(worse(gap(sb::mesh_bounds(effect, 3).low, expected.low),
                        gap(sb::mesh_bounds(effect, 3).high, expected.high)) < 2e-5f);
        }
    }
}

TEST_CASE("an order can be given in every way that an optional span can") {
    const std::vector<std::uint32_t> indices{2, 0};
    const std::span<const std::uint32_t> span = indices;
    const std::optional<std::span<const std::uint32_t>> maybe = span;
    sb::InstanceOptions assigned;
    assigned.order = indices;
    for (const sb::InstanceOptions& options :
         {sb::InstanceOptions{indices}, {span}, {maybe}, {.order = {{indices.data(), 2}}}, assigned})
        CHECK(options.order->data() == indices.data());
    assigned.order = std::nullopt;
    CHECK(!assigned.order);
    assigned.order = span;
    assigned.order = {};
    CHECK(!assigned.order);
    sb::DepthSorter sorter;
    const float depths[] = {0, 1};
    const std::optional<std::span<const std::uint32_t>> sorted = indices.empty() ? span : sorter.sort(depths);
    CHECK((*sorted)[0] == 1);
}

TEST_CASE("quads are the sprites' corners, for any number of them") {
    const sb::Effect effect = cloud(21, sb::Space::world);
    std::vector<sb::SpriteInstance> sprites(21);
    sb::write_sprites(effect, sprites);
    sprites[4].frame = -1;
    std::vector<sb::ColorVertex> out(6 * 21);
    REQUIRE(sb::write_quads(sprites, {.columns = 3, .rows = 2}, {}, out) == out.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
        const glm::vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
        const glm::vec2 corner = corners[i % 6] / 2.0f;
        const sb::SpriteInstance& it = sprites[i / 6];
        const int cell = (static_cast<int>(std::floor(it.frame)) + 6) % 6;
        const glm::vec2 uv =
            (glm::vec2{glm::ivec2{cell % 3, cell / 3}} + glm::vec2{0.5f + corner.x, 0.5f - corner.y}) / glm::vec2{3, 2};
        REQUIRE(gap(glm::vec3{out[i].position}, glm::vec3{it.position} + glm::angleAxis(it.rotation, z_axis) *
                                                                             glm::vec3{corner * it.size, 0}) < 1e-5f);
        REQUIRE(glm::distance(glm::vec2{out[i].uv}, uv) < 1e-6f);
        REQUIRE(out[i].color == it.color);
    }
}
