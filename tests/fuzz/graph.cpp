#include "../graph/puppet.hpp"

#include <sparkbone/core/random.hpp>
#include <sparkbone/graph_tools.hpp>
#include <sparkbone/io/graph.hpp>

namespace {

void play(const sb::Graph& graph, const sb::Graph& reloaded) {
    sb::GraphSkeleton<> actor{graph};
    sb::Random random;
    sb::Transform world;
    int open = 0;
    for (int step = 0; step < 12; ++step) {
        actor.set("speed", random.uniform(-1, 5));
        actor.set("on", step % 3 == 0);
        actor.set("target", random.direction());
        actor.fire(step % 2 == 0 ? "attack" : "hit");
        if (step == 2) actor.play("emotes", "attack");
        if (step == 6 && !actor.replace(reloaded)) std::abort();
        if (step == 11 && !actor.replace(*sb::Graph::create({.nodes = {sb::anim::Nothing{"rest"}}}, test::puppet())))
            std::abort();
        actor.update(step % 4 == 0 ? 0.9f : 0.05f, world);
        for (const sb::GraphEvent& event : actor.events())
            if (event.kind() != sb::GraphEventKind::moment) open += event.kind() == sb::GraphEventKind::begin ? 1 : -1;
        if (step != 4) continue;
        std::vector<std::uint8_t> state(sb::state_size(actor));
        if (sb::save_state(state, actor) && !sb::restore_state(state, actor)) std::abort();
    }
    if (open != 0) std::abort();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text{data, data + size};
    const sb::Result<sb::GraphDesc> desc = sb::parse_graph_desc(text);
    if (!desc) return 0;
    sb::GraphLibrary library;
    library.add_graph("self", *desc);
    library.add_graph("pair", {.parameters = {sb::anim::Number{"amount"}},
                               .nodes = {sb::anim::Blend{"mix", "idle", "stun", "amount"}}});
    library.add_function("lift", [](sb::Pose&, const sb::NodeContext&) {});
    // Reading the value of a failure aborts.
    const std::string saved = *sb::save_graph(*desc);
    if (*sb::save_graph(*sb::parse_graph_desc(saved)) != saved) std::abort();
    if (const sb::Result<sb::Graph> graph = sb::parse_graph(text, test::puppet(), library))
        play(*graph, *sb::parse_graph(saved, test::puppet(), library));
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): as above.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

// Most changes to bytes break the JSON. Half of these give one key the value of another, which rewires the graph.
// NOLINTNEXTLINE(readability-identifier-naming): as above.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    sb::Random random{seed};
    std::string text{data, data + size};
    const auto some_value = [&] {
        const std::size_t start = std::min(text.find(": ", random.bits() % (size + 1)), size) + 2;
        return std::pair{start, text.find_first_of(",]}\n", start) - start};
    };
    const auto [at, length] = some_value();
    const auto [from, count] = some_value();
    if (at >= size || from >= size || random.bits() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
    text.replace(at, length, text.substr(from, count));
    return text.copy(reinterpret_cast<char*>(data), room);
}
