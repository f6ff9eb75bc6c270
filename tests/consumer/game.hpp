#pragma once

#include <sparkbone/sparkbone.hpp>

namespace sb = sparkbone;

struct Game {
    sb::Rig rig = *sb::Rig::create({{{"root"}, {"tip", 0, {{1, 0, 0}}}}});
    sb::Skeleton<> hero{rig};
    sb::Effect smoke{{.system = {.life_span = 5, .rate = 100}, .gravity = {{0, 1, 0}}}};

    Game() {
        sb::Track slide;
        slide.add_key(0, glm::vec3{0, 0, 0});
        slide.add_key(2, glm::vec3{1, 0, 0});
        hero.play(*sb::Clip::create(rig, {"slide", {slide}}));
    }

    void update(float dt) {
        hero.update(dt);
        smoke.update(dt);
    }
};

void update_elsewhere(Game& game, float dt);
