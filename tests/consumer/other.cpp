#include "game.hpp"

void update_elsewhere(Game& game, float dt) { game.update(dt); }
