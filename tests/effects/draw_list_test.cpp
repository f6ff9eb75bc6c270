#include "fixtures.hpp"

using namespace test;

namespace {

sb::EffectLayer drawn_as(fx::Renderer renderer, const glm::vec3& velocity = glm::vec3{0}) {
    sb::EffectLayer layer = shot(velocity);
    layer.renderer = std::move(renderer);
    return layer;
}

sb::EffectLayer painted(const char* texture, fx::Blend blend = fx::Blend::alpha, std::uint32_t count = 1) {
    sb::EffectLayer layer = shot({}, count);
    layer.name = texture;
    layer.material = {.texture = texture, .blend = blend};
    return layer;
}

std::string textures_in(const sb::EffectDrawList& list) {
    std::string names;
    for (const sb::EffectBatch& batch : list.batches()) {
        for (const sb::EffectSprite& it : batch.sprites)
            names += batch.materials[static_cast<std::size_t>(it.material)]->texture;
        names += '|';
    }
    return names;
}

// The middles of a strip's ribs, from its head.
std::vector<glm::vec3> spine_of(std::span<const sb::ColorVertex> strip) {
    std::vector<glm::vec3> spine{(strip[0].position + strip[5].position) * 0.5f};
    for (std::size_t i = 0; i < strip.size(); i += 6)
        spine.emplace_back((strip[i + 1].position + strip[i + 2].position) * 0.5f);
    return spine;
}

} // namespace

TEST_CASE("sprites face as their layer says, with their size, aspect and turn") {
    const sb::Transform at{{0, 0, -5}, glm::angleAxis(pi / 2, x_axis), glm::vec3{2}};
    const auto check = [&](fx::Sprites style, float rotation, const glm::vec3& right, const glm::vec3& up) {
        sb::EffectLayer layer = drawn_as(style, x_axis);
        layer.emitter.position = -x_axis;
        layer.emitter.start.aspect = 3;
        layer.emitter.start.rotation = rotation;
        Solo solo{layer, at};
        const sb::EffectSprite sprite = solo.play(1).batch({{{0, 10, 5}}}).sprites[0];
        CHECK(gap(glm::vec3{sprite.position}, at.translation + up * 2.0f * style.lift) < 1e-4f);
        CHECK(gap(glm::vec3{sprite.right}, right) < 1e-4f);
        CHECK(gap(glm::vec3{sprite.up}, up) < 1e-4f);
    };
    check({}, 0, x_axis, y_axis * 3.0f);
    check({.lift = 0.5f}, pi / 2, y_axis, x_axis * -3.0f);
    check({fx::Facing::flat}, 0, x_axis, z_axis * 3.0f);
    check({fx::Facing::flat}, pi / 2, z_axis, x_axis * -3.0f);
    check({fx::Facing::upright}, 0, -x_axis, z_axis * 3.0f);
    check({fx::Facing::velocity, 0.5f}, 0, glm::normalize(glm::vec3{0, -1, 1}), x_axis * 3.5f);
}

TEST_CASE("a colour is the particle's times the material's and the tint, ready for one blend function") {
    sb::EffectLayer layer = shot({}, 1, 2);
    layer.emitter.start.color = {1, 0.5f, 0.25f, 0.5f};
    layer.emitter.start.custom = {1, 2, 3, 4};
    layer.modules = {sb::Flipbook{9}};
    layer.material = {
        .color = {1, 1, 2, 1}, .intensity = 4, .columns = 3, .rows = 3, .blend_frames = true, .soft = 0.25f};
    Solo covering{layer, {.scale = glm::vec3{2}}};
    covering.play(1).world.tint(covering.handle, {0.5f, 1, 1, 0.5f});
    const sb::EffectSprite sprite = covering.batch().sprites[0];
    CHECK(gap(glm::vec4{sprite.color}, {0.5f, 0.5f, 0.5f, 0.25f}) < 1e-6f);
    CHECK(sprite.soft == 0.5f);
    CHECK(sprite.frame == doctest::Approx(4));
    CHECK(glm::vec4{covering.batch().custom[0]} == glm::vec4{1, 2, 3, 4});
    covering.list = sb::EffectDrawList{{.premultiply = false}};
    CHECK(gap(glm::vec4{covering.batch().sprites[0].color}, {2, 2, 2, 0.25f}) < 1e-6f);
    layer.material.blend = fx::Blend::additive;
    CHECK(gap(glm::vec4{Solo{layer}.play(1).batch().sprites[0].color}, {2, 1, 1, 0}) < 1e-6f);
    CHECK(Solo{shot()}.play(1).batch().custom.empty());
}

