#pragma once

#include <sparkbone/animation/detail/side_names.hpp>
#include <sparkbone/animation/rig.hpp>

// Which joints and morphs of a rig are each other's twins.
namespace sparkbone::detail {

/// Pairs joints so that twins always hang from twins, or from one joint on the centre line.
class JointPairing {
public:
    explicit JointPairing(const Rig& rig) : rig_(rig), others_(rig.size(), no_joint) {}

    Result<void> add(const std::string& left, const std::string& right) {
        for (const std::string* name : {&left, &right})
            if (rig_.find(*name) == no_joint) return error("the rig has no joint '", *name, "'");
        if (!join(rig_.find(left), rig_.find(right))) return mismatch(rig_.find(left), rig_.find(right));
        return {};
    }

    /// Pairs the rest by name. A joint without a twin gets itself.
    Result<std::vector<std::size_t>> finish() {
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) pair_by_name(joint);
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) pair_by_letters(joint);
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
            if (others_[joint] != no_joint) continue;
            others_[joint] = joint;
            // Props and markers may hang anywhere, but a limb that stayed on its side would spoil every pose.
            const std::size_t twin = rig_.find(other_name(rig_.name(joint)));
            if (twin != no_joint && others_[twin] == no_joint && has_children(joint) && has_children(twin))
                return mismatch(joint, twin);
        }
        return others_;
    }

private:
    static std::string letters_of(std::string name) {
        std::erase_if(name, [](char it) {
            return static_cast<unsigned char>(it) < 128 && (lower_case(it) < 'a' || lower_case(it) > 'z');
        });
        return name;
    }

    void pair_by_name(std::size_t joint) {
        const std::string& name = rig_.name(joint);
        std::string wanted = other_name(name);
        // "lfemur" has a side only if there is an "rfemur", in a matching place.
        if (wanted == name && !name.empty()) wanted = other_name(name.substr(0, 1)) + name.substr(1);
        for (std::size_t twin = 0; wanted != name && twin < rig_.size() && others_[joint] == no_joint; ++twin)
            if (others_[twin] == no_joint && rig_.name(twin) == wanted) join(joint, twin);
    }

    /// Exporters number joints, as "LeftArm_09" and "RightArm_06", and below twins a name may have no side at all.
    void pair_by_letters(std::size_t joint) {
        if (others_[joint] != no_joint) return;
        const std::string wanted = other_name(rig_.name(joint));
        const std::string letters = letters_of(wanted);
        const std::size_t parent = rig_.parent(joint);
        const std::size_t twin_parent = parent != no_joint && others_[parent] != no_joint ? others_[parent] : parent;
        const bool sided = wanted != rig_.name(joint);
        if (!sided && twin_parent == parent) return;
        std::size_t best = no_joint;
        std::size_t longest = 0;
        for (std::size_t twin = 0; twin < rig_.size(); ++twin) {
            const std::string& name = rig_.name(twin);
            if (others_[twin] != no_joint || rig_.parent(twin) != twin_parent || letters_of(name) != letters) continue;
            std::size_t shared = 0;
            while (shared < minimum(name.size(), wanted.size()) && name[shared] == wanted[shared]) ++shared;
            if (best != no_joint && shared <= longest) continue;
            best = twin;
            longest = shared;
        }
        if (best != no_joint) join(joint, best);
    }

    /// Pairs two joints and those above them, up to where they meet, if that agrees with the pairs so far.
    bool join(std::size_t first, std::size_t second) {
        if (first == second) {
            if (others_[first] == no_joint) others_[first] = first;
            return others_[first] == first;
        }
        for (const bool write : {false, true}) {
            for (std::size_t a = first, b = second; a != no_joint || b != no_joint;) {
                if (a == no_joint || b == no_joint) return false;
                if (others_[a] == b && a != b) break;
                if (others_[a] != b && (others_[a] != no_joint || others_[b] != no_joint)) return false;
                if (write) {
                    others_[a] = b;
                    others_[b] = a;
                }
                a = rig_.parent(a);
                b = rig_.parent(b);
            }
        }
        return true;
    }

    [[nodiscard]] bool has_children(std::size_t joint) const {
        for (const JointDesc& it : rig_.desc().joints)
            if (it.parent == joint) return true;
        return false;
    }

    [[nodiscard]] Error mismatch(std::size_t a, std::size_t b) const {
        return error("'", rig_.name(a), "' and '", rig_.name(b),
                     "' cannot be twins: they do not hang from twins, or one is in another pair");
    }

    const Rig& rig_;
    std::vector<std::size_t> others_;
};

/// A morph's twin has the other name, and is on the twin of its joint or else on the same joint.
inline std::vector<std::size_t> pair_morphs(const Rig& rig, std::span<const std::size_t> other_joints) {
    const std::vector<MorphDesc>& morphs = rig.desc().morphs;
    std::vector<std::size_t> others(morphs.size());
    for (std::size_t i = 0; i < others.size(); ++i) others[i] = i;
    for (std::size_t i = 0; i < others.size(); ++i) {
        const std::string wanted = other_name(morphs[i].name);
        for (const std::size_t joint : {other_joints[morphs[i].joint], morphs[i].joint}) {
            if (wanted == morphs[i].name && joint == morphs[i].joint) continue;
            for (std::size_t k = i + 1; k < others.size() && others[i] == i; ++k)
                if (others[k] == k && morphs[k].joint == joint && morphs[k].name == wanted)
                    std::swap(others[i], others[k]);
        }
    }
    return others;
}

} // namespace sparkbone::detail
