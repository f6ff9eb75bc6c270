// A user's program. Objects pass between it and other.cpp, which mixed_builds.py builds with other flags.
#include "game.hpp"

int main() {
    Game game;
    for (int frame = 0; frame < 30; ++frame) {
        game.update(1.0f / 60);
        update_elsewhere(game, 1.0f / 60);
    }
    const bool right = game.smoke.size() == 100 && std::abs(game.hero.model_matrix(1)[3].x - 1.5f) < 1e-4f;
    std::puts(right ? "right" : "wrong");
    return right ? 0 : 1;
}
