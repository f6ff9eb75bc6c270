// Modules against the same work written as one functor, and the depth sort.
#include "particles.hpp"

namespace bench {
namespace {

/// `falling_effect` with its numbers written in, as someone would who wanted only this effect.
constexpr auto by_hand = sb::vectorized([](auto& p, auto& tick) {
    using sb::Floats;
    using sb::select;
    const sb::Vec3<Floats> start = p.velocity;
    const Floats height_before = p.position.y;
    // The exact solution for a drag of 0.1, as series that are exact to a float at 60 Hz.
    const Floats k = tick.dt * 0.1f;
    const Floats mean = 0.5f - k * (1.0f / 6);
    const Floats at_end = 1.0f - k * mean;
    p.position += start * (at_end * tick.dt);
    p.position.y -= mean * tick.dt * tick.dt * 9.8f;
    p.velocity = start * (1.0f - k * at_end);
    p.velocity.y -= at_end * tick.dt * 9.8f;
    if (const sb::Mask hit = p.position.y < 0.0f; sb::any(hit)) {
        const Floats fraction = sb::maximum(height_before, 0.0f) / sb::maximum(height_before - p.position.y, 1e-30f);
        const Floats approach = sb::maximum(-p.velocity.y, 0.0f);
        const Floats before = sb::minimum(-start.y, approach);
        const Floats touching =
            sb::minimum(sb::sqrt(sb::mix(before * before, approach * approach, fraction)), approach);
        const sb::Mask bounces = touching * 0.75f > approach - before + 0.1f;
        const Floats leaving = select(bounces, touching * 1.75f - approach, 0.0f);
        const Floats rise =
            select(bounces, touching * 0.75f + leaving, 0.0f) / sb::maximum(touching + approach, 1e-20f);
        p.position.y = select(hit, (height_before - p.position.y) * (1.0f - fraction) * rise, p.position.y);
        p.velocity.y = select(hit, p.velocity.y + approach + leaving, p.velocity.y);
    }
    const Floats age = 1.0f - p.life + tick.dt / p.lifetime;
    const Floats early = sb::clamp(age * 2.5f, 0.0f, 1.0f);
    const Floats late = sb::clamp((age - 0.4f) * (1 / 0.6f), 0.0f, 1.0f);
    p.color = p.start_color * (glm::vec4{1, 1, 0.5f, 1} + glm::vec4{0, -0.5f, -0.5f, 0} * early +
                               glm::vec4{-0.5f, -0.5f, 0, -1} * late);
});

auto fused_by_hand() {
    const sb::EffectDesc desc = falling_effect(100'000);
    return in_steady_state(sb::ParticleSystem{desc.system, sb::chain(desc.shape.cone, desc.start), by_hand});
}

template <class System> Work checked(System system) {
    auto ours = in_steady_state(std::move(system));
    require_agreement("modules", share_astray(*ours, *fused_by_hand()), 0.01);
    return stepping(std::move(ours));
}

struct Sorting {
    decltype(gravity_and_floor()) system = *in_steady_state(gravity_and_floor());
    glm::vec3 forward = glm::normalize(glm::vec3{1, -0.3f, 2});
    sb::DepthSorter sorter;
    std::vector<std::pair<float, std::uint32_t>> pairs;

    void with_std_sort() {
        pairs.resize(system.size());
        for (std::uint32_t i = 0; i < pairs.size(); ++i) pairs[i] = {glm::dot(system[i].position, forward), i};
        std::sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    }
};

const Registration registration{[] {
    add("fused by hand", [] { return stepping(fused_by_hand()); });
    add("chain", [] {
        const sb::EffectDesc desc = falling_effect(100'000);
        return checked(
            sb::ParticleSystem{desc.system, sb::chain(desc.shape.cone, desc.start),
                               sb::chain(desc.gravity, desc.drag, sb::Move{},
                                         sb::Collide{desc.collision.response, desc.collision.planes[0]}, desc.color)});
    });
    add("effect", [] { return checked(sb::Effect{falling_effect(100'000)}); });
    add("gravity and floor", [] { return stepping(in_steady_state(gravity_and_floor())); });
    add("gravity and floor, friction", [] { return stepping(in_steady_state(gravity_and_floor(0.3f))); });
    add("std::sort",
        [] { return work_on(std::make_shared<Sorting>(), 100'000, [](Sorting& it) { it.with_std_sort(); }); });
    add("depth sort", [] {
        auto sorting = std::make_shared<Sorting>();
        sorting->with_std_sort();
        const auto order = sorting->sorter.sort(sorting->system, sorting->forward);
        for (std::size_t i = 0; i < order.size(); ++i)
            require_agreement(
                "sort",
                std::abs(glm::dot(sorting->system[order[i]].position, sorting->forward) - sorting->pairs[i].first),
                1e-4);
        return work_on(sorting, 100'000, [](Sorting& it) { it.sorter.sort(it.system, it.forward); });
    });
}};

} // namespace
} // namespace bench
