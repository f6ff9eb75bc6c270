#pragma once

#include <sparkbone/io/gltf_accessors.hpp>
#include <sparkbone/io/import_common.hpp>

namespace sparkbone::detail {

/// Reads the vertices of one glTF primitive into a mesh.
class GltfPrimitiveReader {
public:
    GltfPrimitiveReader(const tinygltf::Primitive& primitive, GltfAccessors& accessors, Budget& budget, Mesh& mesh)
        : primitive_(primitive), accessors_(accessors), budget_(budget), mesh_(mesh) {}

    /// `texture` is the material's reference to its base colour, which picks and transforms the coordinates.
    Result<void> read_vertices(const Json& texture) {
        SPARKBONE_DETAIL_TRY(attribute(primitive_.attributes, "POSITION", mesh_.positions));
        SPARKBONE_DETAIL_TRY(attribute(primitive_.attributes, "NORMAL", mesh_.normals));
        SPARKBONE_DETAIL_TRY(attribute(primitive_.attributes, "TANGENT", mesh_.tangents));
        SPARKBONE_DETAIL_TRY(
            budget_.spend(mesh_.positions.size(), 64)); // Normals and indices that may have to be made.
        SPARKBONE_DETAIL_TRY(read_colors());
        SPARKBONE_DETAIL_TRY(read_uvs(texture));
        for (std::size_t i = 0; i < primitive_.targets.size(); ++i) {
            MorphTarget& target = mesh_.morph_targets[i];
            SPARKBONE_DETAIL_TRY(
                within(attribute(primitive_.targets[i], "POSITION", target.positions), "targets[", i, "]"));
            SPARKBONE_DETAIL_TRY(
                within(attribute(primitive_.targets[i], "NORMAL", target.normals), "targets[", i, "]"));
            SPARKBONE_DETAIL_TRY(
                within(attribute(primitive_.targets[i], "TANGENT", target.tangents), "targets[", i, "]"));
        }
        return read_triangles();
    }

    Result<void> read_influences(std::size_t skin_size, const LoadLimits& limits) {
        std::size_t sets = 0;
        while (primitive_.attributes.contains(concat("JOINTS_", sets)) ||
               primitive_.attributes.contains(concat("WEIGHTS_", sets)))
            ++sets;
        const std::size_t vertices = mesh_.positions.size();
        mesh_.influences = 4 * sets;
        if (mesh_.influences > limits.max_influences)
            return error("its ", mesh_.influences, " influences per vertex are over LoadLimits::max_influences");
        SPARKBONE_DETAIL_TRY(budget_.spend(vertices, mesh_.influences * 6));
        mesh_.joints.resize(vertices * mesh_.influences);
        mesh_.weights.resize(vertices * mesh_.influences);
        for (std::size_t set = 0; set < sets; ++set) {
            const auto joints_at = primitive_.attributes.find(concat("JOINTS_", set));
            const auto weights_at = primitive_.attributes.find(concat("WEIGHTS_", set));
            if (joints_at == primitive_.attributes.end() || weights_at == primitive_.attributes.end())
                return error("it needs both JOINTS_", set, " and WEIGHTS_", set);
            SPARKBONE_DETAIL_GET(joints,
                                 within(accessors_.read<std::uint32_t>(joints_at->second, 4), joints_at->first));
            SPARKBONE_DETAIL_GET(weights, within(accessors_.read<float>(weights_at->second, 4), weights_at->first));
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
        }
        return {};
    }

private:
    template <glm::length_t L>
    Result<void> attribute(const std::map<std::string, int>& from, const std::string& name,
                           std::vector<glm::vec<L, float>>& out) {
        const auto found = from.find(name);
        if (found == from.end()) return {};
        SPARKBONE_DETAIL_GET(values, within(accessors_.read_vectors<L>(found->second), name));
        out = std::move(values);
        return {};
    }

    Result<void> read_colors() {
        const auto found = primitive_.attributes.find("COLOR_0");
        if (found == primitive_.attributes.end() || accessors_.components(found->second) == 4)
            return attribute(primitive_.attributes, "COLOR_0", mesh_.colors);
        std::vector<glm::vec3> opaque;
        SPARKBONE_DETAIL_TRY(attribute(primitive_.attributes, "COLOR_0", opaque));
        for (const glm::vec3& color : opaque) mesh_.colors.emplace_back(color, 1);
        return {};
    }

    /// Quantised files keep the range of their coordinates in KHR_texture_transform, so it is baked in.
    Result<void> read_uvs(const Json& texture) {
        const Json& transform = texture.get("extensions").get("KHR_texture_transform");
        const Json& set = transform.get("texCoord") ? transform.get("texCoord") : texture.get("texCoord");
        SPARKBONE_DETAIL_TRY(attribute(primitive_.attributes, concat("TEXCOORD_", set ? set.index() : 0), mesh_.uvs));
        if (!transform) return {};
        const auto pair = [&](const char* name, float fallback) {
            return glm::vec2{transform.get(name).at(0).float_or(fallback),
                             transform.get(name).at(1).float_or(fallback)};
        };
        const float angle = transform.get("rotation").float_or(0);
        const glm::mat2 turn{std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};
        const glm::vec2 scale = pair("scale", 1);
        const glm::vec2 offset = pair("offset", 0);
        for (glm::vec2& uv : mesh_.uvs) uv = offset + turn * (uv * scale);
        return {};
    }

    Result<void> read_triangles() {
        const int mode = primitive_.mode;
        if (mode > TINYGLTF_MODE_TRIANGLE_FAN) return error("its mode is ", mode, ", which glTF does not define");
        if (mode < TINYGLTF_MODE_TRIANGLES || mesh_.positions.empty()) return {};
        std::vector<std::uint32_t> order;
        if (primitive_.indices >= 0) {
            SPARKBONE_DETAIL_GET(indices, within(accessors_.read<std::uint32_t>(primitive_.indices, 1), "indices"));
            order = std::move(indices);
        } else {
            for (std::uint32_t i = 0; i < mesh_.positions.size(); ++i) order.push_back(i);
        }
        if (mode == TINYGLTF_MODE_TRIANGLES) {
            mesh_.indices = std::move(order);
            return {};
        }
        SPARKBONE_DETAIL_TRY(budget_.spend(order.size(), 3 * sizeof(std::uint32_t)));
        for (std::size_t i = 0; i + 2 < order.size(); ++i) {
            if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
                mesh_.indices.insert(mesh_.indices.end(), {order[i + 1], order[i + 2], order[0]});
            else mesh_.indices.insert(mesh_.indices.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
        }
        return {};
    }

    const tinygltf::Primitive& primitive_;
    GltfAccessors& accessors_;
    Budget& budget_;
    Mesh& mesh_;
};

} // namespace sparkbone::detail
