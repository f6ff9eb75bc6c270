#pragma once

#include <sparkbone/io/gltf_meshes.hpp>
#include <sparkbone/io/image.hpp>

#include <set>

namespace sparkbone::detail {

/// Turns one glTF file into a model.
class GltfImporter {
public:
    GltfImporter(const LoadOptions& options, std::optional<std::filesystem::path> folder)
        : options_(options), neighbours_(options, std::move(folder)), budget_(options.limits),
          accessors_(document_, budget_) {}

    Result<Model> load(Bytes file) {
        SPARKBONE_DETAIL_TRY(document_.open(file, neighbours_, options_.limits, budget_));
        model_.conventions = {1, {0, 1, 0}};
        for (std::string& warning : document_.warnings) warn(model_, std::move(warning));
        SPARKBONE_DETAIL_TRY(read_rig());
        for (std::size_t i = 0; i < gltf().skins.size(); ++i)
            SPARKBONE_DETAIL_TRY(within(read_skin(gltf().skins[i]), "skins[", i, "]"));
        SPARKBONE_DETAIL_TRY(read_materials());
        for (std::size_t joint = 0; joint < model_.rig.size(); ++joint) SPARKBONE_DETAIL_TRY(read_meshes(joint));
        for (std::size_t i = 0; i < gltf().animations.size(); ++i)
            SPARKBONE_DETAIL_TRY(within(read_clip(i), "animations[", i, "]"));
        return finish(std::move(model_));
    }

private:
    struct NodeInfo {
        std::size_t parent = no_index;
        std::size_t joint = no_joint;
        std::size_t first_morph = 0;
        std::size_t morph_count = 0;
    };

    static std::size_t index(int value) { return value < 0 ? no_index : static_cast<std::size_t>(value); }
    [[nodiscard]] const tinygltf::Model& gltf() const { return document_.gltf; }

    Result<void> read_rig() {
        const std::vector<tinygltf::Node>& nodes = gltf().nodes;
        SPARKBONE_DETAIL_TRY(check_hierarchy(nodes.size(), 0, options_.limits));
        nodes_.resize(nodes.size());
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            for (const int child : nodes[i].children) {
                std::size_t& parent = nodes_[index(child)].parent;
                if (parent != no_index)
                    return error("nodes[", child, "] is a child of both nodes[", parent, "] and nodes[", i,
                                 "]; nodes must form trees, without cycles");
                parent = i;
            }
        }
        RigDesc rig;
        std::vector<std::pair<std::size_t, std::size_t>> pending; // A node and its depth.
        for (std::size_t i = nodes.size(); i-- > 0;)
            if (nodes_[i].parent == no_index) pending.emplace_back(i, 1);
        while (!pending.empty()) {
            const auto [node, depth] = pending.back();
            pending.pop_back();
            SPARKBONE_DETAIL_TRY(check_hierarchy(0, depth, options_.limits));
            SPARKBONE_DETAIL_TRY(add_joint(node, rig));
            for (std::size_t i = nodes[node].children.size(); i-- > 0;)
                pending.emplace_back(index(nodes[node].children[i]), depth + 1);
        }
        for (std::size_t i = 0; i < nodes.size(); ++i)
            if (nodes_[i].joint == no_joint)
                return error("nodes[", i, "] '", excerpt(nodes[i].name),
                             "' is in or below a cycle of nodes that are their own ancestors");
        SPARKBONE_DETAIL_GET(created, Rig::create(std::move(rig)));
        model_.rig = created;
        return {};
    }

    Result<void> add_joint(std::size_t node_index, RigDesc& rig) {
        const tinygltf::Node& node = gltf().nodes[node_index];
        NodeInfo& info = nodes_[node_index];
        info.joint = rig.joints.size();
        model_.source_nodes.push_back(node_index);
        JointDesc& joint = rig.joints.emplace_back(
            JointDesc{node.name, info.parent == no_index ? no_joint : nodes_[info.parent].joint});
        const auto vector = [](const std::vector<double>& numbers, std::size_t first, glm::vec4 value) {
            for (std::size_t i = first; i < minimum(first + 4, numbers.size()); ++i)
                value[static_cast<glm::length_t>(i - first)] = static_cast<float>(numbers[i]);
            return value;
        };
        const glm::vec4 origin{0, 0, 0, 1};
        joint.rest = {glm::vec3{vector(node.translation, 0, origin)}, quat_from_xyzw(vector(node.rotation, 0, origin)),
                      glm::vec3{vector(node.scale, 0, glm::vec4{1})}};
        if (!node.matrix.empty())
            joint.rest = split_node_matrix({vector(node.matrix, 0, origin), vector(node.matrix, 4, origin),
                                            vector(node.matrix, 8, origin), vector(node.matrix, 12, origin)},
                                           node.name, model_);
        if (node.mesh < 0) return {};

        const tinygltf::Mesh& mesh = gltf().meshes[index(node.mesh)];
        const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
        const Json& names = document_.json.get("meshes").at(index(node.mesh)).get("extras").get("targetNames");
        SPARKBONE_DETAIL_TRY(
            within(budget_.spend(mesh.primitives.size(), sizeof(Mesh) + node.name.size() + mesh.name.size()), "nodes[",
                   node_index, "]"));
        info.first_morph = rig.morphs.size();
        for (const tinygltf::Primitive& primitive : mesh.primitives)
            info.morph_count = maximum(info.morph_count, primitive.targets.size());
        for (std::size_t i = 0; i < info.morph_count; ++i) {
            SPARKBONE_DETAIL_TRY(
                within(budget_.spend(mesh.primitives.size() + 1, sizeof(MorphTarget) + names.at(i).text.size()),
                       "nodes[", node_index, "]"));
            rig.morphs.push_back({names.at(i) ? to_valid_utf8(names.at(i).text) : std::to_string(i), info.joint,
                                  i < weights.size() ? static_cast<float>(weights[i]) : 0.0f});
        }
        return {};
    }

