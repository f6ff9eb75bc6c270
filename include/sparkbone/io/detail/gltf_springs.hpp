#pragma once

#include <sparkbone/animation/detail/spring_checks.hpp>
#include <sparkbone/io/detail/gltf_nodes.hpp>

namespace sparkbone::detail {

/// Reads the spring bones of VRM 1.0 or 0.x. A model can do without them, so a fault is a warning, and costs only the
/// chain or collider that has it.
class GltfSpringReader {
public:
    GltfSpringReader(const std::vector<GltfNode>& nodes, Budget& budget, Model& model)
        : nodes_(nodes), budget_(budget), model_(model), rig_(model.rig), springs_(model.springs) {}

    Result<void> read(const Json& extensions) {
        const Json& modern = extensions.get("VRMC_springBone");
        const Json& old = extensions.get("VRM").get("secondaryAnimation");
        if (!modern && !old) return {};
        const bool is_modern = modern && has_known_version(modern, "VRMC_springBone");
        SPARKBONE_DETAIL_TRY(budget_.resize(uses_, rig_.size()));
        SPARKBONE_DETAIL_TRY(within(is_modern ? read_modern(modern) : read_old(old), "spring bones"));
        budget_.release(uses_);
        return {};
    }

private:
    /// What a joint is to the chains so far. A chain passes over the joints between two of its own.
    enum class Use : std::uint8_t { free, swings, passed_over };
    using Indices = std::vector<std::size_t>;

    template <MessagePart... Parts> void note(const Parts&... parts) { warn(model_, concat(place_, ": ", parts...)); }

    bool has_known_version(const Json& extension, const char* name) {
        const std::string& version = extension.get("specVersion").text;
        const bool known = version == "1.0" || version.starts_with("1.0-");
        if (!known) warn(model_, concat(name, " is ignored: its specVersion is '", excerpt(version), "', not 1.0"));
        return known;
    }

    std::span<const Json> list(const Json& owner, const char* name) {
        const Json& value = owner.get(name);
        if (value && value.kind != Json::Kind::array) note(name, " is not a list, and is skipped");
        return value.kind == Json::Kind::array ? value.items : std::span<const Json>{};
    }

    static bool is_number(const Json& value) {
        return value.kind == Json::Kind::number && std::abs(value.number) < 1e15;
    }

    float number(const Json& owner, const char* name, float usual, float low = 0, float high = endless) {
        const Json& value = owner.get(name);
        const float given = is_number(value) ? value.float_or(usual) : usual;
        const float taken = clamp(given, low, high);
        if ((value && !is_number(value)) || taken != given)
            note(name, " cannot be '", excerpt(value.text), "', and is taken as ", taken);
        return taken;
    }

    /// VRM 0.x gives vectors as objects, and in Unity's axes, whose Z is the other way.
    glm::vec3 vector(const Json& owner, const char* name, const glm::vec3& usual = glm::vec3{0}) {
        const Json& value = owner.get(name);
        if (!value) return usual;
        if (is_old_ && value.kind == Json::Kind::object)
            return {number(value, "x", 0, -endless), number(value, "y", 0, -endless), -number(value, "z", 0, -endless)};
        if (!is_old_ && value.kind == Json::Kind::array && value.items.size() == 3 &&
            std::all_of(value.items.begin(), value.items.end(), is_number))
            return {value.at(0).float_or(0), value.at(1).float_or(0), value.at(2).float_or(0)};
        note(name, is_old_ ? " is not an x, a y and a z" : " is not a list of three numbers", ", and is skipped");
        return usual;
    }

    /// There is also none, with no warning, for a node of a scene that was not loaded.
    std::size_t joint_of(const Json& node) {
        if (node.index() < nodes_.size()) return nodes_[node.index()].joint;
        note("it is skipped, since the node '", excerpt(node.text), "' does not exist");
        return no_joint;
    }

    SpringJoint settings(const Json& source, std::size_t joint) {
        return {joint, number(source, is_old_ ? "stiffiness" : "stiffness", 1),
                number(source, "dragForce", is_old_ ? 0.4f : 0.5f, 0, 1), number(source, "hitRadius", 0),
                vector(source, "gravityDir", {0, -1, 0}) * number(source, "gravityPower", 0, -endless)};
    }

