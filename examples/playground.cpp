// A knight to steer over hills, run by graphs/hero.graph.json and hero.hpp. It plays itself while no key is pressed.
#include "playground.hpp"
#include "editor/file_stamp.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/graph_overlay.hpp"
#include "support/load.hpp"

#include <sparkbone/io/graph.hpp>

namespace {

/// Goes on in the file's graph. If it is bad, the old one stays, and this returns why.
std::string reload(example::Hero& hero, const std::string& path, const sb::Model& model) {
    const sb::Result<sb::Graph> fresh = sb::load_graph(path, model);
    const sb::Result<void> done = fresh ? hero.body.replace(*fresh) : fresh.error();
    std::fprintf(stderr, "%s\n", done ? ("reloaded " + path).c_str() : done.error().message.c_str());
    return done ? "" : done.error().message;
}

} // namespace

int main(int argc, char** argv) {
    std::optional<std::string> file;
    std::vector<std::string> hidden;
    std::optional<std::string> save;
    std::optional<std::string> load;
    std::optional<std::string> graph;
    bool no_overlay = false;
    example::AppOptions options;
    example::Flags flags{"playground", "A character to steer over hills."};
    flags.text("--model", "FILE", file, "A character to use in place of the built-in figure");
    flags.text("--graph", "FILE", graph, "An animation graph to use in place of the hero's; it reloads on change");
    flags.toggle("--no-overlay", no_overlay, "Start without the list of what is playing");
    flags.list("--hide", "MESH", hidden, "Leave out a mesh; may be repeated");
    flags.text("--save", "STATE", save, "Write the game to this file at the end; with --frames it needs no display");
    flags.text("--load", "STATE", load, "Start from a saved game, which needs the same --model and --graph");
    flags.app(options);
    flags.parse(argc, argv);
    options.unseen = save.has_value();

    sb::Model model = file ? example::with_hero_moves(example::y_up(example::or_quit(example::load_model(*file))))
                           : example::make_hero();
    example::hide_meshes(model, hidden);
    const std::string graph_file = graph.value_or(HERO_GRAPH);
    editor::FileStamp stamp = editor::FileStamp::of(graph_file);
    const sb::Graph first_graph = example::or_quit(sb::load_graph(graph_file, model));
    std::string error;

    example::App app{options, "playground", {1100, 680}};
    app.set_status("WASD walk, shift run, space jump, J attack, hold K aim, H get hit, hold F dance, O overlay");
    std::fflush(stdout);
    example::Ui ui;
    example::Playground game{model, first_graph};
    if (load) {
        const std::vector<std::uint8_t> state = example::or_quit(example::read_file(*load));
        const sb::Result<void> restored =
            game.with_state([&](auto&... parts) { return sb::restore_state(state, parts...); });
        if (!restored) example::quit(*load + ": " + restored.error().message);
    }

    while (app.next_frame()) {
        if (const auto now = editor::FileStamp::of(graph_file); std::exchange(stamp, now) != now)
            error = reload(game.hero, graph_file, model);
        if (app.input().hit('O')) no_overlay = !no_overlay;
        game.update(app.input(), app.dt());
        if (!app.drawing()) continue;

        game.draw(app);
        ui.run(app, [&] {
            if (!no_overlay) example::show_graph(game.hero.body);
            example::show_error(error);
        });
        ui.draw(app);
    }
    if (!save) return 0;
    std::vector<std::uint8_t> state(game.with_state([](const auto&... parts) { return sb::state_size(parts...); }));
    example::or_quit(game.with_state([&](const auto&... parts) { return sb::save_state(state, parts...); }));
    example::or_quit(example::replace_file(*save, state));
}