    Result<void> read_skin(const tinygltf::Skin& source) {
        if (source.joints.size() > 65536) return Error{"it has more than 65536 joints"};
        Skin& skin = model_.skins.emplace_back(
            Skin{source.name, {}, std::vector<glm::mat4>(source.joints.size(), glm::mat4{1})});
        for (const int node : source.joints) skin.joints.push_back(nodes_[index(node)].joint);
        if (source.inverseBindMatrices < 0) return {};
        SPARKBONE_DETAIL_GET(numbers,
                             within(accessors_.read<float>(source.inverseBindMatrices, 16), "inverseBindMatrices"));
        if (numbers.size() < skin.joints.size() * 16)
            return error("it has ", skin.joints.size(), " joints but only ", numbers.size() / 16,
                         " inverse bind matrices");
        for (std::size_t i = 0; i < skin.joints.size() * 16; ++i)
            skin.inverse_binds[i / 16][static_cast<glm::length_t>(i / 4 % 4)][static_cast<glm::length_t>(i % 4)] =
                numbers[i];
        return {};
    }

    Result<void> read_image(const Json& source, Image& image) {
        if (source.get("uri")) {
            SPARKBONE_DETAIL_GET(bytes, neighbours_.read_uri(source.get("uri").text));
            SPARKBONE_DETAIL_TRY(budget_.spend(bytes.size(), 1));
            image.encoded = std::move(bytes);
        } else {
            SPARKBONE_DETAIL_GET(bytes, document_.view(source.get("bufferView").index()));
            SPARKBONE_DETAIL_TRY(budget_.spend(bytes.size(), 1));
            image.encoded.assign(bytes.begin(), bytes.end());
        }
        return options_.decode_images ? decode_image(image, options_.limits, budget_) : Result<void>{};
    }

    /// The base colour's factor and texture, under either material model.
    [[nodiscard]] std::pair<const Json&, const Json&> base_color(std::size_t material) const {
        const Json& source = document_.json.get("materials").at(material);
        if (const Json& glossy = source.get("extensions").get("KHR_materials_pbrSpecularGlossiness"))
            return {glossy.get("diffuseFactor"), glossy.get("diffuseTexture")};
        return {source.get("pbrMetallicRoughness").get("baseColorFactor"),
                source.get("pbrMetallicRoughness").get("baseColorTexture")};
    }

    Result<void> read_materials() {
        const Json& json = document_.json;
        SPARKBONE_DETAIL_TRY(budget_.spend(json.get("images").items.size() + json.get("materials").items.size(), 1024));
        for (const Json& source : json.get("images").items) {
            const std::string& uri = source.get("uri").text;
            Image& image = model_.images.emplace_back(
                Image{to_valid_utf8(source.get("name").text), uri.starts_with("data:") ? "" : to_valid_utf8(uri)});
            if (const Result<void> read = read_image(source, image); !read)
                warn(model_, concat("images[", model_.images.size() - 1, "]: ", read.error().message));
        }
        for (std::size_t i = 0; i < json.get("materials").items.size(); ++i) {
            Material& material =
                model_.materials.emplace_back(Material{to_valid_utf8(json.get("materials").at(i).get("name").text)});
            const auto color = base_color(i);
            for (std::size_t c = 0; c < 4; ++c)
                material.base_color[static_cast<glm::length_t>(c)] = color.first.at(c).float_or(1);
            if (!color.second) continue;
            const Json& texture = json.get("textures").at(color.second.get("index").index());
            const std::size_t image =
                (texture.get("source") ? texture : texture.get("extensions").at(0)).get("source").index();
            if (image < model_.images.size()) material.base_color_image = image;
            else warn(model_, concat("materials[", i, "]: its base colour texture has no image"));
        }
        return {};
    }

