// The fountain against its rule called through a function pointer, and against the memory traffic alone.
#include "particles.hpp"

#include <fountain.hpp>

namespace bench {
namespace {

/// The 14 values that the rule needs, with none of sparkbone's extras.
struct LeanParticle {
    glm::vec3 position;
    glm::vec3 velocity;
    glm::vec4 color;
    float size;
    float life;
    float lifetime;
    std::uint32_t id;
};

template <class P> void plain_step(P* p, float dt) {
    p->life -= dt / p->lifetime;
    p->velocity.z -= 9.8f * dt;
    p->position += p->velocity * dt;
    if (p->velocity.z >= 0) return;
    const float surface = p->position.x * p->position.x + p->position.y * p->position.y < 1.95f * 1.95f ? 3.35f : 0.35f;
    if (p->position.z >= surface) return;
    p->velocity.z *= -0.75f;
    p->position.z = surface + 0.75f * (surface - p->position.z);
}

void fixed_birth(sb::Particle& p, sb::Birth& birth) { example::fountain_birth(p, birth); }
void random_birth(sb::Particle& p, sb::Birth& birth) {
    example::fountain_birth(p, birth);
    p.lifetime = birth.random.uniform(4, 12);
}

constexpr double birth_interval = 8.0 / 100'000;

LeanParticle newborn(void (*init)(sb::Particle&, sb::Birth&), std::uint32_t number) {
    static const std::uint32_t key = sb::detail::combine(0, 0);
    sb::Particle p{.lifetime = 8};
    sb::Birth birth{sb::Random{key, number}, static_cast<float>((number + 1) * birth_interval)};
    init(p, birth);
    return {p.position, p.velocity, p.color, 0.6f, 1, p.lifetime, number};
}

/// An array of structs, with the dead swapped out and births spread inside the step as sparkbone's are.
class PointerSystem : public std::vector<LeanParticle> {
public:
    explicit PointerSystem(void (*init)(sb::Particle&, sb::Birth&)) : init_(init) {}

    void update(float dt) {
        void (*const step)(LeanParticle*, float) = step_;
        for (std::size_t i = 0; i < size();) {
            LeanParticle& p = (*this)[i];
            step(&p, dt);
            if (p.life > 0) {
                ++i;
            } else {
                p = back();
                pop_back();
            }
        }
        for (time_ += dt; (born_ + 1) * birth_interval <= time_; ++born_)
            step(&emplace_back(newborn(init_, born_)), static_cast<float>(time_ - (born_ + 1) * birth_interval));
    }

private:
    void (*init_)(sb::Particle&, sb::Birth&);
    void (*volatile step_)(LeanParticle*, float) = plain_step;
    double time_ = 0;
    std::uint32_t born_ = 0;
};

/// The leanest that the rule can be behind a function pointer: lives are all as long, so each newborn takes the place
/// of the oldest in a ring, and nothing is ever moved.
class RingSystem : public std::vector<LeanParticle> {
public:
    void update(float dt) {
        void (*const step)(LeanParticle*, float) = step_;
        for (LeanParticle& p : *this) step(&p, dt);
        for (time_ += dt; (born_ + 1) * birth_interval <= time_; ++born_) {
            if (size() < 100'000) emplace_back();
            LeanParticle& p = (*this)[born_ % 100'000] = newborn(fixed_birth, born_);
            step(&p, static_cast<float>(time_ - (born_ + 1) * birth_interval));
        }
    }

private:
    void (*volatile step_)(LeanParticle*, float) = plain_step;
    double time_ = 0;
    std::uint32_t born_ = 0;
};

sb::ParticleSystemDesc desc_for(std::size_t count) { return {.capacity = count, .life_span = 8, .size = 0.6f}; }

template <class System> Work checked(System system, void (*init)(sb::Particle&, sb::Birth&)) {
    auto ours = in_steady_state(std::move(system));
    require_agreement("fountain", share_astray(*ours, *in_steady_state(PointerSystem{init})), 0.02);
    return stepping(std::move(ours));
}

auto fountain(std::size_t count) {
    return sb::ParticleSystem{desc_for(count), example::fountain_birth, example::fountain_step};
}

/// Reads position, velocity, life and lifetime, and writes position, vertical velocity and life.
Work bare_pass(std::size_t count) {
    const std::size_t stride = count + 16;
    return work_on(
        std::make_shared<sb::detail::Buffer<float>>(8 * stride, sb::Allocator{}), static_cast<double>(count),
        [=](sb::detail::Buffer<float>& values) {
            float* const first = values.data();
            for (float* at = first; at < first + count; at += sb::lane_count) {
                const auto add = [&](std::size_t to, std::size_t from) {
                    (sb::Floats::load(at + to * stride) + sb::Floats::load(at + from * stride)).store(at + to * stride);
                };
                add(0, 3);
                add(1, 4);
                add(2, 5);
                add(5, 7);
                add(6, 7);
            }
        });
}

Work many_systems() {
    using Systems = std::vector<decltype(fountain(0))>;
    auto systems = std::make_shared<Systems>();
    for (std::uint32_t i = 0; i < 1000; ++i) {
        systems->push_back(fountain(100));
        systems->back().desc().seed = i;
        systems->back().prewarm(10 + sb::Random{i}.uniform(), frame);
    }
    return work_on(systems, 100'000, [](Systems& all) { sb::update_all(all, frame); });
}

const Registration registration{[] {
    add("function pointer", [] { return stepping(in_steady_state(PointerSystem{fixed_birth})); });
    add("function pointer, random lifetimes", [] { return stepping(in_steady_state(PointerSystem{random_birth})); });
    add("ring buffer", [] {
        auto ring = in_steady_state(RingSystem{});
        require_agreement("ring buffer", share_astray(*ring, *in_steady_state(fountain(100'000))), 0.02);
        return stepping(std::move(ring));
    });
    add("fountain", [] { return checked(fountain(100'000), fixed_birth); });
    add("fountain, random lifetimes", [] {
        sb::ParticleSystemDesc roomy = desc_for(110'000);
        roomy.rate = 12'500;
        return checked(sb::ParticleSystem{roomy, sb::inlined<random_birth>, example::fountain_step}, random_birth);
    });
    add("fountain, plain functor", [] {
        return checked(sb::ParticleSystem{desc_for(100'000), example::fountain_birth,
                                          [](sb::Particle& p, float dt) { plain_step(&p, dt); }},
                       fixed_birth);
    });
    add("fountain, function pointer", [] {
        return checked(sb::ParticleSystem{desc_for(100'000), fixed_birth, plain_step<sb::Particle>}, fixed_birth);
    });
    add("fountain, 4,000,000", [] { return stepping(in_steady_state(fountain(4'000'000), 600)); });
    add("bare pass", [] { return bare_pass(4'000'000); });
    add("1,000 systems", many_systems);
}};

} // namespace
} // namespace bench
