// An effect's whole frame, and the other ways out to a renderer. Compiled twice: against today's headers and against
// the released ones.
#include "particles.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <atomic>

namespace bench {
namespace {

enum EffectStage : std::uint8_t { update, bounds, sort, sprites };

const sb::Viewpoint view =
    sb::Viewpoint::from_view(glm::lookAt(glm::vec3{9, 6, 14}, glm::vec3{0, 2, 0}, glm::vec3{0, 1, 0}));

sb::Effect swirling(std::size_t particles, std::uint32_t seed, float step) {
    sb::Effect effect{{.system = {.capacity = particles + particles / 5,
                                  .size = 0.1f,
                                  .rate = static_cast<float>(particles),
                                  .seed = seed},
                       .shape = sb::FromCone{.axis = {0, 1, 0}, .angle = 0.5f},
                       .start = {.speed = {6, 10}, .lifetime = {0.8f, 1.2f}, .rotation = {0, 6.28f}},
                       .gravity = {{0, -9.8f, 0}},
                       .drag = {0.3f},
                       .noise = {.strength = 3, .frequency = 0.3f},
                       .size = {{{0, 0.5f}, {0.3f, 1}, {1, 0.2f}}},
                       .color = {{{0, {1, 1, 0.5f, 1}}, {0.4f, {1, 0.5f, 0, 1}}, {1, {0.5f, 0, 0, 0}}}}}};
    effect.prewarm(2.5f + sb::Random{seed}.uniform(), step);
    return effect;
}

struct EffectFrame {
    std::vector<sb::Effect> effects;
    sb::DepthSorter sorter;
    std::vector<sb::SpriteInstance> out;
    std::size_t written = 0;
    sb::Aabb box;
    float dt;

    EffectFrame(std::uint32_t count, std::size_t each, float step = frame) : out(count * (each + each / 5)), dt(step) {
        for (std::uint32_t i = 0; i < count; ++i) effects.push_back(swirling(each, i, dt));
    }

