#pragma once

#include <sparkbone/effects/library.hpp>

namespace sb = sparkbone;

namespace test {

// What a game might add: a module with a field of each kind, and a surface.
inline const sb::EffectLibrary& game_library() {
    static const sb::EffectLibrary library = [] {
        sb::EffectLibrary made;
        made.add_module({.name = "magnet",
                         .fields = {{"pull", sb::Driven<float>{0.75f}, "How hard it pulls.", "units/s^2", 0, 100},
                                    {"toward", sb::Driven<glm::vec3>{0, 1, 0}},
                                    {"glow", sb::Driven<glm::vec4>{0.5f}}}},
                        [](auto& p, auto& tick, const auto& fields) { p.velocity.y += fields.number(0) * tick.dt; });
        const glm::vec3 triangle[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
        made.add_surface("roof", *sb::FromMesh::create(triangle));
        return made;
    }();
    return library;
}

} // namespace test
