#pragma once

#include <sparkbone/graph/asset.hpp>

#include <filesystem>

// Graph files (.graph.json). They need only GLM, and no exceptions.
namespace sparkbone {

/// Reads a graph from JSON and makes it for a model. An error gives the line, the field and the cause, as in
/// `line 9: nodes[1].clip: there is no clip 'Wlak'; the nearest is 'Walk'`. The limits are 64 MiB, 2,000,000 values and
/// 32 levels of nesting.
inline Result<Graph> parse_graph(std::string_view json, const Model& model, const GraphLibrary& library = {});

/// The same from a file, whose name starts the error. A sub-graph that the library lacks is read from NAME.graph.json
/// in the same folder.
inline Result<Graph> load_graph(const std::filesystem::path& path, const Model& model,
                                const GraphLibrary& library = {});

/// Only the description, as for a sub-graph in a library. What it names is checked when a graph is made from it.
inline Result<GraphDesc> parse_graph_desc(std::string_view json);

/// The text of a graph's file, with only what differs from the defaults. It loads as the same description.
inline Result<std::string> save_graph(const GraphDesc& desc);

/// A JSON Schema (2020-12) for graph files, with each field's help, unit, range and default.
[[nodiscard]] inline std::string graph_schema();

} // namespace sparkbone

#include <sparkbone/io/detail/graph_impl.hpp>