TEST_CASE("transparent sprites are sorted across instances and assets, and only those in view are written") {
    sb::EffectLayer cloud = painted("a", fx::Blend::alpha, 37);
    cloud.emitter.shape = sb::FromSphere{};
    cloud.emitter.start.custom = {1, 0, 0, 0};
    const sb::EffectAsset assets[] = {asset_of(cloud), asset_of(painted("a", fx::Blend::alpha, 3))};
    sb::EffectWorld world{{.max_instances = 64, .max_particles = 3000}};
    sb::Random random{5};
    std::vector<sb::EffectHandle> handles(60);
    for (std::size_t i = 0; i < 60; ++i)
        handles[i] = world.spawn(assets[i % 2],
                                 {random.direction() + z_axis * (i % 3 == 0 ? 50.0f : 0.0f), random_turn(random)});
    world.update(frame);
    world.kill(handles[2]);
    const sb::EffectView view = view_from({3, 2, 10});
    std::vector<float> expected;
    for (std::size_t i = 0; i < 60; ++i)
        for (const auto& p : particles_of(world, handles[i]))
            if (i % 3 != 0) expected.push_back(glm::dot(p.position, view.viewpoint.forward));
    std::sort(expected.rbegin(), expected.rend());
    sb::EffectDrawList list;
    list.fill(world, view);
    REQUIRE(list.batches().size() == 1);
    const sb::EffectBatch& batch = list.batches()[0];
    REQUIRE(batch.sprites.size() == expected.size());
    float worst = 0;
    float marked = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        worst = worse(worst, gap(glm::dot(glm::vec3{batch.sprites[i].position}, view.viewpoint.forward), expected[i]));
        marked += batch.custom[i].x;
    }
    CHECK(worst < 1e-5f);
    CHECK(marked == 19 * 37);
}

TEST_CASE("batches come opaque first, then by order, depth and layer, and share materials where that is allowed") {
    sb::EffectLayer overlay = painted("t");
    overlay.material.order = 1;
    sb::EffectWorld world;
    world.spawn(asset_of({.layers = {overlay, painted("a"), painted("b", fx::Blend::additive)}}), {z_axis * -2.0f});
    const sb::EffectAsset middle = asset_of({.layers = {painted("c"), painted("o", fx::Blend::opaque)}});
    world.spawn(middle, {z_axis * -1.0f});
    world.spawn(middle, {z_axis * -9.0f});
    world.update(frame);
    sb::EffectDrawList list;
    list.fill(world, view_from({0, 0, 20}));
    CHECK(textures_in(list) == "oo|cc|a|b|t|");
    list.fill(world, view_from({0, 0, -20}));
    CHECK(textures_in(list) == "oo|a|b|cc|t|");
    list = sb::EffectDrawList{{.materials_per_batch = 8}};
    list.fill(world, view_from({0, 0, 20}));
    CHECK(textures_in(list) == "oo|cabc|t|");

    sb::EffectLayer biased = painted("a");
    biased.material.depth_bias = 0.1f;
    Solo solo{asset_of({.layers = {biased, painted("b")}})};
    for (const std::size_t materials : {1U, 2U}) {
        list = sb::EffectDrawList{{.materials_per_batch = materials}};
        list.fill(solo.play(frame).world, view_from({0, 0, 20}));
        CHECK(textures_in(list) == (materials == 1 ? "b|a|" : "ba|"));
    }
}

TEST_CASE("200 instances of six layers take six batches") {
    sb::EffectAssetDesc desc;
    for (const char* texture : {"a", "b", "c", "d", "e", "f"})
        desc.layers.push_back(painted(texture, fx::Blend::alpha, 2));
    const sb::EffectAsset asset = asset_of(desc);
    sb::EffectWorld world;
    for (int i = 0; i < 200; ++i) world.spawn(asset, {z_axis * static_cast<float>(-i)});
    world.update(frame);
    sb::EffectDrawList list;
    list.fill(world, view_from({0, 0, 20}));
    CHECK(list.batches().size() == 6);
    CHECK(textures_in(list).size() == 6 * 401);
}