    Result<void> read_meshes(std::size_t joint) {
        const NodeInfo& info = nodes_[model_.source_nodes[joint]];
        const tinygltf::Node& node = gltf().nodes[model_.source_nodes[joint]];
        if (node.mesh < 0) return {};
        const tinygltf::Mesh& source = gltf().meshes[index(node.mesh)];
        for (std::size_t i = 0; i < source.primitives.size(); ++i) {
            const tinygltf::Primitive& primitive = source.primitives[i];
            const std::string place = concat("meshes[", node.mesh, "].primitives[", i, "]");
            Mesh mesh{node.name.empty() ? source.name : node.name, joint, i, index(node.skin),
                      index(primitive.material)};
            mesh.first_morph = info.first_morph;
            mesh.morph_targets.resize(info.morph_count);
            GltfPrimitiveReader reader{primitive, accessors_, budget_, mesh};
            SPARKBONE_DETAIL_TRY(within(reader.read_vertices(base_color(mesh.material).second), place));
            if (node.skin >= 0)
                SPARKBONE_DETAIL_TRY(
                    within(reader.read_influences(model_.skins[mesh.skin].joints.size(), options_.limits), place));
            if (mesh.indices.empty())
                warn(model_,
                     concat(place, mesh.positions.empty() ? " has no positions and is skipped"
                                                          : " has no triangles, so only its vertices are kept"));
            if (mesh.positions.empty()) continue;
            if (mesh.influences == 0) mesh.skin = add_rigid_skin(model_, joint);
            model_.meshes.push_back(std::move(mesh));
        }
        return {};
    }

    Result<void> read_clip(std::size_t clip_index) {
        const tinygltf::Animation& source = gltf().animations[clip_index];
        ClipDesc desc{source.name};
        // tinygltf leaves out channels without a node, so its indices are not the file's.
        const std::vector<Json>& channels = document_.json.get("animations").at(clip_index).get("channels").items;
        std::set<std::pair<std::size_t, std::string_view>> driven;
        for (std::size_t i = 0; i < channels.size(); ++i) {
            const std::size_t sampler = channels[i].get("sampler").index();
            const std::size_t node = channels[i].get("target").get("node").index();
            const std::string& path = channels[i].get("target").get("path").text;
            if (sampler >= source.samplers.size())
                return error("channels[", i, "].sampler is ", sampler, ", but there are ", source.samplers.size(),
                             " samplers");
            const auto* const known = std::find(std::begin(paths), std::end(paths), path);
            const auto channel = static_cast<Channel>(known - std::begin(paths));
            const bool usable = node != no_index && known != std::end(paths) &&
                                (channel != Channel::morph || nodes_[node].morph_count > 0);
            if (usable && driven.emplace(node, path).second) {
                SPARKBONE_DETAIL_TRY(within(read_tracks(source.samplers[sampler], nodes_[node], channel, desc),
                                            "samplers[", sampler, "]"));
            } else {
                warn(model_, concat("animations[", clip_index, "].channels[", i, "] is skipped: its '", excerpt(path),
                                    usable ? "' is driven already" : "' drives nothing that can be played"));
            }
        }
        return add_clip(model_, std::move(desc), budget_);
    }

    Result<void> read_tracks(const tinygltf::AnimationSampler& sampler, const NodeInfo& node, Channel channel,
                             ClipDesc& desc) {
        const bool cubic = sampler.interpolation == "CUBICSPLINE";
        const bool step = sampler.interpolation == "STEP";
        if (!cubic && !step && sampler.interpolation != "LINEAR")
            return error("its interpolation is '", excerpt(sampler.interpolation), "', which glTF does not define");
        const std::size_t width = components_of(channel);
        const std::size_t targets = channel == Channel::morph ? node.morph_count : 1;
        const std::size_t entries = cubic ? 3 : 1;
        SPARKBONE_DETAIL_GET(times, within(accessors_.read<float>(sampler.input, 1), "input"));
        SPARKBONE_DETAIL_GET(values, within(accessors_.read<float>(sampler.output, width), "output"));
        if (values.size() / width != std::uint64_t{times.size()} * entries * targets)
            return error("its ", times.size(), " key times need ", std::uint64_t{times.size()} * entries * targets,
                         " values, but it has ", values.size() / width);
        SPARKBONE_DETAIL_TRY(budget_.spend(targets, sizeof(Track)));
        SPARKBONE_DETAIL_TRY(budget_.spend(values.size() / width, 3 * sizeof(glm::vec4)));
        for (std::size_t target = 0; target < targets; ++target) {
            Track track{channel == Channel::morph ? node.first_morph + target : node.joint, channel,
                        cubic ? KeyMode::cubic : (step ? KeyMode::step : KeyMode::interpolated), times};
            const auto value = [&](std::size_t entry) {
                return read_value(&values[(entry * targets + target) * width], channel, 1);
            };
            for (std::size_t key = 0; key < times.size(); ++key) {
                track.values.push_back(value(key * entries + entries / 2));
                if (cubic) track.in_tangents.push_back(value(key * 3));
                if (cubic) track.out_tangents.push_back(value(key * 3 + 2));
            }
            desc.tracks.push_back(std::move(track));
        }
        return {};
    }

    static constexpr std::string_view paths[] = {"translation", "rotation", "scale",
                                                 "weights"}; // In the order of Channel.

    const LoadOptions& options_;
    Neighbours neighbours_;
    Budget budget_;
    GltfDocument document_;
    GltfAccessors accessors_;
    std::vector<NodeInfo> nodes_;
    Model model_;
};

} // namespace sparkbone::detail
