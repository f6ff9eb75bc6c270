// Spring joints with four colliders each, against VRM's rule written plainly, one joint at a time.
#include "harness.hpp"
#include "spring_scene.hpp"

#include <sparkbone/animation/springs.hpp>

namespace bench {
namespace {

constexpr std::size_t strands = 16;
constexpr std::size_t bones = 5;

template <class S>
concept Solver = std::same_as<S, sparkbone::Springs> || std::same_as<S, reference::PlainSprings>;

/// A head of hair that sways. Both sides start each frame from the rest pose, as they would from a sampled one.
template <Solver S> struct Swaying {
    S springs;
    sparkbone::Pose pose;
    float dt;
    std::vector<sparkbone::Transform> places{};
    std::size_t frames = 0;

    Swaying(S solver, const sparkbone::Rig& rig, float step) : springs(std::move(solver)), pose(rig), dt(step) {
        // All of the motion repeats after this long.
        for (long i = 0; i < std::lround(4 * glm::pi<float>() / dt); ++i)
            places.push_back(reference::Hair::place(static_cast<float>(i) * dt));
    }
    void step() {
        pose.reset();
        springs.apply(pose, places[frames++ % places.size()], dt);
    }
};

template <Solver S> std::shared_ptr<Swaying<S>> swaying(float dt) {
    const reference::Hair hair{strands, bones};
    const sparkbone::Rig rig = *sparkbone::Rig::create(hair.rig);
    if constexpr (std::same_as<S, sparkbone::Springs>)
        return std::make_shared<Swaying<S>>(*S::create(rig, hair.springs), rig, dt);
    else return std::make_shared<Swaying<S>>(S{rig, hair.springs}, rig, dt);
}

void compare() {
    const auto ours = swaying<sparkbone::Springs>(frame);
    const auto plain = swaying<reference::PlainSprings>(frame);
    float worst = 0;
    for (int i = 0; i < 180; ++i) {
        ours->step();
        plain->step();
        // The first frame only starts the plain rule, where ours already keeps out of the colliders.
        for (std::size_t joint = 0; i > 0 && joint < ours->pose.size(); ++joint)
            worst = std::max(worst, glm::length(ours->pose.local(joint).rotation - plain->pose.local(joint).rotation));
    }
    require_agreement("springs", worst, 1e-3);
}

template <Solver S> Work springs(float dt) {
    compare();
    return work_on(swaying<S>(dt), strands * bones, [](Swaying<S>& it) { it.step(); });
}

const Registration registration{[] {
    add("springs", [] { return springs<sparkbone::Springs>(frame); });
    add("springs, between steps", [] { return springs<sparkbone::Springs>(1 / 59.0f); });
    add("springs, scalar", [] { return springs<reference::PlainSprings>(frame); });
}};

} // namespace
} // namespace bench
