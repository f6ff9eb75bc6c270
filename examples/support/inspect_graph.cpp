#include "inspect_graph.hpp"

#include "quit.hpp"

#include <sparkbone/graph/playback.hpp>
#include <sparkbone/io/graph.hpp>

namespace example {

void print_graph(const std::string& path, const sb::Model& model) {
    sb::GraphPlayback character{or_quit(sb::load_graph(path, model))};
    const sb::GraphDesc& desc = character.graph().desc();
    std::printf("parameters: %zu\nnodes: %zu\nat its start:\n", desc.parameters.size(), desc.nodes.size());
    character.advance(0);
    character.for_each_active([](const sb::ActiveNode& node) {
        const std::string line =
            std::string(2 * node.depth + 2, ' ') + std::string{node.name.empty() ? node.clip : node.name};
        std::printf("%s: %g\n", line.c_str(), node.weight * node.layer_weight);
    });
}

} // namespace example
