#pragma once

#include <sparkbone/io/detail/gltf_accessors.hpp>
#include <sparkbone/io/detail/gltf_materials.hpp>

namespace sparkbone::detail {

/// Reads the vertices of one glTF primitive into a mesh.
class GltfPrimitiveReader {
public:
    GltfPrimitiveReader(const Json& primitive, GltfAccessors& accessors, Budget& budget, Mesh& mesh)
        : primitive_(primitive), attributes_(primitive.get("attributes")), accessors_(accessors), budget_(budget),
          mesh_(mesh) {}

    /// Call first. What Draco supplies takes the place of the primitive's accessors, until `finish`.
    Result<void> unpack(const GltfDocument& document) {
        const Json& draco = primitive_.get("extensions").get(draco_extension);
        if (!draco) return {};
        if (document.decoders.draco == nullptr)
            return accessors_.has_data(attributes_.get("POSITION").index()) ? Result<void>{} : draco_is_missing();
        for (const Json& id : draco.get("attributes").items)
            if (const Json& accessor = attributes_.get(id.key);
                accessor && accessors_.unpacked.size() < most_attributes)
                SPARKBONE_DETAIL_TRY(budget_.push(accessors_.unpacked, {accessor.index(), id.index()}));
            else if (accessor) return error("it has more than ", most_attributes, " Draco attributes");
        SPARKBONE_DETAIL_GET(packed, document.view(draco.get("bufferView").index()));
        SPARKBONE_DETAIL_GET(indices, within(document.decoders.draco(packed, accessors_.unpacked, budget_), "Draco"));
        mesh_.indices = std::move(indices);
        has_triangles_ = true;
        return {};
    }

    /// Call last. Warns of the attributes that a mesh has no place for.
    void finish(const UvChoice& uvs, Model& model) {
        for (UnpackedAttribute& attribute : accessors_.unpacked) budget_.release(attribute.bytes);
        budget_.release(accessors_.unpacked);
        const auto is_direction = [](const std::string& name) {
            return name == "POSITION" || name == "NORMAL" || name == "TANGENT";
        };
        for (const Json& it : attributes_.items) {
            const bool influences = it.key.starts_with("JOINTS_") || it.key.starts_with("WEIGHTS_");
            if (influences && mesh_.influences == 0)
                warn(model, "the weights of a mesh whose node has no skin are dropped");
            else if (!influences && !is_direction(it.key) && it.key != "COLOR_0" &&
                     it.key != concat("TEXCOORD_", uvs.first) && it.key != concat("TEXCOORD_", uvs.second))
                warn(model, concat("the attribute ", to_valid_utf8(excerpt(it.key)), " is dropped"));
        }
        for (const Json& target : primitive_.get("targets").items)
            for (const Json& it : target.items)
                if (!is_direction(it.key))
                    warn(model, concat("the morphing of ", to_valid_utf8(excerpt(it.key)), " is dropped"));
    }

    Result<void> read_vertices(const UvChoice& uvs) {
        SPARKBONE_DETAIL_TRY(attribute(attributes_, "POSITION", mesh_.positions));
        SPARKBONE_DETAIL_TRY(attribute(attributes_, "NORMAL", mesh_.normals));
        SPARKBONE_DETAIL_TRY(attribute(attributes_, "TANGENT", mesh_.tangents));
        SPARKBONE_DETAIL_TRY(read_colors());
        SPARKBONE_DETAIL_TRY(read_uvs(uvs));
        const std::vector<Json>& targets = primitive_.get("targets").items;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            MorphTarget& target = mesh_.morph_targets[i];
            SPARKBONE_DETAIL_TRY(within(attribute(targets[i], "POSITION", target.positions), "targets[", i, "]"));
            SPARKBONE_DETAIL_TRY(within(attribute(targets[i], "NORMAL", target.normals), "targets[", i, "]"));
            SPARKBONE_DETAIL_TRY(within(attribute(targets[i], "TANGENT", target.tangents), "targets[", i, "]"));
        }
        return has_triangles_ ? Result<void>{} : read_triangles();
    }