TEST_CASE("meshes and lights are placed by their particles") {
    sb::EffectLayer layer = drawn_as(fx::Meshes{"rock"}, x_axis);
    layer.emitter.start.size = 0.5f;
    layer.emitter.start.aspect = 2;
    layer.emitter.start.rotation = 0.4f;
    layer.emitter.start.normal = x_axis;
    const sb::Transform at{{1, 2, 3}, glm::angleAxis(1.0f, y_axis), {-2, 2, 2}};
    Solo rocks{layer, at};
    const sb::EffectBatch& batch = rocks.play(1).batch();
    CHECK(batch.mesh == "rock");
    const sb::Transform own{x_axis, glm::angleAxis(pi / 2, y_axis) * glm::angleAxis(0.4f, z_axis), {0.5f, 1, 0.5f}};
    for (glm::length_t row = 0; row < 3; ++row)
        CHECK(gap(glm::vec4{batch.meshes[0].rows[row]}, glm::transpose(at.matrix() * own.matrix())[row]) < 1e-4f);

    layer.renderer = fx::Lights{3};
    layer.emitter.bursts = {{0, 9}};
    layer.emitter.start.palette = {{0, {2, 0, 0, 0.5f}}, {1, {8, 0, 0, 0.5f}}};
    Solo lamps{layer, at};
    lamps.list.fill(lamps.play(1).world, {});
    REQUIRE(lamps.list.lights().size() == 9);
    CHECK(lamps.list.batches().empty());
    float dimmest = 4;
    for (const sb::EffectLight& light : lamps.list.lights()) {
        CHECK(gap(glm::vec3{light.position}, at.point(x_axis)) < 1e-4f);
        CHECK(light.range == 3);
        CHECK((light.color.x >= 1 && light.color.x < std::exchange(dimmest, light.color.x)));
    }
}

TEST_CASE("a trail covers its lifetime of the path at any frame rate, and outlives its particle") {
    sb::EffectLayer layer = drawn_as(fx::Trails{.lifetime = 0.5f}, x_axis * 2.0f);
    layer.emitter.start.lifetime = 1.03f;
    for (const float hertz : {10.0f, 60.0f, 250.0f}) {
        Solo solo{layer};
        const auto spans = [&](float seconds, float head, float tail) {
            const std::vector<glm::vec3> spine = spine_of(solo.play(seconds, hertz).batch().vertices);
            return worse(gap(spine.front(), x_axis * head), gap(spine.back(), x_axis * tail)) < 1e-3f;
        };
        CHECK(spans(0.1f, 0.2f, 0));
        CHECK(spans(0.9f, 2, 1));
        CHECK(spans(0.3f, 2.06f, 1.6f));
        CHECK(solo.count() == 0);
        CHECK_FALSE(solo.play(0.3f, hertz).world.alive(solo.handle));
    }
}

TEST_CASE("in a local layer a trail stays in the world or goes with the instance, and never crosses a teleport") {
    const auto tail_after = [](sb::Space space, bool jump) {
        sb::EffectLayer layer = drawn_as(fx::Trails{.lifetime = 0.5f, .space = space}, x_axis);
        layer.space = sb::Space::local;
        Solo solo{layer};
        solo.play(1);
        CHECK((jump ? solo.world.teleport(solo.handle, {y_axis}) : solo.world.move(solo.handle, {y_axis})));
        return spine_of(solo.play(0.1f).batch().vertices).back();
    };
    CHECK(gap(tail_after(sb::Space::world, false), {0.6f, 0, 0}) < 1e-3f);
    CHECK(gap(tail_after(sb::Space::local, false), {0.6f, 1, 0}) < 1e-3f);
    CHECK(gap(tail_after(sb::Space::world, true), {0.6f, 1, 0}) < 1e-3f);
}

TEST_CASE("each instance's ribbon joins its own particles from the newest") {
    const sb::EffectLayer layer{.emitter = {.rate = 10, .start = {.speed = 0, .velocity = x_axis, .lifetime = 0.75f}},
                                .renderer = fx::Ribbon{}};
    const sb::EffectAsset asset = asset_of(layer);
    Solo solo{asset};
    solo.world.spawn(asset, {{0, 1, -1}});
    const std::span<const sb::ColorVertex> both = solo.play(3.02f, 50).batch().vertices;
    REQUIRE(both.size() == 2 * 7 * 6);
    const std::vector<glm::vec3> far = spine_of(both.first(42));
    const std::vector<glm::vec3> near = spine_of(both.last(42));
    for (std::size_t i = 0; i < 8; ++i) {
        CHECK(gap(near[i], x_axis * (0.02f + 0.1f * static_cast<float>(i))) < 1e-4f);
        CHECK(gap(far[i], near[i] + glm::vec3{0, 1, -1}) < 1e-4f);
    }
    CHECK(both[1].uv.x == doctest::Approx(0.12 / 0.75));
}

