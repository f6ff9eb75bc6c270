#pragma once

#include <sparkbone/io/detail/fbx_pivot_table.hpp>

#include <assimp/scene.h>
#include <assimp/version.h>

// Puts back the pivots that were taken out of an FBX file before Assimp read it.
namespace sparkbone::detail {

inline glm::mat4 matrix_of(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Null for a node that has none.
inline const FbxPivots* pivots_of(const aiNode& node, const FbxPivotTable& table) {
    if (node.mMetaData == nullptr) return nullptr;
    for (const aiString& key : std::span{node.mMetaData->mKeys, node.mMetaData->mNumProperties})
        if (const FbxPivots* found = table.find(key.C_Str())) return found;
    return nullptr;
}

/// From 5.4, Assimp makes an FBX mesh's inverse bind matrices with node transforms, which lack their pivots. This
/// follows such a matrix to put the rig's own in their place. `nodes` has one node for each joint.
inline glm::mat4 bind_correction(std::span<const aiNode* const> nodes, const Rig& rig, std::size_t joint) {
    if (aiGetVersionMajor() * 100 + aiGetVersionMinor() < 504) return glm::mat4{1};
    glm::mat4 used{1};
    glm::mat4 whole{1};
    for (std::size_t at = joint; rig.parent(at) != no_joint; at = rig.parent(at)) {
        // Before 6.0 it uses only the parent's.
        if (aiGetVersionMajor() >= 6 || at == rig.parent(joint)) used = matrix_of(nodes[at]->mTransformation) * used;
        whole = rig.rest(at).matrix() * whole;
    }
    return safe_inverse(used) * whole;
}

} // namespace sparkbone::detail