    /// A chain with its name, center and colliders, but no joints yet.
    Result<SpringChain> begin_chain(const Json& source) {
        SpringChain chain;
        SPARKBONE_DETAIL_TRY(copy_name(source.get(is_old_ ? "comment" : "name").text, chain.name, budget_));
        const Json& center = source.get("center");
        if (center.index() < nodes_.size()) chain.center = nodes_[center.index()].joint;
        else if (center && center.number != -1) note("its center '", excerpt(center.text), "' does not exist");
        for (const Json& group : list(source, "colliderGroups")) {
            if (group.index() >= groups_.size()) {
                note("the collider group '", excerpt(group.text), "' does not exist");
                continue;
            }
            for (const std::size_t collider : groups_[group.index()])
                SPARKBONE_DETAIL_TRY(budget_.push(chain.colliders, collider));
        }
        return chain;
    }

    Result<void> read_modern(const Json& source) {
        place_ = "VRMC_springBone";
        const std::span<const Json> colliders = list(source, "colliders");
        const std::span<const Json> groups = list(source, "colliderGroups");
        const std::span<const Json> chains = list(source, "springs");
        Indices kept; // For each of the file's colliders, its index in the model.
        for (std::size_t i = 0; i < colliders.size(); ++i) {
            place_ = concat("VRMC_springBone.colliders[", i, "]");
            const std::optional<SpringCollider> collider = modern_collider(colliders[i]);
            SPARKBONE_DETAIL_TRY(budget_.push(kept, collider ? springs_.colliders.size() : no_index));
            if (collider) SPARKBONE_DETAIL_TRY(budget_.push(springs_.colliders, *collider));
        }
        SPARKBONE_DETAIL_TRY(budget_.resize(groups_, groups.size()));
        for (std::size_t i = 0; i < groups.size(); ++i) {
            place_ = concat("VRMC_springBone.colliderGroups[", i, "]");
            for (const Json& it : list(groups[i], "colliders")) {
                if (it.index() >= kept.size()) note("the collider '", excerpt(it.text), "' does not exist");
                else if (kept[it.index()] != no_index) SPARKBONE_DETAIL_TRY(budget_.push(groups_[i], kept[it.index()]));
            }
        }
        for (std::size_t i = 0; i < chains.size(); ++i) {
            place_ = concat("VRMC_springBone.springs[", i, "]");
            SPARKBONE_DETAIL_TRY(read_modern_chain(chains[i]));
        }
        return {};
    }

    std::optional<SpringCollider> modern_collider(const Json& source) {
        constexpr const char* extension = "VRMC_springBone_extended_collider";
        constexpr const char* shapes[] = {"sphere", "capsule", "plane"};
        const std::size_t joint = joint_of(source.get("node"));
        if (joint == no_joint) return std::nullopt;
        const Json& extended = source.get("extensions").get(extension);
        const bool is_extended = extended.get("shape") && has_known_version(extended, extension);
        for (std::size_t i = 0; i < std::size(shapes); ++i) {
            const Json& it = (is_extended ? extended : source).get("shape").get(shapes[i]);
            if (!it) continue;
            const SpringCollider collider{static_cast<SpringShape>(i),
                                          joint,
                                          vector(it, "offset"),
                                          vector(it, "tail"),
                                          vector(it, "normal", {0, 0, 1}),
                                          number(it, "radius", 0),
                                          it.get("inside").is_true()};
            const char* fault = fault_of(collider);
            if (fault == nullptr) return collider;
            note("it is skipped, since ", fault);
            return std::nullopt;
        }
        note("it is skipped, since it is no sphere, capsule or plane");
        return std::nullopt;
    }

    Result<void> read_modern_chain(const Json& source) {
        SPARKBONE_DETAIL_GET(chain, begin_chain(source));
        for (const Json& it : list(source, "joints")) {
            const std::size_t joint = joint_of(it.get("node"));
            if (joint == no_joint) return {};
            if (const char* fault = chain.joints.empty() ? nullptr : fault_between(chain.joints.back().joint, joint)) {
                note("it is skipped, since the bone from '", excerpt(rig_.name(chain.joints.back().joint)), "' to '",
                     excerpt(rig_.name(joint)), "' ", fault);
                return {};
            }
            SPARKBONE_DETAIL_TRY(budget_.push(chain.joints, settings(it, joint)));
        }
        if (chain.joints.size() < 2) {
            note("it is skipped, since it has fewer than two joints");
            return {};
        }
        for (std::size_t it = chain.joints.back().joint; it != chain.joints[0].joint;)
            uses_[it = rig_.parent(it)] = Use::passed_over;
        for (std::size_t i = 0; i < swinging_count(chain); ++i) uses_[chain.joints[i].joint] = Use::swings;
        return budget_.push(springs_.chains, std::move(chain));
    }

