#pragma once

#include <sparkbone/animation/detail/spring_checks.hpp>

#include <tuple>

// A description of spring bones, laid out so that chains can be stepped side by side in lanes. A *bone* is a joint
// that swings. A *slot* is the place of a matrix among those that each frame works out; slot 0 is the model's.
namespace sparkbone::detail {

/// VRM's numbers are for a step of this rate.
inline constexpr float spring_hertz = 60;

struct SpringLink {
    std::size_t joint = no_joint; // None for a chain's tip.
    std::size_t parent_slot = 0;
    glm::vec3 tip{0};
};

struct SpringBone {
    std::size_t slot = 0;
    std::size_t parent_slot = 0;
    std::size_t tail_slot = 0;
    std::size_t rotation = 0; // Where it is in a pose.
};

struct SpringStart {
    std::size_t slot = 0;
    std::size_t hangs_from = no_joint; // A bone of another chain.
};

struct SpringContact {
    SpringCollider collider;
    std::size_t slot = 0;
};

struct SpringRange {
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] std::size_t end() const { return first + count; }
};

/// Chains with the same colliders and center, longest first. A *tier* is the bones that are equally far down them.
struct SpringBundle {
    SpringRange chains, tiers, bones, contacts;
    std::size_t carrier_slot = 0; // The center, or else what its first chain is fixed to.
    bool centered = false;
    bool hanging = false; // From chains of earlier bundles.
};

struct SpringPlan {
    Rig rig;
    Buffer<SpringLink> links; // For each slot but the first.
    Buffer<SpringBone> bones; // Padded by a block.
    Buffer<SpringStart> starts;
    Buffer<SpringContact> contacts;
    Buffer<SpringRange> tiers;
    Buffer<SpringBundle> bundles;
    Buffer<float> settings; // A row of each of: stiffness, the speed kept, radius, and gravity's three.
    std::size_t bone_count = 0;
    float size = 0; // Of the part of the rig that matters, at rest.
    std::uint64_t layout_id = 0;

    // The vectors that a frame reads from the pose. Each bone's direction comes first.
    [[nodiscard]] std::size_t start_at(std::size_t chain) const { return bone_count + chain; }
    [[nodiscard]] std::size_t place_at(std::size_t contact) const { return start_at(starts.size()) + contact; }
    [[nodiscard]] std::size_t extent_at(std::size_t contact) const { return place_at(contacts.size()) + contact; }
    [[nodiscard]] std::size_t carrier_at(std::size_t bundle) const { return extent_at(contacts.size()) + 4 * bundle; }
    [[nodiscard]] std::size_t inputs() const { return carrier_at(bundles.size()); }

    // The vectors of the motion. Each bone's tail comes first.
    [[nodiscard]] std::size_t stride_at(std::size_t bone) const { return bone_count + bone; }
    [[nodiscard]] std::size_t wanted_at(std::size_t bone) const { return 2 * bone_count + bone; }
    [[nodiscard]] std::size_t velocity_at(std::size_t bundle) const { return 3 * bone_count + bundle; }
    [[nodiscard]] std::size_t motions() const { return velocity_at(bundles.size()); }

    /// An instance keeps the last frame's inputs, and the motion.
    [[nodiscard]] std::size_t state_floats() const { return 3 * (inputs() + motions()); }
    [[nodiscard]] std::size_t matrix_floats() const { return 16 * (links.size() + 1); }
    [[nodiscard]] std::size_t scratch_floats() const {
        return matrix_floats() + 6 * inputs() + 11 * bone_count + contacts.size() + block_width;
    }
};

/// Lays out a description that has been checked.
SPARKBONE_DETAIL_ON_DEMAND
class SpringPlanner {
public:
    /// `above` is from `check_springs`.
    SpringPlanner(const Rig& rig, const SpringDesc& desc, const std::vector<std::size_t>& above)
        : rig_(rig), desc_(desc), above_(above), slots_(rig.size(), 0), bone_of_(rig.size(), no_joint) {}

    SpringPlan plan(const Allocator& allocator) {
        const float size = link_joints();
        const std::vector<Ranked> order = ranked();
        for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
            while (last < order.size() && order[last].kind() == order[first].kind()) ++last;
            add_bundle(std::span{order}.subspan(first, last - first));
        }
        const std::size_t count = bones_.size();
        Buffer<float> settings{6 * count + block_width, allocator};
        ContentHash layout;
        for (std::size_t i = 0; i < count; ++i) {
            const SpringJoint& it = *joints_[i];
            store_rows(glm::vec3{it.stiffness / spring_hertz, 1 - it.drag, it.radius}, &settings[i], count);
            store_rows(it.gravity / spring_hertz, &settings[3 * count + i], count);
            layout.add_index(it.joint);
        }
        for (const SpringBundle& it : bundles_) layout.add_index(it.chains.count).add_index(it.contacts.count);
        bones_.resize(count + block_width);
        const auto kept = [&]<Object T>(const std::vector<T>& list) {
            return Buffer<T>{list.data(), list.size(), allocator};
        };
        return {rig_,
                kept(links_),
                kept(bones_),
                kept(starts_),
                kept(contacts_),
                kept(tiers_),
                kept(bundles_),
                std::move(settings),
                count,
                size,
                layout.add_number(rig_.content_id()).value()};
    }

