#include "bridge.hpp"

#include <playground.hpp>
#include <sparkbone/io/graph.hpp>

namespace {

example::Playground& game() {
    static const sb::Model model = example::make_hero();
    static example::Playground only{model, example::or_quit(sb::load_graph("graphs/hero.graph.json", model))};
    return only;
}

} // namespace

void web::show_playground(example::App& app) {
    game().update(app.input(), app.dt());
    game().draw(app);
}

/// The state of the knight's graph.
PAGE_CALLS const char* hero_state() {
    const sb::GraphPlayback& body = game().hero.body;
    return web::reply(std::string{body.state(body.state("body") == "move" ? "legs" : "body")});
}
