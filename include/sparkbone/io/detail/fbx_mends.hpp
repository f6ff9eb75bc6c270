#pragma once

#include <sparkbone/io/detail/fbx_pivot_table.hpp>

#include <map>

namespace sparkbone::detail {

/// What is read straight from an FBX file, to put in place of Assimp's reading of it.
class FbxMends {
public:
    FbxDocument document;
    FbxPivotTable pivots;

    /// Returns the file that Assimp is to read, which may lie in `tagged`.
    Result<std::string_view> read(std::string_view file, std::string& tagged, const LoadLimits& limits,
                                  Budget& budget) {
        SPARKBONE_DETAIL_TRY(document.read(file, budget));
        SPARKBONE_DETAIL_TRY(check_nodes(limits));
        for (const Object& it : document.objects)
            if (it.kind == "Cluster") SPARKBONE_DETAIL_TRY(read_cluster(it, budget));
        return pivots.take_from(document, file, tagged, budget);
    }

    /// From a mesh's node to a bone, as they were bound. From 5.4, Assimp takes the mesh to be where it now rests.
    /// Empty if the names do not tell which is meant.
    [[nodiscard]] std::optional<glm::mat4> bind(std::string_view node, std::string_view bone) const {
        const auto found = binds_.find({node, bone});
        return found != binds_.end() ? found->second : std::nullopt;
    }

private:
    using Object = FbxDocument::Object;
    using Binds = std::map<std::pair<std::string_view, std::string_view>, std::optional<glm::mat4>>;

    /// Assimp would overflow its stack first.
    [[nodiscard]] Result<void> check_nodes(const LoadLimits& limits) const {
        std::size_t count = 1;
        for (const Object& node : document.objects) {
            if (!node.is("Model")) continue;
            std::size_t depth = 1;
            for (const Object* at = &node; at != nullptr && depth <= limits.max_hierarchy_depth;
                 at = document.parent(*at))
                if (++depth > document.objects.size() + 1)
                    return error("the parents of node '", excerpt(to_valid_utf8(node.name)), "' form a loop");
            SPARKBONE_DETAIL_TRY(check_hierarchy(++count, depth, limits));
        }
        return {};
    }

    Result<void> read_cluster(const Object& cluster, Budget& budget) {
        const FbxDocument::Link* skin = document.owner(cluster, "Deformer");
        const FbxDocument::Link* mesh = skin != nullptr ? document.owner(*skin->to, "Geometry") : nullptr;
        SPARKBONE_DETAIL_TRY(cluster.record.child("Transform").read_array(numbers_, budget));
        if (mesh == nullptr || numbers_.size() != 16) return {};
        glm::mat4 matrix{1};
        for (glm::length_t i = 0; i < 16; ++i)
            matrix[i / 4][i % 4] = static_cast<float>(numbers_[static_cast<std::size_t>(i)]);
        for (const FbxDocument::Link& node : document.links_from(*mesh->to)) {
            for (const FbxDocument::Link& bone : document.links_to(&cluster)) {
                if (node.to == nullptr || !bone.from->is("Model")) continue;
                SPARKBONE_DETAIL_TRY(budget.spend(1, Budget::tree_links + sizeof(Binds::value_type)));
                const auto entry = binds_.emplace(std::pair{node.to->name, bone.from->name}, matrix);
                if (entry.first->second != matrix) entry.first->second.reset();
            }
        }
        return {};
    }

    Binds binds_;
    std::vector<double> numbers_;
};

} // namespace sparkbone::detail