    Result<void> read_influences(std::size_t skin_size, const LoadLimits& limits) {
        std::size_t sets = 0;
        while (attributes_.get(concat("JOINTS_", sets)) || attributes_.get(concat("WEIGHTS_", sets))) ++sets;
        const std::size_t vertices = mesh_.positions.size();
        mesh_.influences = 4 * sets;
        if (mesh_.influences > limits.max_influences)
            return error("its ", mesh_.influences, " influences per vertex are over LoadLimits::max_influences");
        SPARKBONE_DETAIL_TRY(
            budget_.afford(vertices, mesh_.influences * sizeof(float))); // The products below might not fit 32 bits.
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh_.joints, vertices * mesh_.influences));
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh_.weights, vertices * mesh_.influences));
        for (std::size_t set = 0; set < sets; ++set) {
            const Json& joints_at = attributes_.get(concat("JOINTS_", set));
            const Json& weights_at = attributes_.get(concat("WEIGHTS_", set));
            if (!joints_at || !weights_at) return error("it needs both JOINTS_", set, " and WEIGHTS_", set);
            SPARKBONE_DETAIL_GET(joints, within(accessors_.read<std::uint32_t>(joints_at.index(), 4), joints_at.key));
            SPARKBONE_DETAIL_GET(weights, within(accessors_.read<float>(weights_at.index(), 4), weights_at.key));
            if (joints.size() != vertices * 4 || weights.size() != vertices * 4)
                return error("JOINTS_", set, " and WEIGHTS_", set, " do not cover its ", vertices, " vertices");
            for (std::size_t i = 0; i < joints.size(); ++i) {
                // Exporters leave any index beside a weight of zero.
                if (!is_nan(weights[i]) && weights[i] <= 0 && weights[i] > -1e-4f) continue;
                if (joints[i] >= skin_size)
                    return error("vertex ", i / 4, " names joint ", joints[i], " of a skin that has ", skin_size);
                mesh_.joints[i / 4 * mesh_.influences + set * 4 + i % 4] = static_cast<std::uint16_t>(joints[i]);
                mesh_.weights[i / 4 * mesh_.influences + set * 4 + i % 4] = weights[i];
            }
            budget_.release(joints);
            budget_.release(weights);
        }
        return {};
    }

private:
    /// glTF's codes for the modes that make triangles. Lower ones are points and lines.
    enum Mode : std::size_t { triangle_list = 4, triangle_strip, triangle_fan };
    static constexpr std::size_t most_attributes = 256;

    template <glm::length_t L>
    Result<void> attribute(const Json& from, const std::string& name, std::vector<glm::vec<L, float>>& out) {
        const Json& found = from.get(name);
        if (!found) return {};
        SPARKBONE_DETAIL_GET(values, within(accessors_.read_vectors<L>(found.index()), name));
        out = std::move(values);
        return {};
    }

    Result<void> read_colors() {
        const Json& found = attributes_.get("COLOR_0");
        if (!found || accessors_.components(found.index()) == 4) return attribute(attributes_, "COLOR_0", mesh_.colors);
        std::vector<glm::vec3> opaque;
        SPARKBONE_DETAIL_TRY(attribute(attributes_, "COLOR_0", opaque));
        SPARKBONE_DETAIL_TRY(budget_.reserve(mesh_.colors, opaque.size()));
        for (const glm::vec3& color : opaque) mesh_.colors.emplace_back(color, 1);
        budget_.release(opaque);
        return {};
    }

    Result<void> read_uvs(const UvChoice& uvs) {
        SPARKBONE_DETAIL_TRY(attribute(attributes_, concat("TEXCOORD_", uvs.first), mesh_.uvs));
        if (uvs.baked != glm::mat3{1})
            for (glm::vec2& uv : mesh_.uvs) uv = glm::vec2{uvs.baked * glm::vec3{uv, 1}};
        return attribute(attributes_, concat("TEXCOORD_", uvs.second), mesh_.second_uvs);
    }

    Result<void> read_triangles() {
        const std::size_t mode = primitive_.get("mode").whole_or(triangle_list);
        if (mode > triangle_fan) return error("its mode is ", mode, ", which glTF does not define");
        if (mode < triangle_list || mesh_.positions.empty()) return {};
        std::vector<std::uint32_t> order;
        if (const Json& accessor = primitive_.get("indices")) {
            if (!accessors_.has_data(accessor.index()))
                return error("indices: accessors[", accessor.index(), "] has no bufferView");
            SPARKBONE_DETAIL_GET(indices, within(accessors_.read<std::uint32_t>(accessor.index(), 1), "indices"));
            order = std::move(indices);
        } else {
            SPARKBONE_DETAIL_TRY(budget_.reserve(order, mesh_.positions.size()));
            for (std::uint32_t i = 0; i < mesh_.positions.size(); ++i) order.push_back(i);
        }
        if (mode == triangle_list) {
            mesh_.indices = std::move(order);
            return {};
        }
        SPARKBONE_DETAIL_TRY(budget_.reserve(mesh_.indices, 3 * order.size()));
        for (std::size_t i = 0; i + 2 < order.size(); ++i) {
            if (mode == triangle_fan) mesh_.indices.insert(mesh_.indices.end(), {order[i + 1], order[i + 2], order[0]});
            else mesh_.indices.insert(mesh_.indices.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
        }
        budget_.release(order);
        return {};
    }

    const Json& primitive_;
    const Json& attributes_;
    GltfAccessors& accessors_;
    Budget& budget_;
    Mesh& mesh_;
    bool has_triangles_ = false;
};

} // namespace sparkbone::detail
