#pragma once

#include <sparkbone/graph/detail/planning.hpp>
#include <sparkbone/io/detail/asset_file.hpp>
#include <sparkbone/io/detail/graph_fields.hpp>
#include <sparkbone/io/graph.hpp>

namespace sparkbone {
namespace detail {

inline constexpr AssetFormat graph_format{.title = "sparkbone graph", .version = 1, .main_list = "nodes"};

/// A description whose fields are within their limits, with the file that it came from.
struct GraphFile {
    AssetDocument document;
    GraphDesc desc;

    Result<void> read(std::string_view json) {
        SPARKBONE_DETAIL_TRY(document.read(json, graph_format, GraphReader(), desc));
        if (const std::optional<FieldFault> fault = GraphChecker{desc}.fault)
            return document.error_in(fault->path, fault->cause);
        return {};
    }
    Result<void> open(const std::filesystem::path& path) {
        SPARKBONE_DETAIL_GET(bytes, read_asset_file(path));
        return read(as_chars(bytes));
    }

    /// Reads the sub-graphs that the library lacks. Only plain names are tried, so a file cannot reach outside its
    /// folder.
    Result<void> add_sub_graphs(const std::filesystem::path& folder, GraphLibrary& library) const {
        for (std::size_t i = 0; i < desc.nodes.size(); ++i) {
            const auto* const node = std::get_if<anim::SubGraph>(&desc.nodes[i]);
            const auto is_it = [&](const auto& held) { return held.first == node->graph; };
            if (node == nullptr || node->graph.empty() || node->graph.find_first_of("/\\:") != std::string::npos ||
                library.graphs().size() >= 256 || std::any_of(library.graphs().begin(), library.graphs().end(), is_it))
                continue;
            const std::string name = node->graph + ".graph.json";
            GraphFile inner;
            Result<void> done = inner.open(folder / std::u8string{name.begin(), name.end()});
            if (done) library.add_graph(node->graph, inner.desc);
            if (done) done = inner.add_sub_graphs(folder, library);
            if (!done)
                return document.error_in(concat("nodes[", i, "].graph"), concat(name, ": ", done.error().message));
        }
        return {};
    }

    [[nodiscard]] Result<Graph> create(const Model& model, const GraphLibrary& library) const {
        return make_graph(desc, model, library,
                          [&](const FieldFault& fault) { return document.error_in(fault.path, fault.cause); });
    }
};

} // namespace detail

inline Result<Graph> parse_graph(std::string_view json, const Model& model, const GraphLibrary& library) {
    detail::GraphFile file;
    SPARKBONE_DETAIL_TRY(file.read(json));
    return file.create(model, library);
}

inline Result<Graph> load_graph(const std::filesystem::path& path, const Model& model, const GraphLibrary& library) {
    detail::GraphFile file;
    GraphLibrary all = library;
    Result<void> read = file.open(path);
    if (read) read = file.add_sub_graphs(path.parent_path(), all);
    return detail::within(read ? file.create(model, all) : read.error(), detail::to_utf8(path));
}

inline Result<GraphDesc> parse_graph_desc(std::string_view json) {
    detail::GraphFile file;
    SPARKBONE_DETAIL_TRY(file.read(json));
    return std::move(file.desc);
}

inline Result<std::string> save_graph(const GraphDesc& desc) {
    if (const std::optional<detail::FieldFault> fault = detail::GraphChecker{desc}.fault)
        return detail::error("graph: ", fault->path, ": ", fault->cause);
    return detail::asset_text(detail::graph_format, detail::GraphWriter().write({}, desc, GraphDesc{}));
}

inline std::string graph_schema() {
    return detail::asset_schema(detail::graph_format, detail::GraphSchema().properties_of(GraphDesc{}));
}

} // namespace sparkbone