private:
    struct Ranked {
        const SpringChain* chain;
        std::size_t level = 0; // How many chains it hangs below.

        [[nodiscard]] auto kind() const { return std::tie(level, chain->center, chain->colliders); }
        [[nodiscard]] std::size_t root() const { return chain->joints[0].joint; }
    };

    [[nodiscard]] std::size_t slot_of(std::size_t joint) const { return joint == no_joint ? 0 : slots_[joint]; }

    /// Gives a slot to each joint that is used and to all above it, and returns how far they spread.
    float link_joints() {
        const auto need = [&](std::size_t joint) {
            for (; joint != no_joint && slots_[joint] == 0; joint = rig_.parent(joint)) slots_[joint] = 1;
        };
        float longest_tip = 0;
        for (const SpringChain& chain : desc_.chains) {
            need(chain.joints.back().joint);
            need(chain.center);
            for (const std::size_t collider : chain.colliders) need(desc_.colliders[collider].joint);
            longest_tip = maximum(longest_tip, length(chain.tip));
        }
        glm::vec3 low{endless};
        glm::vec3 high{-endless};
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
            if (slots_[joint] == 0) continue;
            links_.push_back({joint, slot_of(rig_.parent(joint))});
            slots_[joint] = links_.size();
            low = (glm::min)(low, data_of(rig_).rest_positions[joint]);
            high = (glm::max)(high, data_of(rig_).rest_positions[joint]);
        }
        return links_.empty() ? 0 : links_.size() == 1 ? longest_tip : length(high - low);
    }

    [[nodiscard]] std::vector<Ranked> ranked() const {
        std::vector<Ranked> order;
        order.reserve(desc_.chains.size());
        for (const SpringChain& chain : desc_.chains) order.push_back({&chain});
        std::vector<std::size_t> levels(rig_.size(), 0); // At each joint, how many chains start at or above it.
        for (const Ranked& it : order) levels[it.root()] = 1;
        for (std::size_t joint = 0; joint < rig_.size(); ++joint)
            if (above_[joint] != no_joint) levels[joint] += levels[above_[joint]];
        for (Ranked& it : order) it.level = levels[it.root()] - 1;
        std::sort(order.begin(), order.end(), [](const Ranked& a, const Ranked& b) {
            if (a.kind() != b.kind()) return a.kind() < b.kind();
            return std::pair{swinging_count(*b.chain), a.root()} < std::pair{swinging_count(*a.chain), b.root()};
        });
        return order;
    }

    void add_bundle(std::span<const Ranked> chains) {
        const SpringChain& longest = *chains[0].chain;
        const bool centered = longest.center != no_joint;
        SpringBundle bundle{{starts_.size(), chains.size()},
                            {tiers_.size(), swinging_count(longest)},
                            {bones_.size(), 0},
                            {contacts_.size(), longest.colliders.size()},
                            slot_of(centered ? longest.center : rig_.parent(chains[0].root())),
                            centered,
                            chains[0].level > 0};
        for (const std::size_t collider : longest.colliders)
            contacts_.push_back({desc_.colliders[collider], slot_of(desc_.colliders[collider].joint)});
        for (const Ranked& it : chains)
            starts_.push_back({slots_[it.root()], bundle.hanging ? bone_of_[above_[it.root()]] : no_joint});
        for (std::size_t depth = 0; depth < bundle.tiers.count; ++depth) {
            SpringRange tier{bones_.size()};
            while (tier.count < chains.size() && depth < swinging_count(*chains[tier.count].chain))
                add_bone(*chains[tier.count++].chain, depth);
            tiers_.push_back(tier);
        }
        bundle.bones.count = bones_.size() - bundle.bones.first;
        bundles_.push_back(bundle);
    }

    void add_bone(const SpringChain& chain, std::size_t depth) {
        const std::size_t joint = chain.joints[depth].joint;
        const bool is_last = depth + 1 == chain.joints.size();
        if (is_last) links_.push_back({no_joint, slots_[joint], chain.tip});
        bone_of_[joint] = bones_.size();
        joints_.push_back(&chain.joints[depth]);
        bones_.push_back({slots_[joint], slot_of(rig_.parent(joint)),
                          is_last ? links_.size() : slots_[chain.joints[depth + 1].joint],
                          PoseLayout::joint_offset(joint) + rotation_row});
    }

    const Rig& rig_;
    const SpringDesc& desc_;
    const std::vector<std::size_t>& above_;
    std::vector<std::size_t> slots_;
    std::vector<std::size_t> bone_of_;
    std::vector<const SpringJoint*> joints_;
    std::vector<SpringLink> links_;
    std::vector<SpringBone> bones_;
    std::vector<SpringStart> starts_;
    std::vector<SpringContact> contacts_;
    std::vector<SpringRange> tiers_;
    std::vector<SpringBundle> bundles_;
};

} // namespace sparkbone::detail
