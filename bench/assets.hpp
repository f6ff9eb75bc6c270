#pragma once

#include "harness.hpp"

#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/skeleton.hpp>

namespace sb = sparkbone;

namespace bench {

/// A file of the corpus, if the corpus is there.
sb::Result<sb::Model> corpus_model(const std::string& name);

/// The AnimationLibrary's character with its walk and jog, or without the corpus the examples' figure.
struct Character {
    sb::Model model;
    sb::Clip clips[2];
    sb::Mesh mesh;                   ///< Its largest, with four influences on every vertex.
    std::vector<glm::mat4> palette;  ///< For that mesh, partway through the walk.
    std::vector<float> random_times; ///< Within the walk.
    std::vector<float> frame_times;  ///< As many, playing it forward at 60 Hz.
};
const Character& character();

/// One of the character's two clips with every track as its file has it, constant ones too.
sb::ClipDesc tracks_as_in_file(std::size_t clip);

/// Where one member of the crowd starts in each clip, and how much of the second it takes.
struct Member {
    float times[2];
    float mix;
};

inline Member member(std::size_t index) {
    sb::Random random{77, static_cast<std::uint32_t>(index)};
    return {{random.uniform(0, character().clips[0].duration()), random.uniform(0, character().clips[1].duration())},
            random.uniform(0.2f, 0.8f)};
}

inline std::vector<sb::Skeleton<sb::Linear>> crowd(std::size_t count, const sb::Clip (&clips)[2] = character().clips) {
    std::vector<sb::Skeleton<sb::Linear>> skeletons;
    for (std::size_t i = 0; i < count; ++i) {
        const Member it = member(i);
        sb::Skeleton<sb::Linear>& skeleton = skeletons.emplace_back(character().model.rig);
        skeleton.play(clips[0], {.weight = 1 - it.mix, .start_time = it.times[0]});
        skeleton.play(clips[1], {.weight = it.mix, .start_time = it.times[1]});
    }
    return skeletons;
}

/// Steps a peer's crowd beside ours and holds their joints together. `position(member, joint)` reads the peer's.
template <std::invocable<> Step, std::invocable<std::size_t, std::size_t> Position>
void require_same_crowd(const char* peer, double tolerance, Step step, Position position) {
    std::vector<sb::Skeleton<sb::Linear>> ours = crowd(50);
    for (int i = 0; i < 20; ++i) {
        step();
        for (sb::Skeleton<sb::Linear>& skeleton : ours) skeleton.update(frame);
    }
    for (std::size_t i = 0; i < ours.size(); ++i)
        for (std::size_t joint = 0; joint < ours[i].rig().size(); ++joint)
            require_agreement(peer, glm::distance(position(i, joint), glm::vec3{ours[i].model_matrix(joint)[3]}),
                              tolerance);
}

} // namespace bench