TEST_CASE("a beam keeps to both of its moving ends, and strays by no more than its jitter") {
    const fx::Beams beams{
        .from = {y_axis}, .to = {{glm::vec3{1}, "target"}, fx::Anchor::world}, .segments = 24, .jitter = 0.5f};
    Solo solo{asset_of({.parameters = {sb::fx::Vector{"target"}}, .layers = {drawn_as(beams)}})};
    glm::vec3 middle{0};
    for (int step = 1; step < 6; ++step) {
        const glm::vec3 from = x_axis * -static_cast<float>(step) + y_axis;
        const glm::vec3 to{static_cast<float>(step), 1, 0};
        solo.world.move(solo.handle, {from - y_axis});
        solo.world.set(solo.handle, "target", to);
        const std::vector<glm::vec3> spine = spine_of(solo.play(0.1f).batch().vertices);
        REQUIRE(spine.size() == 25);
        CHECK(worse(gap(spine.front(), from), gap(spine.back(), to)) < 1e-4f);
        float farthest = 0;
        for (std::size_t i = 0; i < 25; ++i)
            farthest = worse(farthest, gap(spine[i], glm::mix(from, to, static_cast<float>(i) / 24)));
        CHECK((farthest > 0.1f && farthest <= 0.5f));
        CHECK(gap(std::exchange(middle, spine[12]), spine[12]) > 1e-3f);
    }
}

TEST_CASE("trails and vertices keep to their limits") {
    sb::EffectLayer layer = drawn_as(fx::Trails{.points = 4}, x_axis);
    layer.emitter.bursts = {{0, 30}};
    sb::EffectWorld world{{.max_particles = 100, .max_trail_points = 40}};
    world.spawn(asset_of(layer));
    world.update(frame);
    sb::EffectDrawList list{{.max_vertices = 45}};
    list.fill(world, {});
    CHECK(list.batches()[0].vertices.size() == 42);
    CHECK(list.strips_left_out() == 3);
}

TEST_CASE("an effect's layers keep their order, whatever else is in view") {
    const sb::EffectLayer fire = painted("f", fx::Blend::additive);
    sb::EffectLayer more_smoke = painted("s");
    more_smoke.name = "more";
    Solo solo{asset_of({.layers = {painted("s"), fire, more_smoke}})};
    solo.list.fill(solo.play(frame).world, view_from({0, 0, 20}));
    CHECK(textures_in(solo.list) == "s|f|s|");
    solo.world.spawn(asset_of(fire), {z_axis * -50.0f});
    solo.list.fill(solo.play(frame).world, view_from({0, 0, 20}));
    CHECK(textures_in(solo.list) == "f|s|f|s|");

    const sb::EffectLayer beam = drawn_as(fx::Beams{});
    Solo mixed{asset_of({.layers = {beam, fire}})};
    mixed.world.spawn(asset_of({.layers = {fire, beam}}), {z_axis * -50.0f});
    mixed.list = sb::EffectDrawList{{.materials_per_batch = 8}};
    mixed.list.fill(mixed.play(frame).world, view_from({0, 0, 20}));
    CHECK(textures_in(mixed.list) == "|ff||");
}

TEST_CASE("a ribbon crosses neither a teleport nor the gap between two parents") {
    const auto longest_edge = [](Solo& solo) {
        const std::span<const sb::ColorVertex> vertices = solo.batch().vertices;
        CHECK(vertices.size() > 6 * 30);
        float longest = 0;
        for (std::size_t i = 0; i < vertices.size(); i += 6)
            longest = worse(longest, gap(glm::vec3{vertices[i].position}, glm::vec3{vertices[i + 1].position}));
        return longest;
    };
    sb::EffectLayer ribbon{.emitter = {.rate = 40, .start = {.speed = 0, .velocity = x_axis, .size = 0.01f}},
                           .renderer = fx::Ribbon{}};
    Solo jumping{ribbon};
    jumping.play(0.5f).world.teleport(jumping.handle, {y_axis * 100.0f});
    CHECK(longest_edge(jumping.play(0.4f)) < 0.03f);

    sb::EffectLayer parents = shot({}, 3);
    parents.emitter.start.speed = 2;
    parents.renderer = fx::Hidden{};
    ribbon.emitter.source = {"shot", fx::Moment::flight, 40};
    Solo following{asset_of({.layers = {parents, ribbon}})};
    CHECK(longest_edge(following.play(0.9f)) < 0.08f);

    // Parents in the world stay behind, so their ribbons go on whole; local ones jump, so theirs break once each.
    for (const float rate : {24.0f, 60.0f, 144.0f})
        for (const sb::Space space : {sb::Space::world, sb::Space::local}) {
            parents.space = space;
            Solo still{asset_of({.layers = {parents, ribbon}})};
            Solo jumped{asset_of({.layers = {parents, ribbon}})};
            const std::size_t whole = still.play(0.5f, rate).play(0.25f, rate).batch().vertices.size();
            jumped.play(0.5f, rate).world.teleport(jumped.handle, {y_axis * 100.0f});
            CHECK(longest_edge(jumped.play(0.25f, rate)) < 0.08f);
            CHECK(jumped.batch().vertices.size() == whole - (space == sb::Space::local ? 3 * 6 : 0));
        }

    parents.emitter = {.rate = 40, .start = {.speed = 0}};
    ribbon.emitter.source = {"shot", fx::Moment::birth};
    for (const sb::Space space : {sb::Space::world, sb::Space::local}) {
        parents.space = space;
        Solo chained{asset_of({.layers = {parents, ribbon}})};
        chained.play(0.5f).world.teleport(chained.handle, {y_axis * 100.0f});
        CHECK(longest_edge(chained.play(0.4f)) < 0.03f);
    }
}

