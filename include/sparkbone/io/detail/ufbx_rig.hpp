#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/io/detail/ufbx_extras.hpp>
#include <sparkbone/io/detail/ufbx_shapes.hpp>

namespace sparkbone::detail {

template <class F>
concept GivesScale = std::is_invocable_r_v<glm::vec3, F, const ufbx_node&>;

/// Makes joints of an FBX file's nodes.
///
/// An FBX node may ignore its parent's scale, or apply it along its own axes. Where that scale is even and stays well
/// away from zero, the child's own scale makes up for it. Otherwise no translation, rotation and scale can, so the
/// parent is *split*: its joint has no scale, and a child joint, which its skins and meshes follow, has only that.
class UfbxRig {
public:
    struct Node {
        std::size_t joint = no_joint;
        std::size_t scaled_joint = no_joint; // The same, unless it is split.
        bool has_even_scale = true;
        bool visible = true;
    };
    /// A mesh on a node.
    struct Placement {
        const ufbx_node* node;
        const ufbx_mesh* mesh;
        std::size_t first_morph;
        std::size_t morph_count;
    };

    std::vector<Placement> placements;
    std::vector<UfbxShape> shapes; // One for each morph of the rig.

    [[nodiscard]] const Node& operator[](const ufbx_node& node) const { return nodes_[node.typed_id]; }
    [[nodiscard]] bool is_split(const ufbx_node& node) const {
        return (*this)[node].joint != (*this)[node].scaled_joint;
    }

    /// The longest side of the box around the meshes and their bones at rest, or around all nodes if there are no
    /// meshes.
    [[nodiscard]] float size() const { return size_; }

    /// A node's scale with all that it takes along its own axes.
    template <GivesScale ScaleOf> static glm::vec3 whole_scale(const ufbx_node* node, ScaleOf& scale_of) {
        glm::vec3 whole{1};
        for (; node != nullptr; node = node->inherit_scale_node) whole *= scale_of(*node);
        return whole;
    }

    /// From a node's transform to its joint's. `scale_of` gives other nodes' own scales at the same moment.
    template <GivesScale ScaleOf> Transform joint_of(const ufbx_node& node, Transform own, ScaleOf& scale_of) const {
        if (is_split(node)) own.scale = glm::vec3{1};
        if (inherits_plainly(node)) return own;
        if (is_split(*node.parent)) {
            own.translation *= whole_scale(node.parent, scale_of);
            if (!is_split(node)) own.scale *= whole_scale(node.inherit_scale_node, scale_of);
        } else if (is_split(node)) {
            own.scale = inverse_scale(whole_scale(node.parent, scale_of));
        } else if (node.inherit_mode == UFBX_INHERIT_MODE_IGNORE_PARENT_SCALE) {
            own.scale *= inverse_scale(scale_of(*node.parent));
        }
        return own;
    }

    Result<void> read(UfbxContext& context) {
        Budget& budget = context.budget;
        SPARKBONE_DETAIL_TRY(budget.resize(nodes_, context.scene.nodes.count));
        SPARKBONE_DETAIL_TRY(find_uneven_scales(context));
        RigDesc desc;
        std::vector<const ufbx_node*> pending;
        SPARKBONE_DETAIL_TRY(budget.reserve(pending, nodes_.size()));
        pending.push_back(context.scene.root_node);
        while (!pending.empty()) {
            const ufbx_node& node = *pending.back();
            pending.pop_back();
            SPARKBONE_DETAIL_TRY(add_joints(node, desc, context));
            SPARKBONE_DETAIL_TRY(check_hierarchy(desc.joints.size(), node.node_depth + 1, context.limits));
            SPARKBONE_DETAIL_TRY(within(add_meshes(node, desc, context), "node ", quoted(node.name)));
            for (std::size_t i = node.children.count; i-- > 0;) pending.push_back(node.children[i]);
        }
        budget.release(pending);
        for (const ufbx_node* node : context.scene.nodes) {
            if ((*this)[*node].joint == no_joint) return error("node ", quoted(node->name), " is outside the scene");
            SPARKBONE_DETAIL_TRY(copy_user_properties(node->props, context.model.joint_extras, (*this)[*node].joint,
                                                      desc.joints.size(), context));
        }
        SPARKBONE_DETAIL_TRY(measure(context));
        return set_rig(context.model, std::move(desc), budget);
    }

private:
    static bool inherits_plainly(const ufbx_node& node) {
        return node.inherit_mode == UFBX_INHERIT_MODE_NORMAL || node.parent == nullptr;
    }

    /// Whether a scale is the same along each axis, and near enough to the resting one to divide by.
    static bool is_even(const glm::vec3& scale, const ufbx_node& node) {
        const auto rest = static_cast<float>(node.local_transform.scale.x);
        return std::abs(rest) > 1e-6f && scale.x / rest > 0.1f && scale.x / rest < 10 &&
               largest_abs(scale - scale.x) <= 5e-5f * std::abs(scale.x);
    }