    template <Watch W> void step(W& watch) {
        written = 0;
        box = {};
        for (sb::Effect& effect : effects) {
            watch.start();
            effect.update(dt);
            watch.lap(update);
            box.add(sb::sprite_bounds(effect, effect.sprite()));
            watch.lap(bounds);
            const auto order = sorter.sort(effect, view.forward);
            watch.lap(sort);
            written += sb::write_sprites(effect, std::span{out}.subspan(written), {order, {.premultiply = true}});
            watch.lap(sprites);
        }
    }
};

/// Rounding may swap two sprites at one depth, so depths are compared in order and the rest by id.
std::vector<float> numbers_of(const EffectFrame& scene) {
    std::vector<float> numbers{scene.box.low.x,  scene.box.low.y,  scene.box.low.z,
                               scene.box.high.x, scene.box.high.y, scene.box.high.z};
    std::vector<sb::SpriteInstance> all{scene.out.data(), scene.out.data() + scene.written};
    for (const sb::SpriteInstance& it : all) numbers.push_back(glm::dot(glm::vec3{it.position}, view.forward));
    sb::SpriteInstance* first = all.data();
    for (const sb::Effect& effect : scene.effects) {
        std::sort(first, first + effect.size(), [](const auto& a, const auto& b) { return a.id < b.id; });
        first += effect.size();
    }
    for (const sb::SpriteInstance& it : all)
        numbers.insert(numbers.end(), {it.position.x, it.velocity.z, it.size, it.color.y, it.color.w, it.rotation});
    return numbers;
}

/// The release's paths depend on the length of the step, and come to today's as that shrinks. So the two are held to
/// each other on a smaller scene with very short steps, within 0.3% of its speeds and distances.
Work checked_frame(std::uint32_t count, std::size_t each) {
    EffectFrame fine{std::min(count, 5U), std::min<std::size_t>(each, 1000), frame / 64};
    NoStopwatch none;
    fine.step(none);
    require_same_numbers(std::to_string(count) + " effects of " + std::to_string(each) + " and the release's",
                         numbers_of(fine), 0.03);
    return frames_of(std::make_shared<EffectFrame>(count, each), static_cast<double>(count * each));
}

/// A writer of triangles, held to the release's output, beside a plain fill of as many vertices.
template <std::invocable<> Make> void add_triangles(const std::string& name, double items, int repeats, Make make) {
    using Vertices = std::vector<sb::ColorVertex>;
    const auto written = [name](const auto& write) {
        auto out = std::make_shared<Vertices>(700'000);
        out->resize(write(*out));
        std::vector<float> numbers;
        for (const sb::ColorVertex& it : *out)
            numbers.insert(numbers.end(), {it.position.x, it.position.y, it.position.z, it.uv.x, it.uv.y, it.color.w});
        require_same_numbers(name + " and the release's", numbers, 1e-3);
        return out;
    };
    const auto repeating = [=](std::shared_ptr<Vertices> vertices, auto write) {
        return work_on(std::move(vertices), items * repeats, [=](Vertices& out) {
            for (int i = 0; i < repeats; ++i) {
                write(out);
                std::atomic_signal_fence(std::memory_order_seq_cst);
            }
        });
    };
    add(edition + name, [=] {
        const auto write = make();
        return repeating(written(write), write);
    });
    if (!edition.empty()) return;
    add("filling the " + name, [=] {
        const std::shared_ptr<Vertices> vertices = written(make());
        return repeating(vertices,
                         [value = vertices->back()](Vertices& out) { std::fill(out.begin(), out.end(), value); });
    });
}

auto quad_writer() {
    std::vector<sb::SpriteInstance> all(100'000);
    sb::Random random{3};
    for (sb::SpriteInstance& it : all)
        it = {
            random.direction() * 5.0f, 0.1f, {1, 1, 1, random.uniform()}, random.direction(), random.uniform(0, 6.28f),
            random.uniform(0, 16),     0};
    return [all](std::span<sb::ColorVertex> out) { return sb::write_quads(all, {.columns = 4, .rows = 4}, view, out); };
}

auto trail_writer() {
    sb::ParticleSystem sparks{{.capacity = 1000, .life_span = 9, .size = 0.05f, .rate = 0},
                              sb::chain(sb::FromCone{.axis = {0, 1, 0}}, sb::StartValues{.speed = {6, 10}}),
                              sb::vectorized([](auto& p, auto& tick) {
                                  p.velocity.y -= 3.0f * tick.dt;
                                  p.position += p.velocity * tick.dt;
                              })};
    sb::Trails trails{{.max_trails = 1000, .color = {{0, {1, 1, 1, 1}}, {1, {1, 0, 0, 0}}}}};
    sparks.burst(1000);
    sparks.update(0.009f); // The release adds no point at a birth, so the trails start after it.
    for (int i = 0; i < 200; ++i) {
        sparks.update(0.009f);
        trails.update(sparks, 0.009f);
    }
    return [trails](std::span<sb::ColorVertex> out) { return trails.write(view, out, {.premultiply = true}); };
}

auto ribbon_writer() {
    sb::Ribbon ribbon;
    for (int i = 0; i < 100; ++i) {
        const glm::vec3 blade{std::cos(0.1f * static_cast<float>(i)), std::sin(0.1f * static_cast<float>(i)), 0.2f};
        ribbon.update(blade * 0.2f, blade, 0.0084f);
    }
    return [ribbon](std::span<sb::ColorVertex> out) { return ribbon.write(out, {.premultiply = true}); };
}

const Registration registration{[] {
    const std::vector<std::string> stages{"update", "bounds", "sort", "sprites"};
    add(edition + "effect frame", [] { return checked_frame(1, 100'000); }, stages);
    add(edition + "small effects", [] { return checked_frame(1000, 100); }, stages);
    if (edition.empty())
        add("effect frame, 1,000,000", [] { return frames_of(std::make_shared<EffectFrame>(1, 1'000'000), 1e6); });
    add_triangles("quads", 100'000, 1, quad_writer);
    add_triangles("trails", 1000, 1, trail_writer);
    add_triangles("ribbon", 1, 100, ribbon_writer);
}};

} // namespace
} // namespace bench
