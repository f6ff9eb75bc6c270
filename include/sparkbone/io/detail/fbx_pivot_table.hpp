#pragma once

#include <sparkbone/io/detail/fbx_document.hpp>
#include <sparkbone/io/detail/fbx_pivots.hpp>

namespace sparkbone::detail {

/// Takes the pivots out of an FBX file, text or binary, before Assimp reads it.
///
/// Assimp misreads them whether or not it is told to preserve them, in ways that differ by version, but it reads plain
/// translation, rotation and scale well. So each such property is read here, and its name is overwritten with a tag
/// that holds its place in this table. Assimp hands a property that it does not know back in its node's metadata.
class FbxPivotTable {
public:
    /// Returns the file with its tags. That is `file` itself if it needs none, and otherwise lies in `tagged`.
    Result<std::string_view> take_from(const FbxDocument& document, std::string_view file, std::string& tagged,
                                       Budget& budget) {
        for (const FbxDocument::Object& node : document.objects) {
            if (!node.is("Model")) continue;
            const bool rotation_active =
                node.number("RotationActive", document.node_defaults.number("RotationActive", 1)) != 0 &&
                node.number("RotationSpaceForLimitOnly", 0) == 0;
            FbxPivots pivots{.rest_scale = node.vector("Lcl Scaling", glm::vec3{1})};
            bool has_any = false;
            for (const FbxDocument::Property& it : node.properties) {
                const auto member = member_named(it.name);
                const bool needs_active =
                    it.name == "PreRotation" || it.name == "PostRotation" || it.name == "RotationOrder";
                const bool ignored = needs_active && !rotation_active && it.value != glm::dvec3{0};
                if (!ignored && (member == nullptr || glm::vec3{it.value} == FbxPivots{}.*member)) continue;
                if (!ignored) pivots.*member = glm::vec3{it.value};
                if (tagged.empty()) {
                    SPARKBONE_DETAIL_TRY(budget.reserve(tagged, file.size()));
                    tagged.assign(file);
                }
                write_tag({&tagged[static_cast<std::size_t>(it.name.data() - file.data())], it.name.size()});
                has_any = true;
            }
            if (has_any) SPARKBONE_DETAIL_TRY(budget.push(nodes_, pivots));
        }
        return nodes_.empty() ? file : std::string_view{tagged};
    }

    /// Null unless the name is a tag.
    [[nodiscard]] const FbxPivots* find(std::string_view name) const {
        const double index = name.starts_with(prefix) ? parse_number(name.substr(prefix.size())).value_or(-1) : -1;
        return index >= 0 && index < static_cast<double>(nodes_.size()) ? &nodes_[static_cast<std::size_t>(index)]
                                                                        : nullptr;
    }

    /// Null for a property that is not one of those taken out.
    static glm::vec3 FbxPivots::* member_named(std::string_view name) {
        constexpr std::pair<std::string_view, glm::vec3 FbxPivots::*> members[] = {
            {"RotationOffset", &FbxPivots::rotation_offset},
            {"RotationPivot", &FbxPivots::rotation_pivot},
            {"PreRotation", &FbxPivots::pre_rotation},
            {"PostRotation", &FbxPivots::post_rotation},
            {"ScalingOffset", &FbxPivots::scaling_offset},
            {"ScalingPivot", &FbxPivots::scaling_pivot},
            {"GeometricTranslation", &FbxPivots::geometric_translation},
            {"GeometricRotation", &FbxPivots::geometric_rotation},
            {"GeometricScaling", &FbxPivots::geometric_scaling}};
        for (const auto& each : members)
            if (each.first == name) return each.second;
        return nullptr;
    }

private:
    static constexpr std::string_view prefix = "$sb";

    /// The tag fills the name exactly, since a binary file holds offsets. The shortest name leaves eight digits.
    void write_tag(std::span<char> name) const {
        std::size_t index = nodes_.size();
        for (std::size_t i = name.size(); i-- > 0; index /= 10)
            name[i] = i < prefix.size() ? prefix[i] : static_cast<char>('0' + index % 10);
    }

    std::vector<FbxPivots> nodes_;
};

} // namespace sparkbone::detail
