#include "bridge.hpp"

#include <gallery.hpp>
#include <sparkbone/io/effect.hpp>

namespace {

struct Gallery {
    example::EffectScene scene;
    example::Show show;
};

Gallery& gallery() {
    static Gallery only;
    return only;
}

void list_parameters(const sb::EffectAsset& asset) {
    for (const sb::fx::Parameter& parameter : asset.desc().parameters) {
        if (const auto* const number = std::get_if<sb::fx::Number>(&parameter)) {
            const glm::vec4 value{number->value};
            page_add_parameter(number->name.c_str(), 0, &value.x, number->low, number->high);
        } else if (const auto* const vector = std::get_if<sb::fx::Vector>(&parameter)) {
            const glm::vec4 value{vector->value, 0};
            const float reach = std::max(2 * glm::length(value), 3.0f);
            page_add_parameter(vector->name.c_str(), 1, &value.x, -reach, reach);
        } else if (const auto* const color = std::get_if<sb::fx::Color>(&parameter)) {
            page_add_parameter(color->name.c_str(), 2, &color->value.x, 0, 1);
        }
    }
}

} // namespace

void web::show_gallery(example::App& app) {
    auto& [scene, show] = gallery();
    show.orbit.steer(app.input(), app.dt());
    show.update(app.dt(), scene);
    app.clear(glm::vec3{0});
    scene.draw(show.world(), show.orbit.camera(app.aspect()), {glm::ivec2{0}, app.size()});
}

PAGE_CALLS void list_effects() {
    for (const std::string& name : example::effect_names("effects")) page_add_name(name.c_str());
}

/// Plays the file that the page has written as "edited", from its start or else in place of the last, and lists its
/// parameters. Returns any error, after which the last one plays on.
PAGE_CALLS const char* play_effect(const char* name, bool from_start) {
    const sb::Result<sb::EffectAsset> asset = sb::load_effect("edited");
    if (!asset) return web::reply(asset.error().message.substr(asset.error().message.find(' ') + 1));
    if (from_start) gallery().show.open(name, *asset, false, gallery().scene);
    else gallery().show.edit(*asset);
    list_parameters(*asset);
    return "";
}

PAGE_CALLS void set_parameter(const char* name, float x, float y, float z, float w) {
    gallery().show.set(name, {x, y, z, w});
}

PAGE_CALLS const char* gallery_status() {
    std::string status = std::to_string(gallery().show.world().stats().particles) + " particles";
    for (const std::string& name : gallery().scene.unknown_names()) status += "; there is no " + name;
    return web::reply(status);
}
