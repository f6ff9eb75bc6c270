#pragma once

#include <sparkbone/animation/mesh.hpp>

namespace sparkbone {

/// Sets smooth normals, with each triangle counting by its area.
inline void compute_normals(Mesh& mesh);

/// Sorts each vertex's influences heaviest first, makes them add up to 1, and keeps at most `most` of them and no
/// more than any vertex needs. A vertex without weight follows the skin's first joint.
inline void normalize_influences(Mesh& mesh, std::size_t most = no_index);

} // namespace sparkbone

#include <sparkbone/animation/detail/mesh_edit_impl.hpp>
