#pragma once

#include "support/quit.hpp"

#include <sparkbone/effects/desc.hpp>

// What a part holds when it is added. The library's defaults have Z up and mostly do nothing; these have Y up, as the
// preview does, and can be seen at once.
namespace editor {

inline constexpr glm::vec3 upward{0, 1, 0};

template <std::default_initializable T> T starter(const T& plain) { return plain; }

inline sb::FromBox starter(const sb::FromBox&) { return {.direction = upward}; }
inline sb::FromCone starter(const sb::FromCone&) { return {.axis = upward, .angle = glm::radians(20.0f)}; }
inline sb::FromDisc starter(const sb::FromDisc&) { return {.axis = upward}; }
inline sb::FromLine starter(const sb::FromLine&) { return {.from = {-1, 0, 0}, .to = {1, 0, 0}, .direction = upward}; }
inline sb::Plane starter(const sb::Plane&) { return {.normal = upward}; }
inline sb::TimedBurst starter(const sb::TimedBurst&) { return {.count = 30}; }
inline sb::SizeOverLife starter(const sb::SizeOverLife&) { return {.curve = {{0, 1}, {1, 0}}}; }
inline sb::ColorOverLife starter(const sb::ColorOverLife&) {
    return {.gradient = {{0, {1, 1, 1, 0}}, {0.2f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}};
}
inline sb::fx::Gravity starter(const sb::fx::Gravity&) { return {.acceleration = {0, -9.8f, 0}}; }
inline sb::fx::Wind starter(const sb::fx::Wind&) { return {.velocity = {2, 0, 0}}; }
inline sb::fx::Vortex starter(const sb::fx::Vortex&) { return {.axis = upward}; }
inline sb::fx::Collide starter(const sb::fx::Collide&) { return {.query = true}; }
inline sb::fx::Beams starter(const sb::fx::Beams&) { return {.to = {upward * 2.0f}, .jitter = 0.2f}; }

inline sb::EffectLayer starter_layer(std::string name) {
    return {.name = std::move(name),
            .emitter = {.rate = 40,
                        .shape = starter(sb::FromCone{}),
                        .start = {.speed = {1, 1.6f}, .lifetime = {1.2f, 1.8f}, .size = {0.1f, 0.25f}}},
            .modules = {starter(sb::ColorOverLife{})},
            .material = {
                .texture = "glow", .blend = sb::fx::Blend::additive, .color = {1, 0.3f, 0.04f, 1}, .intensity = 2}};
}

inline sb::EffectAssetDesc starter_effect() { return {.layers = {starter_layer("layer")}}; }

} // namespace editor
