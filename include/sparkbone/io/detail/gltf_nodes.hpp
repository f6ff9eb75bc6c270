#pragma once

#include <sparkbone/io/detail/gltf_document.hpp>

namespace sparkbone::detail {

/// What has become of one of a file's nodes.
struct GltfNode {
    std::size_t parent = no_index;
    std::size_t joint = no_joint; // It stays so for a node of another scene.
    std::size_t first_morph = 0;
    std::size_t morph_count = 0;
    std::size_t root = no_index;
    bool in_scene = true; // Of a root: whether its tree's meshes are loaded.
    bool kept = true;     // Of a root: whether its tree's nodes are, as a skin may need them.
    bool visible = true;
};

/// Turns the nodes of a glTF file, or those of one of its scenes, into a rig.
class GltfRigReader {
public:
    GltfRigReader(const GltfDocument& document, const LoadOptions& options, Budget& budget, Model& model)
        : document_(document), sources_(document.list("nodes")), options_(options), budget_(budget), model_(model) {}

    Result<std::vector<GltfNode>> read() {
        SPARKBONE_DETAIL_TRY(link_nodes());
        SPARKBONE_DETAIL_TRY(choose_scene());
        RigDesc rig;
        SPARKBONE_DETAIL_TRY(budget_.reserve(rig.joints, sources_.size()));
        SPARKBONE_DETAIL_TRY(budget_.reserve(model_.source_nodes, sources_.size()));
        for (const std::size_t node : parents_first_)
            if (nodes_[nodes_[node].root].kept) SPARKBONE_DETAIL_TRY(within(add_joint(node, rig), "nodes[", node, "]"));
        budget_.release(parents_first_);
        SPARKBONE_DETAIL_TRY(set_rig(model_, std::move(rig), budget_));
        SPARKBONE_DETAIL_TRY(within(budget_.reserve(model_.meshes, primitive_count_), "meshes"));
        return std::move(nodes_);
    }

private:
    Result<void> link_nodes() {
        SPARKBONE_DETAIL_TRY(check_hierarchy(sources_.size(), 0, options_.limits));
        SPARKBONE_DETAIL_TRY(budget_.resize(nodes_, sources_.size()));
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            for (const Json& child : sources_[i].get("children").items) {
                std::size_t& parent = nodes_[child.index()].parent;
                if (parent != no_index)
                    return error("nodes[", child.index(), "] is a child of both nodes[", parent, "] and nodes[", i,
                                 "]; nodes must form trees, without cycles");
                parent = i;
            }
        }
        std::vector<std::pair<std::size_t, std::size_t>> pending; // A node and its depth.
        SPARKBONE_DETAIL_TRY(budget_.reserve(pending, sources_.size()));
        SPARKBONE_DETAIL_TRY(budget_.reserve(parents_first_, sources_.size()));
        for (std::size_t i = sources_.size(); i-- > 0;)
            if (nodes_[i].parent == no_index) pending.emplace_back(i, 1);
        while (!pending.empty()) {
            const auto [node, depth] = pending.back();
            pending.pop_back();
            SPARKBONE_DETAIL_TRY(check_hierarchy(0, depth, options_.limits));
            parents_first_.push_back(node);
            nodes_[node].root = depth == 1 ? node : nodes_[nodes_[node].parent].root;
            const std::vector<Json>& children = sources_[node].get("children").items;
            for (std::size_t i = children.size(); i-- > 0;) pending.emplace_back(children[i].index(), depth + 1);
        }
        for (std::size_t i = 0; i < sources_.size(); ++i)
            if (nodes_[i].root == no_index)
                return error("nodes[", i, "] '", to_valid_utf8(excerpt(name_in(sources_[i]))),
                             "' is in or below a cycle of nodes that are their own ancestors");
        budget_.release(pending);
        return {};
    }

    [[nodiscard]] std::string scene_names() const {
        constexpr std::size_t most = 20;
        const std::vector<Json>& scenes = document_.list("scenes");
        std::string names;
        for (std::size_t i = 0; i < minimum(scenes.size(), most); ++i)
            names += concat(i > 0 ? ", " : "", i, " '", to_valid_utf8(excerpt(name_in(scenes[i]))), "'");
        return scenes.size() > most ? names + " and more" : names;
    }

    [[nodiscard]] Result<std::size_t> find_scene() const {
        const std::vector<Json>& scenes = document_.list("scenes");
        for (std::size_t i = 0; i < scenes.size(); ++i)
            if (name_in(scenes[i]) == options_.scene) return i;
        for (std::size_t i = 0; i < scenes.size(); ++i)
            if (std::to_string(i) == options_.scene) return i;
        return error("no scene '", options_.scene, "'; ", scenes.empty() ? "the file has none" : "the scenes are ",
                     scene_names());
    }