    Result<void> find_uneven_scales(UfbxContext& context) {
        for (const ufbx_anim_layer* layer : context.scene.anim_layers) {
            for (const ufbx_anim_prop& driven : layer->anim_props) {
                const ufbx_node* node = ufbx_as_node(driven.element);
                if (node == nullptr || node->children.count == 0 || view_of(driven.prop_name) != UFBX_Lcl_Scaling)
                    continue;
                const auto look_at = [&](double time) {
                    if (!is_even(vector_of(ufbx_evaluate_anim_value_vec3(driven.anim_value, time)), *node))
                        nodes_[node->typed_id].has_even_scale = false;
                };
                look_at(0);
                for (const ufbx_anim_curve* curve : driven.anim_value->curves) {
                    if (curve == nullptr) continue;
                    const ufbx_keyframe_list& keys = curve->keyframes;
                    SPARKBONE_DETAIL_TRY(context.effort.spend(keys.count));
                    for (std::size_t i = 0; i < keys.count; ++i) {
                        const ufbx_keyframe& before = keys[i > 0 ? i - 1 : 0];
                        if (i > 0 && before.value == keys[i].value && before.right.dy == 0 && keys[i].left.dy == 0)
                            continue;
                        look_at(keys[i].time);
                        look_at(0.4 * before.time + 0.6 * keys[i].time);
                    }
                }
            }
        }
        return {};
    }

    Result<void> add_joints(const ufbx_node& node, RigDesc& desc, UfbxContext& context) {
        const auto rest_scale = [&](const ufbx_node& it) {
            context.effort.note(1);
            return vector_of(it.local_transform.scale);
        };
        const auto add = [&](std::string_view name, std::size_t parent, const Transform& rest) -> Result<void> {
            SPARKBONE_DETAIL_TRY(context.budget.push(context.model.source_nodes, std::size_t{node.typed_id}));
            SPARKBONE_DETAIL_TRY(context.budget.push(desc.joints, {"", parent, rest}));
            return copy_name(name, desc.joints.back().name, context.budget);
        };
        const Node above = node.parent != nullptr ? (*this)[*node.parent] : Node{};
        Node& own = nodes_[node.typed_id];
        const ufbx_prop* scaling = ufbx_find_prop(&node.props, UFBX_Lcl_Scaling);
        own.has_even_scale = own.has_even_scale && is_even(rest_scale(node), node) &&
                             (scaling == nullptr || (scaling->flags & UFBX_PROP_FLAG_CONNECTED) == 0) &&
                             (node.inherit_scale_node == nullptr || (*this)[*node.inherit_scale_node].has_even_scale);
        own.visible = node.visible && (above.visible || ufbx_find_int(&node.props, "Visibility Inheritance", 1) == 0);
        const bool split =
            !own.has_even_scale && !std::all_of(node.children.begin(), node.children.end(),
                                                [](const ufbx_node* it) { return inherits_plainly(*it); });
        own.joint = desc.joints.size();
        own.scaled_joint = own.joint + (split ? 1 : 0);
        SPARKBONE_DETAIL_TRY(add(node.is_root ? "RootNode" : view_of(node.name),
                                 inherits_plainly(node) ? above.scaled_joint : above.joint,
                                 joint_of(node, transform_of(node.local_transform), rest_scale)));
        if (!split) return {};
        return add(concat(view_of(node.name), "_scale"), own.joint, {.scale = whole_scale(&node, rest_scale)});
    }

    Result<void> add_meshes(const ufbx_node& node, RigDesc& desc, UfbxContext& context) {
        for (const ufbx_element* attribute : node.all_attribs) {
            const ufbx_mesh* mesh = ufbx_as_mesh(attribute);
            if (mesh == nullptr) continue;
            const std::size_t first = shapes.size();
            SPARKBONE_DETAIL_TRY(list_shapes(*mesh, shapes, context));
            SPARKBONE_DETAIL_TRY(context.budget.push(placements, {&node, mesh, first, shapes.size() - first}));
            for (const UfbxShape& shape : std::span{shapes}.subspan(first)) {
                SPARKBONE_DETAIL_TRY(
                    context.budget.push(desc.morphs, {"", (*this)[node].joint, shape.weight(shape.channel->weight)}));
                SPARKBONE_DETAIL_TRY(copy_name(shape.name(), desc.morphs.back().name, context.budget));
            }
        }
        return {};
    }

    Result<void> measure(UfbxContext& context) {
        Aabb box;
        for (const ufbx_node* node : context.scene.nodes)
            if (node->bone != nullptr || (placements.empty() && !node->is_root))
                box.add(vector_of(node->node_to_world.cols[3]));
        for (const Placement& it : placements) {
            SPARKBONE_DETAIL_TRY(context.effort.spend(it.mesh->num_vertices / 8));
            for (const ufbx_vec3& point : it.mesh->vertices)
                box.add(vector_of(ufbx_transform_position(&it.node->geometry_to_world, point)));
        }
        size_ = non_negative(largest_abs(box.size()));
        return {};
    }

    std::vector<Node> nodes_;
    float size_ = 0;
};

} // namespace sparkbone::detail
