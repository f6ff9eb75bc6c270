#pragma once

#include "support.hpp"

#include <hero.hpp>
#include <sparkbone/io/graph.hpp>
#include <support/figure.hpp>

namespace test {

inline const sb::Model& knight() {
    static const sb::Model model = example::make_hero();
    return model;
}

inline const sb::Graph& hero_graph() {
    static const sb::Graph graph = example::or_quit(sb::load_graph(HERO_GRAPH, knight()));
    return graph;
}

inline sb::SurfaceHit rolling_ground(const glm::vec3& at) {
    return {{at.x, 0.2f * std::sin(at.z), at.z}, glm::normalize(glm::vec3{0, 1, -0.2f * std::cos(at.z)})};
}

// A player who presses anything at any time, about four times a second, near an enemy that may be anywhere.
struct Masher {
    sb::Random random;
    example::Controls controls{.target = {0, 0, 3}, .gaze = {0, 1.5f, 3}};

    const example::Controls& next(float dt, const glm::vec3& position) {
        controls.attack = controls.jump = controls.hurt = false;
        if (random.uniform(0, 1) > 4 * dt) return controls;
        const glm::vec3 way = glm::angleAxis(random.uniform(-pi, pi), y_axis) * z_axis;
        switch (below(random, 16)) {
        case 0: controls.jump = true; break;
        case 1: controls.hurt = below(random, 2) == 0; break;
        case 2: controls.aim = below(random, 3) == 0; break;
        case 3: controls.dance = below(random, 3) == 0; break;
        case 4: controls.target = position + way * random.uniform(0.6f, 5); break;
        case 5: controls.gaze = position + way * 2.0f + y_axis * random.uniform(0, 3); break;
        case 6: controls.move = way; break;
        case 7:
        case 8: controls.move = 2.0f * way; break;
        case 9:
        case 10:
        case 11: controls.move = glm::vec3{0}; break;
        default: controls.attack = true;
        }
        return controls;
    }
};

} // namespace test