TEST_CASE("a batch's indexed quads have its sprites' corners, and the cells of their own materials") {
    const fx::Material plain;
    const fx::Material sheet{.columns = 4, .rows = 2};
    const fx::Material* const materials[] = {&plain, &sheet};
    const sb::EffectSprite sprites[] = {{z_axis, 3, x_axis, 0, y_axis * 2.0f, 0, {1, 0, 0, 1}},
                                        {z_axis, 14.7f, x_axis, 0, y_axis, 1, {0, 3, 0, 0}}};
    sb::PackedVertex quads[9];
    REQUIRE(sb::write_indexed_quads({.materials = materials, .sprites = sprites}, quads) == 8);
    CHECK((glm::vec3{quads[0].position} == glm::vec3{-1, -2, 1} && glm::vec2{quads[0].uv} == glm::vec2{0, 1}));
    CHECK((glm::vec3{quads[2].position} == glm::vec3{1, 2, 1} && glm::vec2{quads[2].uv} == glm::vec2{1, 0}));
    // Frame 14 of 8 is the third of the second row.
    CHECK((glm::vec2{quads[7].uv} == glm::vec2{0.5f, 0.5f} && glm::vec2{quads[5].uv} == glm::vec2{0.75f, 1}));
    CHECK((quads[0].color.r == 255 && quads[4].color.g == 255 && quads[4].color.a == 0));
}

TEST_CASE("any number of a batch's sprites become the quads of a plain formula, and nothing is written past them") {
    const fx::Material sheets[] = {{}, {.columns = 4, .rows = 2}, {.columns = 3, .rows = 7}};
    const fx::Material* const materials[] = {&sheets[0], &sheets[1], &sheets[2]};
    sb::Random random{4};
    std::vector<sb::EffectSprite> sprites;
    while (sprites.size() < 20) {
        const glm::vec4 color{random.uniform(-0.2f, 1.2f), random.uniform(), random.uniform(), random.uniform()};
        sprites.push_back({random.direction(), random.uniform(0, 40), random.direction(), 0, random.direction(),
                           static_cast<float>(below(random, 3)), color});
        std::vector<sb::PackedVertex> quads(4 * sprites.size() + 4, {{9, 9, 9}, {}, {}});
        REQUIRE(sb::write_indexed_quads({.materials = materials, .sprites = sprites}, quads) == 4 * sprites.size());
        CHECK(quads[4 * sprites.size()].position.x == 9);
        for (std::size_t i = 0; i < 4 * sprites.size(); ++i) {
            const sb::EffectSprite& it = sprites[i / 4];
            const fx::Material& sheet = sheets[static_cast<std::size_t>(it.material)];
            const auto shown = static_cast<std::uint32_t>(it.frame);
            const glm::vec2 cell{glm::uvec2{shown % sheet.columns, shown / sheet.columns % sheet.rows}};
            const glm::vec2 corner{i % 4 == 1 || i % 4 == 2, i % 4 < 2};
            const glm::vec3 place{it.position + it.right * (2 * corner.x - 1) + it.up * (1 - 2 * corner.y)};
            const sb::PackedColor& bytes = quads[i].color;
            REQUIRE(gap(glm::vec3{quads[i].position}, place) < 1e-5f);
            REQUIRE(glm::distance(glm::vec2{quads[i].uv}, (cell + corner) / glm::vec2{sheet.columns, sheet.rows}) <
                    1e-6f);
            REQUIRE(glm::ivec4{bytes.r, bytes.g, bytes.b, bytes.a} ==
                    glm::ivec4{glm::round(glm::clamp(glm::vec4{it.color}, 0.0f, 1.0f) * 255.0f)});
        }
    }
}