    Result<void> choose_scene() {
        const Json& scenes = document_.json.get("scenes");
        if (options_.scene.empty()) {
            if (scenes.items.size() > 1)
                warn(model_,
                     concat("all of its scenes are loaded together; LoadOptions::scene chooses among ", scene_names()));
            return copy_json(scenes.at(document_.json.get("scene").whole_or(0)).get("extras"), model_.scene_extras,
                             budget_);
        }
        SPARKBONE_DETAIL_GET(chosen, find_scene());
        for (GltfNode& node : nodes_) node.in_scene = node.kept = false;
        for (const Json& top : scenes.at(chosen).get("nodes").items) {
            if (top.index() >= nodes_.size())
                return error("scenes[", chosen, "] names the node '", excerpt(top.text), "', which does not exist");
            GltfNode& root = nodes_[nodes_[top.index()].root];
            root.in_scene = root.kept = true;
        }
        std::vector<std::uint8_t> skin_is_used;
        SPARKBONE_DETAIL_TRY(budget_.resize(skin_is_used, document_.list("skins").size()));
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const Json& skin = sources_[i].get("skin");
            if (!skin || !nodes_[nodes_[i].root].in_scene || std::exchange(skin_is_used[skin.index()], 1) != 0)
                continue;
            for (const Json& joint : document_.list("skins")[skin.index()].get("joints").items)
                nodes_[nodes_[joint.index()].root].kept = true;
        }
        budget_.release(skin_is_used);
        return copy_json(scenes.at(chosen).get("extras"), model_.scene_extras, budget_);
    }

    Result<void> add_joint(std::size_t node_index, RigDesc& rig) {
        const Json& node = sources_[node_index];
        GltfNode& info = nodes_[node_index];
        info.joint = rig.joints.size();
        model_.source_nodes.push_back(node_index);
        JointDesc& joint =
            rig.joints.emplace_back(JointDesc{"", info.parent == no_index ? no_joint : nodes_[info.parent].joint});
        SPARKBONE_DETAIL_TRY(copy_name(name_in(node), joint.name, budget_));
        const auto vector = [&](const char* name, std::size_t first, glm::vec4 value) {
            const Json& numbers = node.get(name);
            for (glm::length_t i = 0; i < 4; ++i)
                value[i] = numbers.at(first + static_cast<std::size_t>(i)).float_or(value[i]);
            return value;
        };
        const glm::vec4 origin{0, 0, 0, 1};
        joint.rest = {glm::vec3{vector("translation", 0, origin)}, quat_from_xyzw(vector("rotation", 0, origin)),
                      glm::vec3{vector("scale", 0, glm::vec4{1})}};
        if (node.get("matrix"))
            joint.rest = split_node_matrix({vector("matrix", 0, origin), vector("matrix", 4, origin),
                                            vector("matrix", 8, origin), vector("matrix", 12, origin)},
                                           joint.name, model_);
        info.visible = node.get("extensions").get("KHR_node_visibility").get("visible").text != "false" &&
                       (info.parent == no_index || nodes_[info.parent].visible);
        if (holds_anything(node.get("extras")))
            SPARKBONE_DETAIL_TRY(budget_.reserve(model_.joint_extras, sources_.size()));
        if (holds_anything(node.get("extras")) || !model_.joint_extras.empty()) {
            model_.joint_extras.resize(rig.joints.size());
            SPARKBONE_DETAIL_TRY(copy_json(node.get("extras"), model_.joint_extras.back(), budget_));
        }
        return node.get("mesh") && nodes_[info.root].in_scene ? add_morphs(node, info, rig) : Result<void>{};
    }

    Result<void> add_morphs(const Json& node, GltfNode& info, RigDesc& rig) {
        const Json& mesh = document_.list("meshes")[node.get("mesh").index()];
        const std::vector<Json>& primitives = mesh.get("primitives").items;
        const Json& weights = (node.get("weights").items.empty() ? mesh : node).get("weights");
        primitive_count_ += primitives.size();
        SPARKBONE_DETAIL_TRY(budget_.afford(primitive_count_, sizeof(Mesh)));
        info.first_morph = rig.morphs.size();
        const Json* names = &mesh.get("extras").get("targetNames");
        for (const Json& primitive : primitives) {
            info.morph_count = maximum(info.morph_count, primitive.get("targets").items.size());
            if (names->items.empty()) names = &primitive.get("extras").get("targetNames");
        }
        for (std::size_t i = 0; i < info.morph_count; ++i) {
            const Json& name = names->at(i);
            SPARKBONE_DETAIL_TRY(
                budget_.push(rig.morphs, {name ? "" : std::to_string(i), info.joint, weights.at(i).float_or(0)}));
            if (name) SPARKBONE_DETAIL_TRY(copy_name(name.text, rig.morphs.back().name, budget_));
        }
        return {};
    }

    const GltfDocument& document_;
    const std::vector<Json>& sources_;
    const LoadOptions& options_;
    Budget& budget_;
    Model& model_;
    std::vector<GltfNode> nodes_;
    std::vector<std::size_t> parents_first_;
    std::size_t primitive_count_ = 0;
};

} // namespace sparkbone::detail
