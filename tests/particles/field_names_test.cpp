#include "fixtures.hpp"

#include <set>
#include <sstream>

namespace test {
namespace {

// Users store these names, so a line here may be added but never changed.
constexpr const char* released_names = R"(
    system.capacity:whole system.life_span:float system.size:float system.rate:float system.seed:whole
    system.rate_over_distance:float system.bursts.count:whole system.bursts.0.time:float system.bursts.0.count:whole
    system.bursts.0.repeats:whole system.bursts.0.interval:float system.duration:float system.loop:bool
    system.inherit_velocity:float system.space:enum system.when_full:enum system.max_step:float
    system.max_events:whole
    shape.kind:enum shape.point.position:vec3 shape.sphere.radius:float shape.sphere.inner_radius:float
    shape.box.half_size:vec3 shape.box.direction:vec3 shape.box.spread:float shape.cone.axis:vec3
    shape.cone.angle:float shape.cone.radius:float shape.disc.axis:vec3 shape.disc.radius:float
    shape.disc.inner_radius:float shape.disc.tilt:float shape.line.from:vec3 shape.line.to:vec3
    shape.line.direction:vec3 shape.line.spread:float
    start.speed.low:float start.speed.high:float start.velocity:vec3 start.lifetime.low:float
    start.lifetime.high:float start.size.low:float start.size.high:float start.rotation.low:float
    start.rotation.high:float start.frame.low:float start.frame.high:float start.color:vec4 start.color_range:vec4
    gravity.acceleration:vec3
    drag.strength:float
    wind.velocity:vec3 wind.strength:float
    attractor.position:vec3 attractor.strength:float attractor.radius:float
    vortex.center:vec3 vortex.axis:vec3 vortex.strength:float vortex.pull:float
    noise.strength:float noise.frequency:float noise.speed:float noise.seed:whole noise.origin:vec3
    collision.response.bounce:float collision.response.friction:float collision.response.kill:bool
    collision.response.radius:float collision.response.rest_speed:float collision.planes.count:whole
    collision.planes.0.normal:vec3 collision.planes.0.point:vec3 collision.spheres.count:whole
    collision.spheres.0.center:vec3 collision.spheres.0.radius:float collision.boxes.count:whole
    collision.boxes.0.center:vec3 collision.boxes.0.half_size:vec3 collision.boxes.0.rotation:vec4
    collision.capsules.count:whole collision.capsules.0.a:vec3 collision.capsules.0.b:vec3
    collision.capsules.0.radius:float collision.cylinders.count:whole collision.cylinders.0.a:vec3
    collision.cylinders.0.b:vec3 collision.cylinders.0.radius:float
    size.curve.count:whole size.curve.0.at:float size.curve.0.value:float
    color.gradient.count:whole color.gradient.0.at:float color.gradient.0.value:vec4
    spin.speed.low:float spin.speed.high:float spin.curve.count:whole spin.curve.0.at:float spin.curve.0.value:float
    flipbook.frames:whole flipbook.per_second:float
    sprite.facing:enum sprite.stretch:float sprite.normal:vec3 sprite.columns:whole sprite.rows:whole
)";

template <class T> const char* kind_of(const T&) {
    if constexpr (std::is_enum_v<T>) return "enum";
    else if constexpr (std::same_as<T, bool>) return "bool";
    else if constexpr (std::is_integral_v<T>) return "whole";
    else if constexpr (std::same_as<T, float>) return "float";
    else return std::same_as<T, glm::vec3> ? "vec3" : "vec4";
}

TEST_CASE("visit_fields gives exactly the names and types that users may have stored") {
    std::set<std::string> found;
    for (std::size_t kind = 0; kind < sb::enum_names<sb::ShapeKind>().size(); ++kind) {
        sb::EffectDesc desc{.shape = static_cast<sb::ShapeKind>(kind)};
        sb::visit_fields(desc, [&]<class T>(const std::string& name, T& value) {
            if constexpr (std::same_as<T, std::uint32_t>)
                if (name.ends_with(".count")) value = 1;
            found.insert(name + ":" + kind_of(value));
        });
    }
    std::istringstream words{released_names};
    for (std::string name; words >> name;) CHECK_MESSAGE(found.erase(name) == 1, name, " has gone");
    for (const std::string& name : found) FAIL_CHECK(name, " is new; add it to the list");
}

TEST_CASE("the enumerations of a descriptor keep their names and numbers") {
    const auto joined = [](std::span<const char* const> names) {
        std::string text;
        for (const char* name : names) text.append(name).append(" ");
        return text;
    };
    CHECK(joined(sb::enum_names<sb::ShapeKind>()) == "point sphere box cone disc line mesh ");
    CHECK(joined(sb::enum_names<sb::Facing>()) == "camera velocity plane ");
    CHECK(joined(sb::enum_names<sb::Space>()) == "local world ");
    CHECK(joined(sb::enum_names<sb::WhenFull>()) == "drop_new replace_oldest ");
    const auto in_order = [](auto... values) {
        int next = 0;
        return ((static_cast<int>(values) == next++) && ...);
    };
    using enum sb::ShapeKind;
    CHECK(in_order(point, sphere, box, cone, disc, line, mesh));
    CHECK(in_order(sb::Facing::camera, sb::Facing::velocity, sb::Facing::plane));
    CHECK(in_order(sb::Space::local, sb::Space::world));
    CHECK(in_order(sb::WhenFull::drop_new, sb::WhenFull::replace_oldest));
}

} // namespace
} // namespace test
