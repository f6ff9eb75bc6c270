#pragma once

#include "../animation/fixtures.hpp"
#include "files.hpp"

#include <map>

namespace test {

// A mesh's vertices in the world, at a time in the first clip.
inline std::vector<glm::vec3> vertices_at(const sb::Model& model, float time, std::size_t mesh = 0) {
    sb::Skeleton<sb::Spherical> skeleton{model.rig};
    if (!model.clips.empty()) skeleton.play(model.clips[0], {.loop = false});
    skeleton.update(time);
    std::vector<glm::vec3> positions(model.meshes.at(mesh).positions.size());
    sb::Skinner{}.skin(model, model.meshes[mesh], skeleton, {positions});
    return positions;
}

} // namespace test