    [[nodiscard]] const char* fault_between(std::size_t upper, std::size_t lower) const {
        if (!rig_.is_under(rig_.parent(lower), upper)) return "does not lead down the hierarchy";
        for (std::size_t it = rig_.parent(lower); it != upper; it = rig_.parent(it))
            if (uses_[it] == Use::swings) return "overlaps another spring";
        return uses_[upper] == Use::free ? nullptr : "overlaps another spring";
    }

    Result<void> read_old(const Json& source) {
        is_old_ = true;
        place_ = "secondaryAnimation";
        const std::span<const Json> groups = list(source, "colliderGroups");
        const std::span<const Json> chains = list(source, "boneGroups");
        SPARKBONE_DETAIL_TRY(budget_.resize(groups_, groups.size()));
        for (std::size_t i = 0; i < groups.size(); ++i) {
            place_ = concat("secondaryAnimation.colliderGroups[", i, "]");
            const std::size_t joint = joint_of(groups[i].get("node"));
            if (joint == no_joint) continue;
            for (const Json& it : list(groups[i], "colliders")) {
                SPARKBONE_DETAIL_TRY(budget_.push(groups_[i], springs_.colliders.size()));
                SPARKBONE_DETAIL_TRY(
                    budget_.push(springs_.colliders,
                                 {.joint = joint, .offset = vector(it, "offset"), .radius = number(it, "radius", 0)}));
            }
        }
        for (std::size_t i = 0; i < chains.size(); ++i) {
            for (const Json& bone : list(chains[i], "bones")) {
                place_ = concat("secondaryAnimation.boneGroups[", i, "]");
                if (const std::size_t root = joint_of(bone); root != no_joint)
                    SPARKBONE_DETAIL_TRY(read_old_tree(chains[i], root));
            }
        }
        return {};
    }

    /// Everything below a root swings, each joint toward its first child. The rig lists joints depth first.
    Result<void> read_old_tree(const Json& source, std::size_t root) {
        if (uses_[root] != Use::free) {
            note("'", excerpt(rig_.name(root)), "' already swings, and keeps its first settings");
            return {};
        }
        const auto is_below_root = [&](std::size_t joint) {
            return joint < rig_.size() && rig_.parent(joint) != no_joint && rig_.parent(joint) >= root;
        };
        for (std::size_t first = root; first == root || is_below_root(first); ++first) {
            if (uses_[first] != Use::free) continue;
            SPARKBONE_DETAIL_GET(chain, begin_chain(source));
            if (chain.name.empty()) SPARKBONE_DETAIL_TRY(copy_name(rig_.name(first), chain.name, budget_));
            for (std::size_t joint = first;; ++joint) {
                SPARKBONE_DETAIL_TRY(budget_.push(chain.joints, settings(source, joint)));
                if (std::exchange(uses_[joint], Use::swings) != Use::free) break;
                if (joint + 1 < rig_.size() && rig_.parent(joint + 1) == joint) continue;
                chain.tip = implied_tip(joint);
                break;
            }
            if (swinging_count(chain) > 0) SPARKBONE_DETAIL_TRY(budget_.push(springs_.chains, std::move(chain)));
        }
        return {};
    }

    /// A joint with no child has a tail 7 cm further along the way from its parent.
    [[nodiscard]] glm::vec3 implied_tip(std::size_t joint) const {
        const RigData& rig = data_of(rig_);
        const std::size_t parent = rig_.parent(joint);
        const glm::vec3 way =
            rig.rest_positions[joint] - (parent == no_joint ? glm::vec3{0} : rig.rest_positions[parent]);
        const glm::vec3 tip = rig.from_rest_model[joint] * (normalize(way) * 0.07f);
        return is_finite(tip) ? tip : glm::vec3{0};
    }

    const std::vector<GltfNode>& nodes_;
    Budget& budget_;
    Model& model_;
    const Rig& rig_;
    SpringDesc& springs_;
    std::vector<Use> uses_;
    std::vector<Indices> groups_; // The colliders of each of the file's groups.
    std::string place_;
    bool is_old_ = false;
};

} // namespace sparkbone::detail
